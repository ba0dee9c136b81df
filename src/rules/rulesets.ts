import { m42 } from './m42';
import type { Ruleset } from './ruleset';
import { woods } from './woods';

/** The first is the one that a new table starts with. */
export const RULESETS: readonly Ruleset[] = [m42, woods];
