import { isPlainWargear } from '../../rules/lists/wargear';

/** Where a list's layout does not tell models from their wargear, their names may. */

const singular = (word: string): string =>
  word
    .replace(/ies$/, 'y')
    .replace(/men$/, 'man')
    .replace(/ves$/, 'f')
    .replace(/([^s])[sz]$/, '$1')
    .replace(/e$/, '');

/** What it is, without what it has or whose it is. */
const nounOf = (name: string): string => name.split(/ (?:with|w\/|of|on|in) | [([]/i)[0]!;

const wordsIn = (name: string): string[] =>
  nounOf(name)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .split(/[^\p{L}]+/u)
    .filter(Boolean)
    .map(singular);

/** Its last word, which says what kind of thing it is. */
export const headOf = (name: string): string => wordsIn(name).at(-1) ?? '';

const setOf = (words: string): Set<string> => new Set(words.split(' ').map(singular));
const RANKS = setOf(
  'sergeant champion leader superior exarch nob prime alpha princeps justicar theyn sorcerer watchmaster shasvre shasui ' +
    'felarch kaptin trooper marine veteran warrior gunner guardsman sister brother initiate neophyte bearer ancient',
);
const ARMS = setOf(
  'weapon gun cannon rifle pistol launcher mortar battery missile flamer bolter blaster carbine blade sword axe lance ' +
    'spear scythe claw talon fist hammer drone',
);

export const isPlural = (name: string): boolean => /([^su]s|z|men|squad|mob|team|pack)$/i.test(nounOf(name));

export const isUnitsName = (name: string, unit: string): boolean => wordsIn(name).join('') === wordsIn(unit).join('');

export const isArm = (name: string): boolean => ARMS.has(headOf(name)) || isPlainWargear(name);

/** A "Watchman" of the "Watchmen", or any sergeant, but not a "Watchman's cudgel". */
export function namesModel(name: string, unit: string): boolean {
  // A "Lamp Warden" may carry a lamp, but a "Warden Squad" is of wardens.
  const own = isPlural(unit) ? wordsIn(unit) : [headOf(unit)];
  return !isArm(name) && (RANKS.has(headOf(name)) || own.includes(headOf(name)) || isUnitsName(name, unit));
}

/** Whether the second is something of the first's, as "Taper’s pin" is of "Taper". */
export const owns = (name: string, thing = ''): boolean =>
  thing.startsWith(name) && /^['’]s /.test(thing.slice(name.length));
