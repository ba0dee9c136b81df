import { z } from 'zod';
import { segment } from '../geometry/boundary';
import { gapBetween, type Gap } from '../geometry/distance';
import { spot, type Footprint } from '../geometry/footprint';
import { circled, closestPair } from '../geometry/nearest';
import { edgesOf } from '../geometry/polygon';
import { tableCorners } from '../geometry/spaces';
import type { Board } from './board';
import { idSchema, pointSchema } from './fields';
import { TERRAIN_NAMES } from './terrain-actions';
import { findUnit, modelsOnTable, nameOf, unitOfModel } from './units';

/** Anything that a tape can be laid to. Edges are numbered clockwise from the one along the table's width at y = 0. */
export const thingSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['unit', 'model', 'objective', 'terrain']), id: idSchema }),
  z.object({ kind: z.literal('edge'), edge: z.int().min(0).max(3) }),
  z.object({ kind: z.literal('spot'), at: pointSchema }),
]);
export type Thing = z.infer<typeof thingSchema>;

export interface Located {
  readonly name: string;
  readonly footprints: readonly Footprint[];
}

function footprintsOf({ game, miniatures }: Board, thing: Thing): Located | undefined {
  switch (thing.kind) {
    case 'spot':
      return { name: 'a spot', footprints: [spot(thing.at)] };
    case 'edge':
      return { name: 'the table edge', footprints: [segment(...edgesOf(tableCorners(game.table))[thing.edge]!)] };
    case 'unit': {
      const unit = findUnit(game, thing.id);
      return unit && { name: nameOf(unit), footprints: modelsOnTable(unit).map((model) => model.footprint) };
    }
    case 'model': {
      const [model, unit] = [miniatures.get(thing.id), unitOfModel(game, thing.id)];
      const name = unit ? `a model of ${nameOf(unit)}` : 'a model';
      return model && { name, footprints: model.state === 'missing' ? [] : [model.footprint] };
    }
    case 'objective': {
      const objective = game.objectives.find(({ id }) => id === thing.id);
      return objective && { name: objective.name, footprints: [spot(objective.at)] };
    }
    case 'terrain': {
      const piece = game.terrain.find(({ id }) => id === thing.id);
      const footprints = piece ? [{ shape: 'polygon', points: piece.outline } as const] : [];
      return piece && { name: `the ${TERRAIN_NAMES[piece.kind]}`, footprints };
    }
  }
}

/** Undefined for a thing that is not on the table now. */
export function locate(board: Board, thing: Thing | undefined): Located | undefined {
  const located = thing && footprintsOf(board, thing);
  return located?.footprints.length ? located : undefined;
}

export interface Measurement {
  readonly from: Located;
  /** Both absent until the second thing is chosen. */
  readonly to?: Located;
  readonly gap?: Gap;
}

export function measure(board: Board, first: Thing | undefined, second: Thing | undefined): Measurement | undefined {
  const [from, to] = [locate(board, first), locate(board, second)];
  if (!from || !to) return from && { from };
  const closest = closestPair(from.footprints.map(circled), to.footprints.map(circled));
  return { from, to, gap: gapBetween(closest.from.footprint, closest.to.footprint) };
}
