import type { Weapon } from './army';

export const describeWeapon = ({ name, range, count }: Weapon): string =>
  `${count === undefined ? '' : `${count}x `}${name} ${range === 0 ? 'melee' : `${range}"`}`;

export const describeWeapons = (weapons: readonly Weapon[]): string => weapons.map(describeWeapon).join('; ');

/** Splits a list typed into one cell. A comma between digits is a decimal comma. */
export function splitList(text: string): string[] {
  return text
    .split(/[;|\r\n]|(?<!\d),|,(?!\d)/)
    .map((item) => item.trim())
    .filter((item) => item !== '' && !/^([-–—]|none|n\/a)$/i.test(item));
}

const COUNT_BEFORE = /^(\d+)\s*[x×]\s*/i;
const COUNT_AFTER = /\s*\(?(?<![\p{L}])[x×]\s*(\d+)\)?$/iu;
const NAME_AND_RANGE =
  /^(?:(.*?)(?:\s+[-–])?[\s:=(]+)?(\d+(?:\.\d+|,\d{1,2})?)\s*(?:"|″|”|“|''|in\.?|inch|inches)?\s*\)?$/i;
const MELEE = /\b(melee|mêlée|close combat|cc)(?=\)?$)/i;

/** Reads `Rifle 24"`, `Rifle (24)`, `2x Launcher 48 in`, `Launcher: 48 x2` or `Axe melee`. Throws if there is no range. */
export function parseWeapon(text: string): Weapon {
  const count = (COUNT_BEFORE.exec(text) ?? COUNT_AFTER.exec(text))?.[1];
  const bare = text.replace(COUNT_BEFORE, '').replace(COUNT_AFTER, '').replace(MELEE, '0');
  const [, name, range] = NAME_AND_RANGE.exec(bare) ?? [];
  if (range === undefined) throw new Error(`"${text}" has no range in inches; write it like Rifle 24 or Axe melee`);
  return { name: name?.trim() || 'Weapon', range: Number(range.replace(',', '.')), ...(count && { count: +count }) };
}

export const parseWeapons = (text: string): Weapon[] => splitList(text).map(parseWeapon);
