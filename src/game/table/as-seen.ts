// A ruin as the picture shows it. Places in the picture are those of the table behind them, as the camera sees it.
import { distanceToSegment } from '../../geometry/boundary';
import { isFloor, newPart, type Part, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import { areaOf, sharedArea } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import { cross, subtract } from '../../geometry/vector';
import { sidesOfPiece, type Side, type Span } from '../../geometry/walls';
import { apparentPlace, truePlace, type Eye } from '../../optics/camera';
import { LOWEST_FLOOR } from './levels';

/** As a share of the camera's height. Anything higher would lean out of any picture. */
const HIGHEST = 0.8;

export const highestUnder = (eye: Eye | undefined): number => HIGHEST * (eye?.position[2] ?? Infinity);

/** With no camera, everything is seen from straight above. */
export const inPicture = (eye: Eye | undefined, point: Point, height: number): Point =>
  eye && height > 0 ? apparentPlace(eye, point, Math.min(height, highestUnder(eye))) : point;

export const underPicture = (eye: Eye | undefined, point: Point, height: number): Point =>
  eye && height > 0 ? truePlace(eye, point, height) : point;

export const faceOf = (eye: Eye | undefined, { from, to }: Span, bottom: number, top: number): Polygon => [
  inPicture(eye, from, bottom),
  inPicture(eye, to, bottom),
  inPicture(eye, to, top),
  inPicture(eye, from, top),
];

export const floorInPicture = (eye: Eye | undefined, { region, top }: Part): Polygon =>
  region[0]!.map((corner) => inPicture(eye, corner, top));

/** How high the line of sight to a spot of the picture meets a side's face. */
function heightOn(eye: Eye | undefined, side: Span, top: number, at: Point): number | undefined {
  if (!eye || !polygonContains(faceOf(eye, side, 0, top), at)) return undefined;
  const [[x, y, above], along] = [eye.position, subtract(side.to, side.from)];
  return above * (1 - cross(subtract(side.from, [x, y]), along) / cross(subtract(at, [x, y]), along));
}

/** A side or a floor, and how far up it a finger is. */
export type Touched = { readonly height: number } & ({ readonly side: Side } | { readonly floor: Part });

/** What of a piece is seen at a spot of the picture, or within `reach` of it: the nearest to the camera. */
export function touchedAt(eye: Eye | undefined, piece: Piece, at: Point, reach: number): Touched | undefined {
  const sides = sidesOfPiece(piece);
  const gapTo = (side: Side, height: number): number =>
    distanceToSegment(at, inPicture(eye, side.from, height), inPicture(eye, side.to, height));
  const edges = sides
    .flatMap((side) => [0, side.height].map((height) => ({ side, height, gap: gapTo(side, height) })))
    .filter(({ gap }) => gap <= reach)
    .sort((a, b) => a.gap - b.gap);
  const facesOf = (some: readonly Side[], topOf: (side: Side) => number): Touched[] =>
    some.flatMap((side) => {
      const height = heightOn(eye, side, topOf(side), at);
      return height === undefined ? [] : { side, height };
    });
  const nearest = (all: Touched[]): Touched | undefined => all.sort((a, b) => b.height - a.height)[0];
  const floors = piece.parts.filter((part) => isFloor(part) && polygonContains(floorInPicture(eye, part), at));
  const built = nearest([
    ...facesOf(sides, ({ height }) => height),
    ...floors.map((floor) => ({ floor, height: floor.top })),
  ]);
  // An open side is only a line, and a wall that is seen edge on hardly more, so a tap right on a line is meant for that.
  const isOnLine =
    edges[0] && edges[0].gap <= reach / 2 && (edges[0].side.kind === 'open' || !built || 'floor' in built);
  const unbuilt = (): Touched | undefined =>
    nearest(
      facesOf(
        sides.filter(({ kind }) => kind === 'open'),
        () => piece.height,
      ),
    );
  return (isOnLine ? edges[0] : built) ?? edges[0] ?? unbuilt();
}

/** The share of a floor's area that may lie outside its ruin for each inch that it is nearer to the usual height. */
const USUAL_PULL = 0.04;

/** The height at which a floor that is outlined in the picture lies best over its ruin. */
export function heightOfFloorSeen(eye: Eye | undefined, piece: Piece, seen: Polygon): number {
  const below = piece.parts.filter(
    (part) => isFloor(part) && sharedArea(floorInPicture(eye, part), seen) > areaOf(seen) / 4,
  );
  const usual = newPart({ ...piece, parts: below }, 'floor', [seen]).top;
  const merit = (height: number): number => {
    const outline = seen.map((corner) => underPicture(eye, corner, height));
    return sharedArea(outline, piece.footprint[0]!) / areaOf(outline) - USUAL_PULL * Math.abs(height - usual);
  };
  const heights = Array.from({ length: 61 }, (_, i) => Math.round(10 * usual + i - 20) / 10);
  return heights
    .filter((height) => height >= LOWEST_FLOOR && height < highestUnder(eye))
    .reduce((best, height) => (merit(height) > merit(best) ? height : best), usual);
}
