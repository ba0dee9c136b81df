import { folded } from '../words/wording';
import type { Effect, Profile } from './army';

/** A special rule without its number, as in "Tough(3)", or the number of models that have it. */
export const ruleName = (rule: string): string => rule.replace(/^\d+x |\s*\(.*\)$/g, '') || rule;

export const ruleKey = (rule: string): string => folded(ruleName(rule)).replace(/(\D)\d+$/, '$1') || rule;

/** Those of a unit and of its groups. */
export const rulesIn = ({ rules = [], groups = [] }: Partial<Profile>): string[] => [
  ...rules,
  ...groups.flatMap((group) => group.rules ?? []),
];

/** The unit with what is known of the rules that it has. */
export function withEffects<T extends Partial<Profile>>(unit: T, known: ReadonlyMap<string, Effect>): T {
  const own = rulesIn(unit)
    .map(ruleKey)
    .flatMap((key) => (known.has(key) ? [[key, known.get(key)!] as const] : []));
  return own.length > 0 ? { ...unit, effects: { ...unit.effects, ...Object.fromEntries(own) } } : unit;
}
