import { signedArea } from '../geometry/polygon';
import type { Vector } from '../geometry/spaces';
import { apart, cross, subtract } from '../geometry/vector';
import { namePoint, SetupError, type Setup } from './setup';

/** Below this sine, the turn at a corner counts as a straight line. */
const STRAIGHT = 0.1;

function turnAt(quad: readonly Vector[], index: number): number {
  const [before, here, after] = [3, 0, 1].map((step) => quad[(index + step) % 4]!) as [Vector, Vector, Vector];
  return cross(subtract(here, before), subtract(after, here)) / (apart(here, before) * apart(after, here) || 1);
}

/** Throws unless the four points, which `name` describes, go clockwise around a convex shape. */
export function checkQuad(quad: readonly Vector[], name: (corner: number) => string, ids = [0, 1, 2, 3]): void {
  const fail = (message: string, ...corners: number[]): never => {
    throw new SetupError(
      message,
      corners.map((corner) => ids[corner]!),
    );
  };
  const corners = [0, 1, 2, 3];
  const longest = Math.max(...corners.map((i) => apart(quad[i]!, quad[(i + 1) % 4]!)));
  for (const j of corners) {
    const twin = corners.find((i) => i < j && apart(quad[i]!, quad[j]!) <= longest / 100);
    if (twin !== undefined) fail(`Move ${name(j)}: it lies on top of ${name(twin)}.`, j);
  }
  const flat = corners.find((i) => Math.abs(turnAt(quad, i)) < STRAIGHT);
  if (flat !== undefined) fail(`Move ${name(flat)}: it lies in a straight line with its two neighbours.`, flat);
  const reversed = corners.filter((i) => turnAt(quad, i) < 0);
  const [first, second] = reversed as [number, number];
  if (reversed.length === 1) fail(`Move ${name(first)}: it lies inside the other three corners.`, first);
  if (reversed.length === 2) fail(`The edges cross. Swap ${name(first)} and ${name(second)}.`, first, second);
  if (reversed.length > 2) fail(`The corners must go clockwise. Swap ${name(1)} and ${name(3)}.`, 1, 3);
}

/** The four points that span the most of the table, clockwise; a greedy search, exact for the usual corners. */
export function outerPoints({ points }: Setup): number[] {
  const at = (index: number): Vector => points[index]!.inches;
  const bestBy = (score: (index: number) => number): number =>
    points.reduce((best, _, index) => (score(index) > score(best) ? index : best), 0);
  const far = bestBy((i) => Math.max(...points.map(({ inches }) => apart(at(i), inches))));
  const opposite = bestBy((i) => apart(at(i), at(far)));
  const side = (i: number): number => signedArea([at(far), at(i), at(opposite)]);
  const [right, left] = [bestBy(side), bestBy((i) => -side(i))];
  if (side(right) > 1e-6 && side(left) < -1e-6) return [far, right, opposite, left];
  // All points lie on one side of the longest line, as in a trapezium: it is an edge, not a diagonal.
  const triangle = side(right) > 1e-6 ? [far, right, opposite] : [far, opposite, left];
  const quads = points.flatMap((_, i) => [1, 2, 3].map((place) => triangle.toSpliced(place, 0, i)));
  return quads.reduce((best, quad) => (signedArea(quad.map(at)) > signedArea(best.map(at)) ? quad : best));
}

/** Throws a SetupError that names the point to move when the outer points are crossed, doubled or in a line. */
export function checkPointOrder(setup: Setup): void {
  const outer = outerPoints(setup);
  const inches = outer.map((index) => setup.points[index]!.inches);
  if (inches.some((_, corner) => turnAt(inches, corner) < STRAIGHT)) {
    throw new SetupError("The points' inches lie in a line or a triangle. Give four that span the table: its corners.");
  }
  const pixels = outer.map((index) => setup.points[index]!.pixel);
  checkQuad(pixels, (corner) => namePoint(setup, outer[corner]!), outer);
}
