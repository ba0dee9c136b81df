// What a finger can take hold of on a ruin, and what a drag from there does.
import type { GamePiece } from '../../../game/game';
import { floorInPicture, highestUnder, inPicture, touchedAt, underPicture } from '../../../game/table/as-seen';
import { distanceToSegment } from '../../../geometry/boundary';
import { tidyOutline } from '../../../geometry/drawing';
import { atHeight, isFloor, type Part } from '../../../geometry/piece';
import { polygonCentroid, type Polygon } from '../../../geometry/polygon';
import { withSideMoved } from '../../../geometry/remodel';
import type { Point } from '../../../geometry/spaces';
import { add, apart, cross, directionOf, lerp, subtract } from '../../../geometry/vector';
import { lengthOf, SHORTEST_WALL, sidesOfPiece, withSide, type Side, type Span } from '../../../geometry/walls';
import type { Eye } from '../../../optics/camera';
import type { Command } from '../../connection/commands';
import { nearestWithin } from '../tools/use-hits';
import { reshaped } from './reshape';

/** A command, and the piece as that will leave it. */
export interface Edit {
  readonly command: Command;
  readonly after: GamePiece;
}

export interface Ruin {
  readonly piece: GamePiece;
  readonly eye?: Eye;
  /** The floor that is chosen. */
  readonly floor?: Part;
  /** That has just been outlined in the picture, so another height must leave it where it is seen. */
  readonly isTraced?: boolean;
}

/** Sets the height of a side or a floor. */
export interface Handle {
  readonly of: Side | Part;
  readonly height: number;
  /** Where it is in the picture, at a height. */
  at(height: number): Point;
  set(height: number): Edit;
}

/** Inches for each of height. Under the camera nothing leans, so a handle stands off by this much at least. */
const LEAST_LEAN = 0.3;
/** Inches by which a handle is beyond the edge that it moves, so as not to hide it. */
const CLEARANCE = 0.4;
/** Inches. */
const HEIGHTS = { least: 0.3, most: 18 };

const spanOf = ({ from, to }: Span): Span => ({ from, to });

/** From `start` to `end`, or on from there as far as a handle stands off at this height. */
function standingOff(start: Point, end: Point, height: number): Point {
  const gap = apart(start, end);
  if (gap < 1e-6) return add<'table'>(start, [0, -LEAST_LEAN * height]);
  return lerp(start, end, (Math.max(gap, LEAST_LEAN * height) + (height > 0 ? CLEARANCE : 0)) / gap);
}

export function sideEdit({ piece }: Ruin, side: Span, as: Side['kind'], height?: number): Edit {
  return {
    command: { type: 'set-sides', id: piece.id, sides: [spanOf(side)], as, height },
    after: withSide(piece, side, as, height),
  };
}

export function floorEdit({ piece }: Ruin, part: Part, top: number, outline: Polygon): Edit {
  const region = part.region.with(0, outline);
  const parts = piece.parts.map((one) => (one === part ? atHeight({ ...part, region }, top) : one));
  return { command: { type: 'change-part', id: piece.id, part, top, region }, after: { ...piece, parts } };
}

/** Inches between the lines that two handles slide along, from which neither covers the other. */
const ELBOW_ROOM = 1.5;

/** The spot of a floor that its handle stands on: its middle, unless another handle slides along the same line. */
function anchorOf(ruin: Ruin, floor: Part): Point {
  const [outline, floors] = [floor.region[0]!, ruin.piece.parts.filter(isFloor)];
  const middle = polygonCentroid(outline);
  const taken = [
    ...wallSidesOf(ruin).map(({ from, to }) => lerp(from, to, 0.5)),
    ...floors.slice(0, Math.max(0, floors.indexOf(floor))).map((lower) => anchorOf(ruin, lower)),
  ];
  const roomAt = (spot: Point): number => {
    const way = directionOf(spot, standingOff(spot, inPicture(ruin.eye, spot, 1), 1));
    return Math.min(ELBOW_ROOM, ...taken.map((other) => Math.abs(cross(way, subtract(other, spot)))));
  };
  return outline
    .map((corner) => lerp(middle, corner, 0.6))
    .reduce((best, spot) => (roomAt(spot) > roomAt(best) ? spot : best), middle);
}

