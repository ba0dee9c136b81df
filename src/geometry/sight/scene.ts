import { flatRegion, type FlatRegion } from '../chord';
import { memoised } from '../memoised';
import { circleGap, circleRound, type Circle } from '../nearest';
import { isBlock, type Part, type Piece } from '../piece';
import { mergeRegions, regionContains, type Region } from '../region';
import type { Point } from '../spaces';
import type { TerrainKind } from '../terrain';
import { apart, cross, subtract } from '../vector';
import { solidsOf } from '../windows';

/** What terrain does: a solid blocks sight, an area screens it, and the grounds act on who stands there. */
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

/** A part of a piece, or the space over its footprint, laid out for fast sight tests. */
export interface Prism extends Omit<Part, 'opaque'>, Circle {
  /** Absent for what is not terrain, such as a unit that blocks sight. */
  readonly piece?: Piece;
  readonly effect: Effect;
  readonly flat: FlatRegion;
  readonly convex: boolean;
}

export interface Scene {
  readonly prisms: readonly Prism[];
  /** The solids and areas. */
  readonly obstacles: readonly Prism[];
  /** The ground that prisms of one effect cover, joined where they abut. */
  regions(effect: Effect): readonly Region[];
}

/** Inches. Regions this far apart are never joined. */
const APART = 0.1;

export const isOver = ({ center, radius, region }: Prism, spot: Point): boolean =>
  apart(center, spot) <= radius && regionContains(region, spot);

export function prismOf(
  { region, bottom, top, standable }: Omit<Part, 'opaque'>,
  effect: Effect,
  piece?: Piece,
): Prism {
  const outline = region[0]!;
  const { center, radius } = circleRound(outline);
  const flat = flatRegion(region);
  const turns = outline.map((corner, i) =>
    cross(subtract(corner, outline.at(i - 1)!), subtract(outline[(i + 1) % outline.length]!, corner)),
  );
  const convex = region.length === 1 && (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0));
  return { region, bottom, top, standable, piece, effect, flat, center, radius, convex };
}

function prismsOf(piece: Piece, effect: Effect): Prism[] {
  // A hill that the rules take for open ground can still be stood on; a ruin's walls block whatever its area does.
  const blocks = effect === 'solid' || !isBlock(piece);
  const parts = solidsOf(piece).map((part) => prismOf(part, part.opaque && blocks ? 'solid' : 'none', piece));
  if (effect === 'solid' && isBlock(piece)) return parts;
  return [
    prismOf({ region: piece.footprint, bottom: 0, top: piece.height, standable: false }, effect, piece),
    ...parts,
  ];
}

/** Scenes that differ in one piece share the prisms of all the others. */
const prismsBy = memoised((_piece: Piece): Partial<Record<Effect, Prism[]>> => ({}));

/** Joining is dear, and most pieces stand alone. */
function groundUnder(prisms: readonly Prism[]): Region[] {
  const isAlone = (prism: Prism): boolean =>
    prisms.every((other) => other === prism || circleGap(other, prism) > APART);
  const regionsOf = (some: readonly Prism[]): Region[] => some.map(({ region }) => region);
  const alone = prisms.filter(isAlone);
  return [...mergeRegions(regionsOf(prisms.filter((prism) => !alone.includes(prism)))), ...regionsOf(alone)];
}

export function buildScene(
  terrain: readonly Piece[],
  effectOf = ({ kind }: Piece): Effect => DEFAULT_EFFECTS[kind],
): Scene {
  const prisms = terrain.flatMap((piece) => {
    const effect = effectOf(piece);
    return (prismsBy(piece)[effect] ??= prismsOf(piece, effect));
  });
  const merged: Partial<Record<Effect, Region[]>> = {};
  return {
    prisms,
    obstacles: prisms.filter(({ effect }) => effect === 'solid' || effect === 'area'),
    regions: (effect) => (merged[effect] ??= groundUnder(prisms.filter((prism) => prism.effect === effect))),
  };
}
