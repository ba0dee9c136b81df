import { m42 } from './m42';
import { opr } from './opr';
import type { Ruleset } from '../ruleset';
import { w40k } from './w40k';
import { woods } from './woods';

/** The first is the one that a new table starts with. */
export const RULESETS: readonly Ruleset[] = [m42, woods, w40k, opr];