export function floorHandle(ruin: Ruin, floor: Part): Handle {
  const [{ eye }, outline, seen] = [ruin, floor.region[0]!, floorInPicture(ruin.eye, floor)];
  const keepsSeen = ruin.isTraced && floor === ruin.floor;
  const anchor = anchorOf(ruin, floor);
  const middle = keepsSeen ? inPicture(eye, anchor, floor.top) : anchor;
  return {
    of: floor,
    height: floor.top,
    at: (height) => standingOff(middle, (keepsSeen ? underPicture : inPicture)(eye, middle, height), height),
    set: (top) =>
      floorEdit(ruin, floor, top, keepsSeen ? seen.map((corner) => underPicture(eye, corner, top)) : outline),
  };
}

export function sideHandle(ruin: Ruin, side: Side): Handle {
  const middle = lerp(side.from, side.to, 0.5);
  return {
    of: side,
    height: side.height,
    at: (height) => standingOff(middle, inPicture(ruin.eye, middle, height), height),
    set: (height) => sideEdit(ruin, side, side.kind, height),
  };
}

export const wallSidesOf = ({ piece }: Ruin): Side[] => sidesOfPiece(piece).filter(({ kind }) => kind !== 'open');

export const handlesOf = (ruin: Ruin): Handle[] => [
  ...wallSidesOf(ruin).map((side) => sideHandle(ruin, side)),
  ...ruin.piece.parts.filter(isFloor).map((floor) => floorHandle(ruin, floor)),
];

export const handleAt = (ruin: Ruin, at: Point, reach: number): Handle | undefined =>
  nearestWithin(handlesOf(ruin), reach, (handle) => apart(handle.at(handle.height), at));

/** In tenths of an inch. */
function heightNearest({ eye }: Ruin, handle: Handle, wanted: Point): number {
  const count = Math.floor(10 * (Math.min(HEIGHTS.most, highestUnder(eye)) - HEIGHTS.least));
  const heights = Array.from({ length: count }, (_, i) => (10 * HEIGHTS.least + i) / 10);
  return nearestWithin(heights, Infinity, (height) => apart(handle.at(height), wanted)) ?? handle.height;
}

/** What a drag does, given where it ends. */
export type Grip = (to: Point) => Edit | undefined;

/** Undefined where there is nothing to drag. */
export function gripAt(ruin: Ruin, from: Point, reach: number): Grip | undefined {
  const { piece, eye, floor } = ruin;
  const shiftAt = (to: Point, height: number): Point =>
    subtract(underPicture(eye, to, height), underPicture(eye, from, height));
  const moved = (side: Side, to: Span): Edit | undefined =>
    lengthOf(to) < SHORTEST_WALL
      ? undefined
      : { command: { type: 'move-side', id: piece.id, wall: spanOf(side), to }, after: withSideMoved(piece, side, to) };

  const raising =
    (handle: Handle): Grip =>
    (to) =>
      handle.set(heightNearest(ruin, handle, add(handle.at(handle.height), subtract(to, from))));

  const handle = handleAt(ruin, from, Math.max(reach, CLEARANCE));
  const ends = wallSidesOf(ruin).flatMap((side) => (['from', 'to'] as const).map((end) => ({ side, end })));
  const corner = nearestWithin(ends, reach, ({ side, end }) => apart(side[end], from));
  if (handle && !(corner && apart(corner.side[corner.end], from) < apart(handle.at(handle.height), from)))
    return raising(handle);

  const seen = floor && floorInPicture(eye, floor);
  if (floor && seen && reshaped(seen, from, from, reach)) {
    return (to) => {
      const dragged = reshaped(seen, from, to, reach)!;
      const corners = dragged === 'moved' ? seen.map((one) => add(one, subtract(to, from))) : dragged;
      const outline = tidyOutline(corners.map((one) => underPicture(eye, one, floor.top)));
      return outline && floorEdit(ruin, floor, floor.top, outline);
    };
  }
  if (corner) {
    const { side, end } = corner;
    return (to) => moved(side, { ...spanOf(side), [end]: add(side[end], shiftAt(to, 0)) });
  }
  const touched = touchedAt(eye, piece, from, reach);
  if (!touched || !('side' in touched) || touched.side.kind === 'open') return undefined;
  const { side, height } = touched;
  const gapTo = (up: number): number =>
    distanceToSegment(from, inPicture(eye, side.from, up), inPicture(eye, side.to, up));
  if (gapTo(side.height) <= reach / 2 && gapTo(0) > reach) return raising(sideHandle(ruin, side));
  return (to) => moved(side, { from: add(side.from, shiftAt(to, height)), to: add(side.to, shiftAt(to, height)) });
}
