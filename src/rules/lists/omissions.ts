/**
 * What a game's lists never give, by their units' `game`. A move in One Page Rules follows from the special rules, so it is
 * not asked for. The Age of Sigmar app leaves weapons out, so a unit with none there is not unarmed.
 */
const OMISSIONS = new Map([
  ['opr', 'move'],
  ['aos', 'weapons'],
]);

export const listsOmit = (game: string, what: 'move' | 'weapons'): boolean => OMISSIONS.get(game) === what;

/** The games that a list is known to be for. */
export const GAME_NAMES: ReadonlyMap<string | undefined, string> = new Map([
  ['w40k', 'Warhammer 40,000'],
  ['opr', 'One Page Rules'],
  ['aos', 'Age of Sigmar'],
]);
