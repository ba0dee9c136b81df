import { z } from 'zod';
import { idSchema, inchesSchema } from '../../game/fields';
import type { Game, Unit } from '../../game/game';
import { changeUnit } from '../../game/units';

export const ORDERS = ['hold', 'move', 'charge', 'first-fire', 'formation-change', 'disengage'] as const;
export type Order = (typeof ORDERS)[number];

export const stateSchema = z.object({
  order: z.enum(ORDERS).optional(),
  fired: z.boolean().optional(),
  firedBlindAt: idSchema.optional(),
  /** Sighted from outside its wood at some time this turn. */
  sighted: z.boolean().optional(),
  firedLastTurn: z.boolean().optional(),
  actedLastTurn: z.boolean().optional(),
  sightedLastTurn: z.boolean().optional(),
  hiddenMarker: z.boolean().optional(),
  /** This turn's visibility rolls, by target unit. */
  rolls: z.record(idSchema, z.enum(['passed', 'failed'])).optional(),
  /** The unit that it has declared a charge on. */
  charging: idSchema.optional(),
  /** The fear-of-charge tests that it has yet to take. */
  fears: z.array(z.object({ from: idSchema, distance: inchesSchema, beforeFiring: z.boolean() })).optional(),
});
export type State = z.infer<typeof stateSchema>;

export const stateOf = (unit: Unit): State => unit.state ?? {};

export const withState = (game: Game, unit: Unit, change: State): Game =>
  changeUnit(game, unit.id, ({ state }) => ({ state: { ...state, ...change } }));

export const orderOf = (unit: Unit): Order => stateOf(unit).order ?? 'hold';

export const hasFired = (unit: Unit): boolean => Boolean(stateOf(unit).fired || stateOf(unit).firedBlindAt);

export const acts = (unit: Unit): boolean => orderOf(unit) !== 'hold' || hasFired(unit);

export const rollAgainst = (shooter: Unit, target: Unit): 'passed' | 'failed' | undefined =>
  new Map(Object.entries(stateOf(shooter).rolls ?? {})).get(target.id);
