import { boundsOf } from './bounds';
import { distanceBetween } from './distance';
import { centerOf, outerRadius, type Footprint } from './footprint';
import { memoised } from './memoised';
import type { Polygon } from './polygon';
import type { Point } from './spaces';
import { apart, average } from './vector';

export interface Circle {
  readonly center: Point;
  readonly radius: number;
}

/** A footprint with the circle around it, which rules out most pairs without measuring them. */
export interface Circled extends Circle {
  readonly footprint: Footprint;
}

/** A circle that holds a whole group, which may not be empty. */
export const circleAround = memoised((group: readonly Circle[]): Circle => {
  const center = average(group.map((member) => member.center));
  return { center, radius: group.reduce((most, one) => Math.max(most, apart(one.center, center) + one.radius), 0) };
});

/** About the middle of the outline's bounds. */
export function circleRound(outline: Polygon): Circle {
  const { minX, minY, maxX, maxY } = boundsOf(outline);
  const center: Point = [(minX + maxX) / 2, (minY + maxY) / 2];
  return { center, radius: outline.reduce((most, corner) => Math.max(most, apart(corner, center)), 0) };
}

export const circled = (footprint: Footprint): Circled => ({
  footprint,
  center: centerOf(footprint),
  radius: outerRadius(footprint),
});

/** The footprints are at least this far apart; exactly, when both are round. */
export const circleGap = (a: Circle, b: Circle): number => Math.max(0, apart(a.center, b.center) - a.radius - b.radius);

export function exactGap(a: Circled, b: Circled): number {
  const round = a.footprint.shape === 'round' && b.footprint.shape === 'round';
  return round ? circleGap(a, b) : distanceBetween(a.footprint, b.footprint);
}

export const isWithin = (a: Circled, b: Circled, distance: number): boolean =>
  circleGap(a, b) <= distance && exactGap(a, b) <= distance;

export interface Closest<T> {
  readonly from: T;
  readonly to: T;
  readonly distance: number;
}

/** The closest two of two groups, neither of which may be empty. */
export function closestPair<T extends Circled>(first: readonly T[], second: readonly T[]): Closest<T> {
  let [from, to, atLeast] = [first[0]!, second[0]!, Infinity];
  for (const a of first) {
    for (const b of second) {
      const gap = circleGap(a, b);
      if (gap < atLeast) [from, to, atLeast] = [a, b, gap];
    }
  }
  let distance = exactGap(from, to);
  if (distance <= atLeast) return { from, to, distance };
  for (const a of first) {
    for (const b of second) {
      const gap = circleGap(a, b) < distance ? exactGap(a, b) : Infinity;
      if (gap < distance) [from, to, distance] = [a, b, gap];
    }
  }
  return { from, to, distance };
}
