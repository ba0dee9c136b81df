import { boundsOf } from '../bounds';
import { mergeOutlines, type Region } from '../region';
import type { Point } from '../spaces';
import type { Terrain, TerrainKind } from '../terrain';
import { apart, cross, subtract } from '../vector';

/** What a piece of terrain does: a solid blocks sight, an area screens it, and the grounds act on who stands there. */
export type Effect = 'solid' | 'area' | 'rough' | 'paved' | 'none';

export const DEFAULT_EFFECTS: Readonly<Record<TerrainKind, Effect>> = {
  woods: 'area',
  ruin: 'area',
  building: 'solid',
  wall: 'solid',
  hill: 'solid',
  rough: 'rough',
  paved: 'paved',
};

/** A piece of terrain, laid out for fast sight tests. */
export interface Piece extends Terrain {
  readonly effect: Effect;
  /** The outline as x, y, x, y... */
  readonly flat: Float64Array;
  readonly center: Point;
  readonly radius: number;
  readonly convex: boolean;
}

export interface Scene {
  readonly pieces: readonly Piece[];
  /** The solids and areas. */
  readonly obstacles: readonly Piece[];
  /** The ground that pieces of one effect cover, joined where they abut. */
  regions(effect: Effect): readonly Region[];
}

function toPiece({ kind, outline, height }: Terrain, effect: Effect): Piece {
  const { minX, minY, maxX, maxY } = boundsOf(outline);
  const center: Point = [(minX + maxX) / 2, (minY + maxY) / 2];
  const radius = outline.reduce((most, point) => Math.max(most, apart(point, center)), 0);
  const flat = new Float64Array(2 * outline.length);
  outline.forEach((point, i) => flat.set(point, 2 * i));
  const turns = outline.map((corner, i) =>
    cross(subtract(corner, outline.at(i - 1)!), subtract(outline[(i + 1) % outline.length]!, corner)),
  );
  const convex = turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
  return { kind, outline, height, effect, flat, center, radius, convex };
}

export function buildScene(terrain: readonly Terrain[], effects = DEFAULT_EFFECTS): Scene {
  const pieces = terrain.map((piece) => toPiece(piece, effects[piece.kind]));
  const merged: Partial<Record<Effect, Region[]>> = {};
  return {
    pieces,
    obstacles: pieces.filter(({ effect }) => effect === 'solid' || effect === 'area'),
    regions: (effect) =>
      (merged[effect] ??= mergeOutlines(pieces.filter((piece) => piece.effect === effect).map((p) => p.outline))),
  };
}
