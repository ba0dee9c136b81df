// Which floor a base stands on. The camera knows exactly in which direction it sees one, and only guesses how high it is.
import { distanceToBoundary } from '../../geometry/boundary';
import { boundsContain, boundsOf, growBounds } from '../../geometry/bounds';
import { centerOf, moveFootprint, outerRadius, spot, type Footprint } from '../../geometry/footprint';
import { memoised } from '../../geometry/memoised';
import { flatten, isFloor, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import { regionContains } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { apart } from '../../geometry/vector';
import { apparentPlace, truePlace, type Eye } from '../../optics/camera';

/** Inches. Below this, a model is on a ruin's ground floor. */
export const LOWEST_FLOOR = 1.2;
/** Inches. Two heights that differ by less are the same floor. */
export const SAME_FLOOR = 0.5;
/** Inches by which a base that looks raised may miss a floor's outline, which is no better known. */
const EDGE_SLACK = 0.5;
/** Inches of radius. A larger base is on a floor only if that could bear it. */
const LARGE_BASE = 1.3;
/** Inches by which a floor's height may be out. */
export const FLOOR_ERROR = 0.3;

export interface Standing {
  readonly footprint: Footprint;
  readonly elevation: number;
}

const boxOf = memoised((outline: Polygon) => boundsOf(outline));

/** `margin` is how far inside the point must be; below 0, it may be that far outside. */
function holds(outline: Polygon, point: Point, margin = 0): boolean {
  if (!boundsContain(growBounds(boxOf(outline), Math.max(0, -margin)), point)) return false;
  const isInside = polygonContains(outline, point);
  if (margin === 0 || isInside === margin < 0) return isInside;
  return distanceToBoundary(spot(point), [outline]) >= Math.abs(margin) === isInside;
}

export const flatTerrain = memoised((terrain: readonly Piece[]): Terrain[] => terrain.flatMap(flatten));

/** The heights of the floors that the line of sight to a spot of the picture passes through, highest first. */
export function floorsSeenAt(eye: Eye, apparent: Point, terrain: readonly Terrain[], margin = 0): number[] {
  return terrain
    .flatMap(({ floors = [] }) => floors)
    .filter(
      ({ outline, height }) => height < eye.position[2] && holds(outline, truePlace(eye, apparent, height), margin),
    )
    .map(({ height }) => height)
    .sort((a, b) => b - a);
}

/** The floor that a base of this radius is seen on, if any. */
export function floorUnder(
  eye: Eye,
  apparent: Point,
  radius: number,
  guess: number,
  terrain: readonly Terrain[],
): number | undefined {
  if (radius > LARGE_BASE) return floorsSeenAt(eye, apparent, terrain, radius / 2)[0];
  const [floor] = floorsSeenAt(eye, apparent, terrain);
  return floor ?? (guess >= LOWEST_FLOOR ? floorsSeenAt(eye, apparent, terrain, -EDGE_SLACK)[0] : undefined);
}

/** The same base at another height, where the camera would see it in the same direction. */
export function atLevel<S extends Standing>(eye: Eye, model: S, elevation: number): S {
  if (elevation === model.elevation) return model;
  const center = truePlace(eye, apparentPlace(eye, centerOf(model.footprint), model.elevation), elevation);
  return { ...model, elevation, footprint: moveFootprint(model.footprint, center) };
}

/**
 * How high a base stands: on the floor that it is seen on, or as the camera guessed unless nothing there could hold it
 * up. With `isAll`, no other terrain is on the table.
 */
export function levelOf(eye: Eye, model: Standing, terrain: readonly Terrain[], isAll: boolean): number {
  const { footprint, elevation: guess } = model;
  if (footprint.shape === 'polygon' || guess >= eye.position[2]) return guess;
  const apparent = apparentPlace(eye, footprint.center, guess);
  const floor = floorUnder(eye, apparent, outerRadius(footprint), guess, terrain);
  if (floor !== undefined || guess < LOWEST_FLOOR) return floor ?? guess;
  const under = terrain.filter(({ outline }) => holds(outline, footprint.center, -EDGE_SLACK));
  if (under.some(({ kind, floors }) => kind === 'building' || (kind === 'ruin' && !floors))) return guess;
  const hills = under.filter(({ kind }) => kind === 'hill').map(({ height }) => height);
  if (!under.some(({ floors }) => floors)) return hills.length > 0 || !isAll ? guess : 0;
  return Math.max(0, ...hills);
}

/** A sighting on its level. A floor's height is not exact, and so nor is the place that follows from it. */
export function onItsLevel<S extends Standing & { readonly uncertainty: number }>(
  eye: Eye,
  model: S,
  terrain: readonly Terrain[],
  isAll: boolean,
): S {
  const moved = atLevel(eye, model, levelOf(eye, model, terrain, isAll));
  if (moved === model || moved.elevation === 0) return moved;
  const [x, y, above] = eye.position;
  const parallax = (FLOOR_ERROR * apart(centerOf(moved.footprint), [x, y])) / (above - moved.elevation);
  return { ...moved, uncertainty: Math.hypot(model.uncertainty, parallax) };
}

/** The floors straight above and below a spot, lowest first, with the pieces that they are of. */
export function floorsOver(terrain: readonly Piece[], at: Point): { piece: Piece; height: number }[] {
  return terrain
    .flatMap((piece) =>
      piece.parts.flatMap((part) => (isFloor(part) && holds(part.region[0]!, at) ? { piece, height: part.top } : [])),
    )
    .sort((a, b) => a.height - b.height);
}

export const isUnderFloor = (terrain: readonly Piece[], { footprint, elevation }: Standing): boolean =>
  floorsOver(terrain, centerOf(footprint)).some(({ height }) => height > elevation + SAME_FLOOR);

/** The top of the hill or building at a spot, or else the table. */
export const groundAt = (terrain: readonly Piece[], at: Point): number =>
  Math.max(
    0,
    ...terrain
      .flatMap(({ parts }) => parts)
      .filter(({ standable, bottom, region }) => standable && bottom === 0 && regionContains(region, at))
      .map(({ top }) => top),
  );

/** The ruin that a model is upstairs in, and how far above the ground. */
export function upstairsIn(
  terrain: readonly Piece[],
  { footprint, elevation }: Standing,
): { piece: Piece; rise: number } | undefined {
  if (elevation < LOWEST_FLOOR) return undefined;
  const at = centerOf(footprint);
  const rise = elevation - groundAt(terrain, at);
  const piece = terrain.find(
    ({ kind, parts, footprint: [outline] }) =>
      (kind === 'ruin' || parts.some(isFloor)) && holds(outline!, at, -2 * EDGE_SLACK),
  );
  return piece && rise >= LOWEST_FLOOR ? { piece, rise } : undefined;
}
