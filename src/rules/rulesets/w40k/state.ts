import { z } from 'zod';
import type { PlacedGame, Unit } from '../../../game/game';
import { objectiveStateSchema, scoreStateSchema } from '../../kit/objectives';
import { commonStateSchema } from '../../kit/shoot-and-charge/ruleset';

export const PHASES = ['Command', 'Movement', 'Shooting', 'Charge', 'Fight'] as const;
export const phaseOf = (game: PlacedGame): (typeof PHASES)[number] => PHASES[game.phase]!;

const flag = z.boolean().optional();

const unitSchema = commonStateSchema.extend({
  /** In this player's turn, and in the one before. Undefined where nobody has said. */
  fired: flag,
  firedLastTurn: flag,
  /** The turn before was its own, and nobody said whether it shot. */
  mayHaveFired: flag,
  /** It has been engaged in this turn, and so may pile in and consolidate. */
  fights: flag,
  advanced: flag,
  fellBack: flag,
  battleShocked: flag,
});
export type State = z.infer<typeof unitSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const STATE = {
  game: scoreStateSchema,
  unit: unitSchema,
  objective: objectiveStateSchema.extend({ secured: flag }),
};
