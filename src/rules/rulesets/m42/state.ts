import { z } from 'zod';
import { withEveryModel, type Game, type PlacedGame, type PlacedUnit } from '../../../game/game';
import { unitIdSchema, type ModelId } from '../../../game/ids';
import { changeModels } from '../../../game/units/units';
import { withUnitState } from '../../kit/unit-state';

export const PHASES = ['Starting', 'Action', 'Reaction', 'Close Combat'] as const;

export const stateSchema = z.object({
  atTheDouble: z.boolean().optional(),
  goneToGround: z.boolean().optional(),
  /** Marked so by a player. */
  exposed: z.boolean().optional(),
  /** The units whose active TacCom marker is on this one. */
  markedBy: z.array(unitIdSchema).optional(),
  /** This turn, by target unit. */
  ldChecks: z.record(unitIdSchema, z.enum(['passed', 'failed'])).optional(),
  /** In this action: the units rolled against, whether it has placed a marker, and whether it is over. */
  firedAt: z.array(unitIdSchema).optional(),
  marked: z.boolean().optional(),
  finished: z.boolean().optional(),
  /** The unit that its leader has marked, until the Ld check is made. */
  marking: unitIdSchema.optional(),
});
export type State = z.infer<typeof stateSchema>;

export const NEW_ACTION: State = { firedAt: undefined, marked: undefined, finished: undefined, marking: undefined };

export const stateOf = (unit: PlacedUnit): State => unit.state ?? {};

export const withState = withUnitState<State>;

/** `spent`: it has had its shot in this action. */
export const modelStateSchema = z.object({ spent: z.boolean().optional() });

export const spentModels = (unit: PlacedUnit): ModelId[] =>
  unit.models.flatMap(({ id, state }) => (state?.spent ? id : []));

export const withSpent = (game: PlacedGame, models: readonly ModelId[], spent = true): PlacedGame =>
  changeModels(game, models, () => ({ state: spent ? { spent } : undefined }));

export const hasActed = (unit: PlacedUnit): boolean =>
  Boolean(stateOf(unit).firedAt ?? stateOf(unit).marked) || spentModels(unit).length > 0;

export function beginPhase(game: PlacedGame): Game {
  const phase = PHASES[game.phase];
  const cleared: State = {
    ...NEW_ACTION,
    ...(phase === 'Reaction' && { markedBy: undefined }),
    ...(phase === 'Starting' && { atTheDouble: undefined, ldChecks: undefined }),
  };
  const units = game.units.map((unit) => ({ ...unit, state: { ...unit.state, ...cleared } }));
  return withEveryModel({ ...game, units }, ({ state, ...model }) => model);
}
