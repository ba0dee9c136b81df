// Pieces that the camera outlines give way to those that are already accepted.
import { boundsOverlap } from '../../geometry/bounds';
import { reshapePiece, type Piece } from '../../geometry/piece';
import type { Polygon } from '../../geometry/polygon';
import { areaOf, boundsOfRegion, cutAway, sharedRegions, type Region } from '../../geometry/region';
import { partsFor } from '../../geometry/remodel';
import type { TerrainKind } from '../../geometry/terrain';

/** What players stand on each kind of piece. */
const BEARS: Partial<Record<TerrainKind, readonly TerrainKind[]>> = {
  hill: ['hill', 'woods', 'ruin', 'building', 'wall', 'rough', 'paved'],
  paved: ['hill', 'woods', 'ruin', 'building', 'wall', 'rough'],
  rough: ['woods', 'ruin', 'building', 'wall'],
  woods: ['ruin', 'building', 'wall'],
  ruin: ['building', 'wall'],
};
/** A piece stands on another that is under this share of it. Less is an outline that has strayed. */
const STANDS_ON = 0.7;
/** Square inches that two pieces may share, as where solids are joined. */
const SLIVER = 0.02;
/** With less than this share left, it was only another view of its neighbour. */
const LEAST_LEFT = 0.2;

const areaIn = ([outer, ...holes]: Region): number => holes.reduce((sum, hole) => sum - areaOf(hole), areaOf(outer!));

const overlapOf = (a: Region, b: Region): number =>
  boundsOverlap(boundsOfRegion(a), boundsOfRegion(b))
    ? sharedRegions(a, b).reduce((sum, region) => sum + areaIn(region), 0)
    : 0;

function standsOn(upper: Piece, lower: Piece): boolean {
  const [area, below] = [areaIn(upper.footprint), areaIn(lower.footprint)];
  const mayBear = BEARS[lower.kind]?.includes(upper.kind) ?? false;
  return mayBear && area < below && overlapOf(upper.footprint, lower.footprint) >= STANDS_ON * area;
}

/** A new piece without the ground of its neighbours, unless one stands on the other. Undefined if little is left of it. */
export function clearOfNeighbours<P extends Piece>(piece: P, terrain: readonly Piece[]): P | undefined {
  const inTheWay = terrain.filter(
    (other) =>
      overlapOf(piece.footprint, other.footprint) > SLIVER && !standsOn(piece, other) && !standsOn(other, piece),
  );
  if (inTheWay.length === 0) return piece;
  const [outline, ...yards] = piece.footprint;
  const [footprint] = cutAway(outline!, [...inTheWay.map((other) => other.footprint), ...yards.map((yard) => [yard])]);
  if (!footprint || areaIn(footprint) < LEAST_LEFT * areaIn(piece.footprint)) return undefined;
  const { kind, height } = piece;
  return reshapePiece({ ...piece, parts: partsFor(piece, footprint[0]!) }, { kind, height, footprint });
}

/** An accepted piece's grown outline, less what it would take from the neighbours that it was clear of. */
export function grownClear(piece: Piece, outline: Polygon, terrain: readonly Piece[]): Region {
  const apart = terrain.filter((other) => other !== piece && !standsOn(piece, other) && !standsOn(other, piece));
  // What the two already shared stays as it is.
  const cutters = apart
    .filter((other) => overlapOf([outline], other.footprint) > SLIVER)
    .flatMap((other) => cutAway(other.footprint[0]!, [piece.footprint]));
  if (cutters.length === 0) return [outline];
  const kept = (region: Region): number => overlapOf(region, piece.footprint);
  return cutAway(outline, cutters).sort((a, b) => kept(b) - kept(a))[0] ?? piece.footprint;
}
