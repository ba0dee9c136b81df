import type { Effect } from '../../../game/army/army';
import { ruleKey, ruleName, rulesIn } from '../../../game/army/special-rules';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { nameOf } from '../../../game/units/units';
import { listed } from '../../../game/words/wording';
import { memoised } from '../../../geometry/memoised';
import { unitHas } from '../../kit/keywords';
import type { RuleEffect, Unknown } from '../../ruleset';
import { SPECIAL_RULES } from './profile';

export const RULE_EFFECTS = [
  { key: 'advance', label: 'Its Advance' },
  { key: 'rush', label: 'Its Rush' },
  { key: 'charge', label: 'Its Charge' },
  { key: 'range', label: 'Its ranges' },
  { key: 'rangeAgainst', label: 'Ranges to it' },
  { key: 'chargeAgainst', label: 'Charges at it' },
  { key: 'ambush', label: 'Counts as Ambush', isSwitch: true },
] as const satisfies readonly RuleEffect[];
type Key = (typeof RULE_EFFECTS)[number]['key'];

const BUILT_IN: Readonly<Record<string, Effect>> = {
  highborn: { advance: 2, rush: 2, charge: 2 },
  scurry: { advance: 2, rush: 2, charge: 2 },
  lustbound: { range: 4, charge: 2 },
  darkborn: { rangeAgainst: -4, chargeAgainst: -2 },
  ambush: { ambush: 1 },
};

/** Common rules that are about dice, and change no distance. */
const LEFT_TO_PLAYERS = 'Caster Counter Fear Fearless Furious Hero Impact Regeneration Relentless Scout Stealth Tough';
const KNOWN = new Set([...SPECIAL_RULES, ...LEFT_TO_PLAYERS.split(' ')].map(ruleKey));

/** Inches. What an enemy's rule takes off a range or a Charge never brings it below this. */
const LEAST_LEFT = 6;
/** Inches. No rule that is known changes a distance by more. */
const LIKELY_CHANGE = 4;
const SUPPOSED = 'supposed';

/** The rules that every model of the unit has. */
const effectsOn = memoised((unit: PlacedUnit): Effect[] =>
  Object.entries({ ...BUILT_IN, ...unit.effects })
    .filter(([key]) => key === SUPPOSED || unitHas(unit, key))
    .map(([, effect]) => effect),
);

export const bonusOf = (unit: PlacedUnit, key: Key): number =>
  effectsOn(unit).reduce((sum, effect) => sum + (effect[key] ?? 0), 0);

export const hasAmbush = (unit: PlacedUnit): boolean => bonusOf(unit, 'ambush') > 0;

/** A range or a Charge, as the target's rules leave it. */
export const against = (target: PlacedUnit, key: Key, inches: number): number =>
  Math.max(Math.min(inches, LEAST_LEFT), inches + bonusOf(target, key));

const withRanges = (unit: PlacedUnit, change: (range: number) => number): PlacedUnit => ({
  ...unit,
  weapons: unit.weapons?.map((weapon) => (weapon.range ? { ...weapon, range: change(weapon.range) } : weapon)),
});

export const armed = memoised((unit: PlacedUnit): PlacedUnit => {
  const bonus = bonusOf(unit, 'range');
  return bonus === 0 ? unit : withRanges(unit, (range) => Math.max(1, range + bonus));
});

export const armedAgainst = (unit: PlacedUnit, target: PlacedUnit): PlacedUnit =>
  bonusOf(target, 'rangeAgainst') === 0
    ? armed(unit)
    : withRanges(armed(unit), (range) => against(target, 'rangeAgainst', range));

const unknownRulesOf = memoised((unit: PlacedUnit): string[] => {
  const names = new Map(rulesIn(unit).map((rule) => [ruleKey(rule), ruleName(rule)]));
  return [...names].flatMap(([key, name]) => (KNOWN.has(key) || Object.hasOwn(unit.effects ?? {}, key) ? [] : name));
});

function unknownIn(unit: PlacedUnit, key: Key, rules: readonly string[]): Unknown[] {
  if (rules.length === 0) return [];
  const extremes = [LIKELY_CHANGE, -LIKELY_CHANGE].map((inches) => ({
    ...unit,
    effects: { ...unit.effects, [SUPPOSED]: { [key]: inches } },
  }));
  const question = `${rules.length > 1 ? 'Do they' : 'Does it'} change a move or a range?`;
  const text = `${nameOf(unit)} has ${listed(rules)}, which the app does not know. ${question}`;
  return [{ extremes, unbounded: true, doubt: { tag: 'special rule?', text, cure: { by: 'explaining', rules } } }];
}

export function unknownRules(_game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Unknown[] {
  const ours = unknownRulesOf(shooter);
  const theirs = unknownRulesOf(target).filter((rule) => !ours.includes(rule));
  return [...unknownIn(shooter, 'range', ours), ...unknownIn(target, 'rangeAgainst', theirs)];
}
