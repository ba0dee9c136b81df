import type { Group } from '../../game/army/army';
import { groupOf } from '../../game/army/loadout';
import type { Model, Unit } from '../../game/game';
import { folded } from '../../game/words/wording';
import { memoised } from '../../geometry/memoised';

const NONE: readonly string[] = [];
const wordsOf = memoised((rules: readonly string[]) =>
  rules.map((rule) => folded(rule).replace(/(\D)\d+(in)?$/, '$1')),
);

/** `word` is folded, as in "deepstrike". A number after a keyword, as in "Transport(11)", does not hide it. */
export const hasKeyword = ({ rules = NONE }: { rules?: readonly string[] }, word: string): boolean =>
  wordsOf(rules).includes(word);

const hasOwnKeywords = ({ attached, rules }: Group): boolean => Boolean(attached && rules?.length);

/** Where a model's keywords are listed. An attached leader has its own, and not those of the unit that it joined. */
export function keywordListsOf(unit: Unit, model: Model): { rules?: readonly string[] }[] {
  const group = groupOf(unit, model);
  return !group ? [unit] : hasOwnKeywords(group) ? [group] : [unit, group];
}

export const modelHas = (unit: Unit, model: Model, word: string): boolean =>
  keywordListsOf(unit, model).some((list) => hasKeyword(list, word));

/** Whether every model has one of the keywords; for a unit that is off the table, every model that it will bring. */
export function unitHas(unit: Unit, ...words: string[]): boolean {
  if (unit.models.length > 0) return unit.models.every((model) => words.some((word) => modelHas(unit, model, word)));
  const attached = unit.groups?.filter(hasOwnKeywords) ?? [];
  return [unit, ...attached].every((list) => words.some((word) => hasKeyword(list, word)));
}
