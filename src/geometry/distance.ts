import { closestOfConvex, type Support } from './convex';
import { footprintContains, halfAxes, type Footprint, type LongBase } from './footprint';
import { edgesOf } from './polygon';
import { toRadians, type Point } from './spaces';
import { add, apart, dot, lerp, rotate } from './vector';

/** The shortest line between two footprints. Its length is 0 when they touch or overlap. */
export interface Gap {
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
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

/** A hull may be concave, so it counts as its edges; a round base counts as its centre, to be grown afterwards. */
function convexParts(footprint: Footprint): Support[] {
  if (footprint.shape === 'round') return [() => footprint.center];
  if (footprint.shape !== 'polygon') return [supportOf(footprint)];
  return edgesOf(footprint.points).map(
    ([a, b]) =>
      (direction) =>
        dot(a, direction) >= dot(b, direction) ? a : b,
  );
}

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
  return convexParts(a)
    .flatMap((first) => partsOfB.map((second) => closestOfConvex(first, second)))
    .reduce((best, pair) => (apart(...pair) < apart(...best) ? pair : best));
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
