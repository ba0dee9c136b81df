import { expect, it } from 'vitest';
import { faultIn } from '../../game/settings';
import { RULESETS } from '../rulesets';
import { houseRulesOf } from './house-rules';

it.each(RULESETS)('gives each house rule of $name its own key, and a default that it allows', (ruleset) => {
  const rules = houseRulesOf(ruleset);
  expect(new Set(rules.map(({ key }) => key)).size).toBe(rules.length);
  expect(rules.filter((rule) => faultIn(rule, rule.default))).toEqual([]);
});
