import { closestBy, type Measured, type Tape } from '../../geometry/tape';
import type { Game, Model, Unit } from '../game';
import { overrideOf, TAPE } from '../overrides';

/** A tape's reading between two units: what the camera makes of that line, and what the tape adds to any between them. */
export interface Reading {
  readonly measured: number;
  readonly shift: number;
}

type Group = readonly (Measured & { readonly model: Model })[];

/** A reading also settles the models that the camera put within this of the ones measured. */
const SETTLED_BY_TAPE = 0.5;

export const isSettledBy = (reading: Reading | undefined, distance: number): boolean =>
  reading !== undefined && Math.abs(distance - reading.measured) <= SETTLED_BY_TAPE;

/** The camera's line is measured afresh, so that a later correction to a base leaves the reading as it was typed. */
export function readingBetween(
  game: Game,
  tape: Tape,
  units: readonly [Unit, Unit],
  groups: readonly [Group, Group],
): Reading | undefined {
  const { value, measured: then, models } = overrideOf(game, TAPE, units) ?? {};
  if (typeof value !== 'number' || then === undefined) return undefined;
  const [from = [], to = []] = models
    ? groups.map((group) => group.filter(({ model }) => models.length === 0 || models.includes(model.id)))
    : [];
  const measured = from[0] && to[0] ? closestBy(tape, from, to).distance : then;
  return { measured, shift: value - measured };
}
