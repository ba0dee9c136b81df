import { z } from 'zod';
import type { Unit } from '../../../game/game';
import { objectiveStateSchema, scoreStateSchema } from '../../kit/objectives';
import { commonStateSchema } from '../../kit/shoot-and-charge/ruleset';

const flag = z.boolean().optional();

const unitSchema = commonStateSchema.extend({
  shaken: flag,
  /** In this round. */
  rushed: flag,
  /** Until the next activation: it has Charged or been Charged, and has then moved within that melee. */
  melee: z.enum(['striking', 'struck']).optional(),
  closing: flag,
  /** By Ambush, in this round. It is set on the units in reserve as a round begins, and means nothing until they come. */
  arrived: flag,
});
export type State = z.infer<typeof unitSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const STATE = { game: scoreStateSchema, unit: unitSchema, objective: objectiveStateSchema };
