import { z } from 'zod';
import { idSchema, modelIdsSchema } from '../../game/fields';
import type { Game, Unit } from '../../game/game';
import { changeUnit } from '../../game/units';

export const PHASES = ['Starting', 'Action', 'Reaction', 'Close Combat'] as const;

export const stateSchema = z.object({
  atTheDouble: z.boolean().optional(),
  goneToGround: z.boolean().optional(),
  /** Marked so by a player. */
  exposed: z.boolean().optional(),
  /** The units whose active TacCom marker is on this one. */
  markedBy: z.array(idSchema).optional(),
  /** This turn, by target unit. */
  ldChecks: z.record(idSchema, z.enum(['passed', 'failed'])).optional(),
  /** In this action: the units rolled against, the models that have had their shot, and whether it is over. */
  firedAt: z.array(idSchema).optional(),
  spent: modelIdsSchema.optional(),
  finished: z.boolean().optional(),
  /** The unit that its leader has marked, until the Ld check is made. */
  marking: idSchema.optional(),
});
export type State = z.infer<typeof stateSchema>;

export const NEW_ACTION: State = { firedAt: undefined, spent: undefined, finished: undefined, marking: undefined };

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const withState = (game: Game, unit: Unit, change: State): Game =>
  changeUnit(game, unit.id, ({ state }) => ({ state: { ...state, ...change } }));

export function beginPhase(game: Game): Game {
  const phase = PHASES[game.phase];
  const cleared: State = {
    ...NEW_ACTION,
    ...(phase === 'Reaction' && { markedBy: undefined }),
    ...(phase === 'Starting' && { atTheDouble: undefined, ldChecks: undefined }),
  };
  return { ...game, units: game.units.map((unit) => ({ ...unit, state: { ...unit.state, ...cleared } })) };
}
