import { insertInOrder } from '../chord';
import type { Polygon } from '../polygon';
import type { Point } from '../spaces';

/** A shape on the table: its outline, or else the disc of this radius, which may be 0. */
export interface Plan {
  readonly center: Point;
  readonly radius: number;
  readonly outline?: Polygon;
}

/** An endless line through x, y; its direction has length 1. */
export interface Straight {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** Lines pass this far inside a rim or outside a corner, which finds any gap wider than a hair. */
export const HAIR = 1e-5;
const MOST_STEPS = 8;

/** How far a point lies to the side of a line on which angles grow. */
export const offsetFrom = ({ x, y, dx, dy }: Straight, point: Point): number =>
  (point[1] - y) * dx - (point[0] - x) * dy;

/** The line from which two points have these offsets, if there is one. */
export function linePassing(a: Point, offsetA: number, b: Point, offsetB: number): Straight | undefined {
  const alongX = b[0] - a[0];
  const alongY = b[1] - a[1];
  const length = Math.sqrt(alongX * alongX + alongY * alongY);
  const sin = (offsetB - offsetA) / length;
  if (!(Math.abs(sin) < 1)) return undefined;
  const cos = Math.sqrt(1 - sin * sin);
  const dx = (cos * alongX + sin * alongY) / length;
  const dy = (cos * alongY - sin * alongX) / length;
  return { x: a[0] + offsetA * dy, y: a[1] - offsetA * dx, dx, dy };
}

function pinOf({ center, outline }: Plan, side: number, line: Straight): Point {
  if (!outline) return center;
  let pin = center;
  let least = Infinity;
  for (const corner of outline) {
    const offset = side * offsetFrom(line, corner);
    if (offset >= least) continue;
    pin = corner;
    least = offset;
  }
  return pin;
}

const offsetOfPin = ({ radius, outline }: Plan, side: number): number =>
  side * (outline ? -HAIR : Math.max(0, radius - HAIR));

/** The line that just cuts two shapes, and leaves nearly all of each on its side, which is 1 or -1. */
export function tangentTo(a: Plan, sideA: number, b: Plan, sideB: number): Straight | undefined {
  const offsetA = offsetOfPin(a, sideA);
  const offsetB = offsetOfPin(b, sideB);
  if (!a.outline && !b.outline) return linePassing(a.center, offsetA, b.center, offsetB);
  let [pinA, pinB] = [a.center, b.center];
  let line = linePassing(pinA, 0, pinB, 0);
  for (let step = 0; line && step < MOST_STEPS; step++) {
    const [nextA, nextB] = [pinOf(a, sideA, line), pinOf(b, sideB, line)];
    if (nextA === pinA && nextB === pinB) break;
    [pinA, pinB] = [nextA, nextB];
    line = linePassing(pinA, offsetA, pinB, offsetB);
  }
  return line;
}

/** Adds the distance along a line at which it crosses an edge, keeping them in order. A corner on the line lies to one side. */
export function addCrossing(found: number[], line: Straight, a: Point, b: Point): void {
  const offsetA = offsetFrom(line, a);
  const offsetB = offsetFrom(line, b);
  if (offsetA > 0 === offsetB > 0) return;
  const share = offsetA / (offsetA - offsetB);
  const along = (a[0] + (b[0] - a[0]) * share - line.x) * line.dx + (a[1] + (b[1] - a[1]) * share - line.y) * line.dy;
  insertInOrder(found, along);
}

/** Where a line meets a shape's rim, in order. */
export function meetingsWith({ center, radius, outline }: Plan, line: Straight): number[] {
  if (outline) {
    const found: number[] = [];
    for (let i = 0, j = outline.length - 1; i < outline.length; j = i++)
      addCrossing(found, line, outline[j]!, outline[i]!);
    return found;
  }
  const middle = (center[0] - line.x) * line.dx + (center[1] - line.y) * line.dy;
  if (radius === 0) return [middle];
  const halfChord = Math.sqrt(radius * radius - offsetFrom(line, center) ** 2);
  return halfChord >= 0 ? [middle - halfChord, middle + halfChord] : [];
}

export const pointAlong = ({ x, y, dx, dy }: Straight, along: number): Point => [x + along * dx, y + along * dy];
