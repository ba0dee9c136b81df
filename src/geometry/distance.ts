import { closestOfConvex, type Support } from './convex';
import { footprintContains, halfAxes, outerRadius, type Footprint, type LongBase } from './footprint';
import { memoised } from './memoised';
import { edgesOf, type Polygon } from './polygon';
import { toRadians, type Point } from './spaces';
import { add, apart, dot, lerp, rotate } from './vector';

/** The shortest line between two footprints. Its length is 0 when they touch or overlap. */
export interface Gap {
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
  /** How far out the camera may be. Absent, it is exact. */
  readonly error?: number;
}

/** Keeps an exact 12 in from becoming 11 through rounding error. */
export const RANGE_SLACK = 1e-6;

/** A distance as a range: whole inches, rounded down. */
export const wholeInches = (distance: number): number => Math.floor(distance + RANGE_SLACK);

function supportOf(base: LongBase): Support {
  const [a, b] = halfAxes(base);
  const angle = toRadians(base.angleDeg);
  return (direction) => {
    const [x, y] = rotate(direction, -angle);
    const reach = Math.hypot(a * x, b * y) || 1;
    const local: Point =
      base.shape === 'rect' ? [x < 0 ? -a : a, y < 0 ? -b : b] : [(a * a * x) / reach, (b * b * y) / reach];
    return add(base.center, rotate(local, angle));
  };
}

/** A convex part of a footprint. It lies within `reach` of the line from `from` to `to`. */
interface Part {
  readonly support: Support;
  readonly from: Point;
  readonly to: Point;
  readonly reach: number;
}

const edgeParts = memoised((points: Polygon): Part[] =>
  edgesOf(points).map(([from, to]) => {
    return { support: (direction) => (dot(from, direction) >= dot(to, direction) ? from : to), from, to, reach: 0 };
  }),
);

/** A hull may be concave, so it counts as its edges; a round base counts as its centre, to be grown afterwards. */
function convexParts(footprint: Footprint): Part[] {
  if (footprint.shape === 'polygon') return edgeParts(footprint.points);
  const { center } = footprint;
  return footprint.shape === 'round'
    ? [{ support: () => center, from: center, to: center, reach: 0 }]
    : [{ support: supportOf(footprint), from: center, to: center, reach: outerRadius(footprint) }];
}

const gapAlong = (axis: 0 | 1, a: Part, b: Part): number =>
  Math.max(
    0,
    Math.min(a.from[axis], a.to[axis]) - Math.max(b.from[axis], b.to[axis]),
    Math.min(b.from[axis], b.to[axis]) - Math.max(a.from[axis], a.to[axis]),
  );

/** By their boxes. It spares measuring nearly all the pairs of two hulls' edges. */
const leastGap = (a: Part, b: Part): number =>
  Math.sqrt(gapAlong(0, a, b) ** 2 + gapAlong(1, a, b) ** 2) - a.reach - b.reach;

const anyPointOf = (footprint: Footprint): Point =>
  footprint.shape === 'polygon' ? footprint.points[0]! : footprint.center;
const radiusOf = (footprint: Footprint): number => (footprint.shape === 'round' ? halfAxes(footprint)[0] : 0);

function closestCores(a: Footprint, b: Footprint): [Point, Point] {
  const [inA, inB] = [anyPointOf(a), anyPointOf(b)];
  if (a.shape === 'round' && b.shape === 'round') return [inA, inB];
  // Edges alone would miss a footprint that lies wholly inside a hull.
  if (a.shape === 'polygon' && footprintContains(a, inB)) return [inB, inB];
  if (b.shape === 'polygon' && footprintContains(b, inA)) return [inA, inA];
  const partsOfB = convexParts(b);
  let best: [Point, Point] = [inA, inB];
  let least = Infinity;
  for (const first of convexParts(a)) {
    for (const second of partsOfB) {
      if (leastGap(first, second) >= least) continue;
      const pair = closestOfConvex(first.support, second.support);
      if (apart(...pair) < least) [best, least] = [pair, apart(...pair)];
    }
  }
  return best;
}

export function gapBetween(a: Footprint, b: Footprint): Gap {
  const [coreA, coreB] = closestCores(a, b);
  const span = apart(coreA, coreB);
  const [radiusA, radiusB] = [radiusOf(a), radiusOf(b)];
  const distance = span - radiusA - radiusB;
  if (distance <= RANGE_SLACK / 100) {
    const contact = lerp(coreA, coreB, radiusA / (radiusA + radiusB || 1));
    return { from: contact, to: contact, distance: 0 };
  }
  return { from: lerp(coreA, coreB, radiusA / span), to: lerp(coreB, coreA, radiusB / span), distance };
}

export const distanceBetween = (a: Footprint, b: Footprint): number => gapBetween(a, b).distance;
