import type { Point } from './spaces';
import { cross, dot, lerp, scale, shareAlongSegment, subtract } from './vector';

/** A convex shape, given as its farthest point in any direction. */
export type Support = (direction: Point) => Point;

/** A point of each shape, and the step from the second to the first. */
interface Pair {
  readonly a: Point;
  readonly b: Point;
  readonly step: Point;
}

const ORIGIN: Point = [0, 0];
const TOLERANCE = 1e-9;
const MAX_STEPS = 64;

const pairOf = (a: Point, b: Point): Pair => ({ a, b, step: subtract(a, b) });
const squared = (pair: Pair): number => dot(pair.step, pair.step);

function nearestBetween(p: Pair, q: Pair): Pair {
  const share = shareAlongSegment(ORIGIN, p.step, q.step);
  return pairOf(lerp(p.a, q.a, share), lerp(p.b, q.b, share));
}

/** A point common to both shapes, when the three steps surround the origin. */
function sharedPoint(p: Pair, q: Pair, r: Pair): Point | undefined {
  const [wp, wq, wr] = [cross(q.step, r.step), cross(r.step, p.step), cross(p.step, q.step)];
  const total = wp + wq + wr;
  if (Math.abs(total) < 1e-12 || wp * total < 0 || wq * total < 0 || wr * total < 0) return undefined;
  return [(p.a[0] * wp + q.a[0] * wq + r.a[0] * wr) / total, (p.a[1] * wp + q.a[1] * wq + r.a[1] * wr) / total];
}

/** The closest points of two convex shapes (the GJK algorithm); the same point twice when they overlap. */
export function closestOfConvex(first: Support, second: Support): [Point, Point] {
  const farthest = (direction: Point): Pair => pairOf(first(direction), second(scale(direction, -1)));
  let p = farthest([1, 0]);
  let q = p;
  let best = p;
  for (let i = 0; i < MAX_STEPS && squared(best) > TOLERANCE ** 2; i++) {
    const next = farthest(scale(best.step, -1));
    if (squared(best) - dot(best.step, next.step) <= TOLERANCE * Math.sqrt(squared(best))) break;
    const shared = sharedPoint(p, q, next);
    if (shared) return [shared, shared];
    const [viaP, viaQ] = [nearestBetween(p, next), nearestBetween(q, next)];
    if (squared(viaP) <= squared(viaQ)) [q, best] = [next, viaP];
    else [p, best] = [next, viaQ];
  }
  return [best.a, best.b];
}
