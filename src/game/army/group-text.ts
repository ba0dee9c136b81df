import { modelsIn, type Group, type ListedUnit, type Weapon } from './army';
import type { LengthUnit } from '../words/length-text';
import { parseWeapons, splitList } from './weapon-text';

const UNARMED = 'unarmed';

/** What each model of a group carries, by the names in its unit's list. Empty if it carries the usual. */
export function describeLoadout(weapons: Group['weapons']): string {
  if (weapons?.length === 0) return UNARMED;
  return (weapons ?? []).map(({ name, count }) => (count ? `${count}x ${name}` : name)).join('; ');
}

/** Here `count` is how many each model has. A weapon that the unit does not list needs its range. */
export function parseLoadout(text: string, listed: readonly Weapon[], unit?: LengthUnit): Weapon[] | undefined {
  if (text.trim().toLowerCase() === UNARMED) return [];
  const carried = splitList(text).flatMap((written) => {
    const [, count, bare = ''] = /^(?:(\d+) ?[x×] )?(.*)$/.exec(written) ?? [];
    const name = listed.find((weapon) => weapon.name.toLowerCase() === bare.toLowerCase())?.name;
    return name ? { name, ...(count && { count: Number(count) }) } : parseWeapons(written, unit);
  });
  return carried.length > 0 ? carried : undefined;
}

/** Sets some of a unit's models apart. Their weapons join the unit's list if they are new to it. */
export function addGroup<T extends ListedUnit>(unit: T, group: Group, carried: readonly Weapon[] | undefined): T {
  const { groups = [], size = Infinity } = unit;
  if (groups.some(({ name }) => name === group.name))
    throw new Error(`${unit.name} has two groups called ${group.name}`);
  if (modelsIn([...groups, group]) > size) {
    throw new Error(`${unit.name} has ${size} models in all, and its groups have more; count them in its number`);
  }
  const added = (carried ?? []).filter(({ name }) => !unit.weapons.some((listed) => listed.name === name));
  const weapons = carried?.map(({ name, count }) => ({ name, ...(count && { count }) }));
  return {
    ...unit,
    weapons: [...unit.weapons, ...added.map((weapon) => ({ ...weapon, count: group.size }))],
    groups: [...groups, { ...group, ...(weapons && { weapons }) }],
  };
}
