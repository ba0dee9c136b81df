import { z } from 'zod';
import { idSchema, LIMITS } from '../../../game/fields';
import type { Unit } from '../../../game/game';
import { objectiveStateSchema, scoreStateSchema } from '../../kit/objectives';

const flag = z.boolean().optional();
const targets = z.array(idSchema).max(LIMITS.units).optional();

const unitSchema = z.object({
  shaken: flag,
  /** By Ambush, in this round. It is set on the units in reserve as a round begins, and means nothing until they come. */
  arrived: flag,
  /** The players have yet to confirm where it has arrived. */
  arriving: flag,
  firedAt: targets,
  charging: targets,
});
export type State = z.infer<typeof unitSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const STATE = { game: scoreStateSchema, unit: unitSchema, objective: objectiveStateSchema };
