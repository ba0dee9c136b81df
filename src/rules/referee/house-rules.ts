import type { Setting } from '../../game/settings';
import { TABLE_RULES } from '../../game/table-rules';
import type { Ruleset, Trait } from '../ruleset';
import { planningOf } from '../kit/usual-planning';

/** All that the players can set in a game of this ruleset. */
export const houseRulesOf = (ruleset: Ruleset): Setting[] => [
  ...ruleset.settings,
  ...planningOf(ruleset).settings,
  ...TABLE_RULES,
];

/** All that they can say of one piece of terrain. */
export const traitsOf = (ruleset: Ruleset): Trait[] => [
  ...(ruleset.terrainTraits ?? []),
  ...planningOf(ruleset).traits,
];
