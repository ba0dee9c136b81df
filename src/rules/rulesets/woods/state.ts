import { z } from 'zod';
import { inchesSchema } from '../../../game/fields';
import type { PlacedUnit } from '../../../game/game';
import { unitIdSchema } from '../../../game/ids';
import { withUnitState } from '../../kit/unit-state';

export const PHASES = ['Orders', 'Movement', 'Fire'] as const;

export const ORDERS = ['hold', 'move', 'charge', 'first-fire', 'formation-change', 'disengage'] as const;
export type Order = (typeof ORDERS)[number];

export const stateSchema = z.object({
  order: z.enum(ORDERS).optional(),
  /** The camera saw it move in this turn, but the players say that it holds. */
  nudged: z.boolean().optional(),
  fired: z.boolean().optional(),
  firedBlindAt: unitIdSchema.optional(),
  /** Sighted from outside its wood at some time this turn. */
  sighted: z.boolean().optional(),
  firedLastTurn: z.boolean().optional(),
  /** Nobody said whether it fired last turn. */
  mayHaveFired: z.boolean().optional(),
  actedLastTurn: z.boolean().optional(),
  sightedLastTurn: z.boolean().optional(),
  hiddenMarker: z.boolean().optional(),
  /** This turn's visibility rolls, by target unit. */
  rolls: z.record(unitIdSchema, z.enum(['passed', 'failed'])).optional(),
  /** The unit that it has declared a charge on. */
  charging: unitIdSchema.optional(),
  /** The fear-of-charge tests that it has yet to take. */
  fears: z.array(z.object({ from: unitIdSchema, distance: inchesSchema, beforeFiring: z.boolean() })).optional(),
});
export type State = z.infer<typeof stateSchema>;

export const stateOf = (unit: PlacedUnit): State => unit.state ?? {};

export const withState = withUnitState<State>;

export const orderOf = (unit: PlacedUnit): Order => stateOf(unit).order ?? 'hold';

export const hasFired = (unit: PlacedUnit): boolean => Boolean(stateOf(unit).fired || stateOf(unit).firedBlindAt);

export const acts = (unit: PlacedUnit): boolean => orderOf(unit) !== 'hold' || hasFired(unit);

export const rollAgainst = (shooter: PlacedUnit, target: PlacedUnit): 'passed' | 'failed' | undefined =>
  new Map(Object.entries(stateOf(shooter).rolls ?? {})).get(target.id);
