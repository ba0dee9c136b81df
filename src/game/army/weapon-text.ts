import type { Weapon } from './army';
import { NUMBER, toInches, UNIT, unitOf, type LengthUnit } from '../words/length-text';

function describeWeapon({ name, range, count, each, rules }: Weapon, lengthOf: (range: number) => string): string {
  const reach = range === undefined ? '?' : range === 0 ? 'melee' : lengthOf(range);
  const parts = [count && `${count}x`, name, reach, each && `(${each} each)`, rules?.length && `[${rules.join(', ')}]`];
  return parts.filter(Boolean).join(' ');
}

export const describeWeapons = (
  weapons: readonly Weapon[],
  lengthOf = (range: number): string => `${range}"`,
): string => weapons.map((weapon) => describeWeapon(weapon, lengthOf)).join('; ');

/** For each character, how many brackets it is within. */
function depthsIn(text: string): number[] {
  let depth = 0;
  return text.split('').map((character) => {
    if (character === '(' || character === '[') return depth++;
    if (character === ')' || character === ']') depth = Math.max(0, depth - 1);
    return depth;
  });
}

/** The matches of a global pattern that are in no brackets. */
function matchesOutside(text: string, pattern: RegExp): RegExpExecArray[] {
  const depths = depthsIn(text);
  return [...text.matchAll(pattern)].filter(({ index }) => depths[index] === 0);
}

/** Splits at the separators that are in no brackets. With `where`, only after a piece that it accepts. */
export function splitOutside(
  text: string,
  separator: RegExp,
  where = (_piece: string, _separator: string): boolean => true,
): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { index, 0: found } of matchesOutside(text, separator)) {
    if (!where(text.slice(start, index), found)) continue;
    pieces.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** Splits a list typed into one cell. A comma between digits is a decimal comma, and one in brackets is kept. */
export const splitList = (text: string): string[] =>
  text
    .split(/[;|\r\n]/)
    .flatMap((part) => splitOutside(part, /\d,(?=\d)|,/g, (_piece, found) => found === ','))
    .filter((item) => !/^([-–—]|none|n\/a)$/i.test(item));

const COUNT_BEFORE = /^(\d+)\s*[x×]\s*/i;
const COUNT_AFTER = /\s*\([x×]\s*(\d+)\)$|(?:^|\s+|(?<last>[^\p{L}\s]))[x×]\s*(\d+)$/iu;
const EACH_AFTER = /\s*\((\d+) each\)$/i;
const RULES_AFTER = /\s*\[([^[\]]*)\]$/;
const UNKNOWN_RANGE = /^(.*\S)\s+\?$/;
const MELEE = /^(?:(.*?)[\s:=]*(?:\s[-–]\s*)?\(?)\b(?:melee|mêlée|close combat|cc)(?:\)?|\s*,(.*)\))$/i;
/** Army Forge writes a melee weapon with its attacks and no range. */
const ONLY_ATTACKS = /^(.*?)\s*\((A\d+(?:,.*)?)\)$/;

/** A number that stands alone, or the far end of a span such as 12-48. */
const LENGTHS = new RegExp(
  `(?:^|[\\s:=(])((?:${NUMBER}(?:${UNIT})? ?[-–/] ?)?(${NUMBER})(?: ?(${UNIT})|(?=$|[\\s),])))`,
  'giu',
);
const DESIGNATION = /\b(mk\.?|mark|type|model|no\.?|pattern) ?$/i;
const RULE_WITH_NUMBER =
  /\b(rapid fire|assault|heavy|grenade|melta|sustained hits|blast|salvo|dakka|ap|a|s|d|dmg|damage|attacks|shots|rof)[ :]*$/i;

/** A match from its first group on, which stands in for a lookbehind. */
function withoutLead(match: RegExpExecArray): RegExpExecArray {
  const lead = match.shift()!.length - match[0].length;
  return Object.assign(match, { index: match.index + lead });
}

