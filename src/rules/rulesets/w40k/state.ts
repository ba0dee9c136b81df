import { z } from 'zod';
import { idSchema, LIMITS } from '../../../game/fields';
import type { PlacedGame, Unit } from '../../../game/game';
import { objectiveStateSchema, scoreStateSchema } from '../../kit/objectives';

export const PHASES = ['Command', 'Movement', 'Shooting', 'Charge', 'Fight'] as const;
export const phaseOf = (game: PlacedGame): (typeof PHASES)[number] => PHASES[game.phase]!;

const flag = z.boolean().optional();
const targets = z.array(idSchema).max(LIMITS.units).optional();

const unitSchema = z.object({
  /** In this player's turn, and in the one before. */
  fired: flag,
  firedLastTurn: flag,
  firedAt: targets,
  charging: targets,
  advanced: flag,
  fellBack: flag,
  battleShocked: flag,
  /** It was in reserve when the phase began. */
  arriving: flag,
});
export type State = z.infer<typeof unitSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const STATE = {
  game: scoreStateSchema,
  unit: unitSchema,
  objective: objectiveStateSchema.extend({ secured: flag }),
};