/** Which of the numbers in a weapon's text is its range. */
function rangeAmong(text: string): RegExpExecArray | undefined {
  const found = [...text.matchAll(LENGTHS)].map(withoutLead);
  // In "88mm gun 72" the first is a calibre.
  const all = found.filter(
    (length, i) => i === found.length - 1 || (length.index > 0 && length[2]?.toLowerCase() !== 'mm'),
  );
  const before = ({ index }: RegExpExecArray): string => text.slice(0, index);
  const marked = all.filter((length) => length[2]);
  const bracketed = all.filter((length) => /(^|\s)\($/.test(before(length)));
  const plain = all.filter((length) => !DESIGNATION.test(before(length)) && !/\S\($/.test(before(length)));
  const likely =
    [marked, bracketed, plain].find(({ length }) => length > 0) ?? all.filter((length) => before(length).endsWith('('));
  // "Pistol 1" is a weapon's type, and "Pistol 12" another weapon.
  const isRule = (length: RegExpExecArray): boolean =>
    !length[2] && (RULE_WITH_NUMBER.test(before(length)) || (/pistol $/i.test(before(length)) && +length[1]! < 5));
  const endsName = ({ index, 0: found }: RegExpExecArray, i: number): boolean =>
    likely[i + 1]?.index === index + found.length + 1;
  const left = likely.filter((length, i) => !endsName(length, i) && (i === 0 || !isRule(length)));
  if (left.length > 1)
    throw new Error(`"${text}" has more than one number that could be its range; write it like Rifle 24" [Heavy 2]`);
  return left[0];
}

function nameAndRange(text: string, unit: LengthUnit): { name: string; range?: number; rest?: string } | undefined {
  const [, unranged] = UNKNOWN_RANGE.exec(text) ?? [];
  if (unranged) return { name: unranged };
  const melee = MELEE.exec(text) ?? ONLY_ATTACKS.exec(text);
  if (melee) return { name: melee[1]!, range: 0, rest: melee[2] };
  const length = rangeAmong(text);
  if (!length) return undefined;
  const [before, after] = [text.slice(0, length.index), text.slice(length.index + length[0].length).trim()];
  const rest = before.trimEnd().endsWith('(') ? after.replace(/\)$/, '') : after.replace(/^\((.*)\)$/, '$1');
  return {
    name: before.replace(/(\s+[-–])?[\s:=(]*$/, ''),
    range: toInches(length[1]!, length[2] ? unitOf(length[2]) : unit),
    rest: rest.replace(/^[\s,)]+/, ''),
  };
}

/**
 * Reads `Rifle 24"`, `Rifle (24", A1)`, `2x Launcher 48 in`, `Launcher: 48 x2`, `Axe melee`, `Mortar 48 [Indirect]`,
 * and `Rifle ?` for one whose range is not known. Words after the range are its rules. A bare number is in `unit`.
 * Throws if it says nothing of the range, or is unclear about it.
 */
export function parseWeapon(written: string, unit: LengthUnit = 'in'): Weapon {
  const text = written.replace(RULES_AFTER, '');
  const each = EACH_AFTER.exec(text)?.[1];
  const counted = text.replace(EACH_AFTER, '');
  const count = (COUNT_BEFORE.exec(counted) ?? COUNT_AFTER.exec(counted))?.findLast(Boolean);
  const found = nameAndRange(counted.replace(COUNT_BEFORE, '').replace(COUNT_AFTER, '$<last>'), unit);
  if (!found) throw new Error(`"${written}" has no range in inches; write it like Rifle 24 or Axe melee`);
  const { name, range, rest = '' } = found;
  const rules = [...splitList(rest), ...splitList(RULES_AFTER.exec(written)?.[1] ?? '')];
  return {
    name: name.trim() || 'Weapon',
    ...(range !== undefined && { range }),
    ...(count && { count: +count }),
    ...(each && { each: +each }),
    ...(rules.length > 0 && { rules }),
  };
}

const JOINER = /(?:\s*[/+&]\s*|\s+and\s+)(?=\p{L}|\d+\s*[x×])/giu;
const ENDS_IN_RANGE = new RegExp(
  `[\\s:(]${NUMBER}(?: ?(?:${UNIT}))?(?:$|[\\s,)])|\\bmelee\\)?$|\\(A\\d.*\\)$| \\?`,
  'iu',
);

/** A joining word parts two weapons only after a range, since "Axe and shield melee" is one. */
const splitWeapons = (text: string): string[] =>
  splitList(text).flatMap((item) => splitOutside(item, JOINER, (piece) => ENDS_IN_RANGE.test(piece)));

/** For names whose ranges are elsewhere. */
export const splitNames = (text: string): string[] => splitList(text).flatMap((item) => splitOutside(item, JOINER));

export const parseWeapons = (text: string, unit?: LengthUnit): Weapon[] =>
  splitWeapons(text).map((item) => parseWeapon(item, unit));
