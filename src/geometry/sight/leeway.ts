import type { Polygon } from '../polygon';
import { wound, type Region } from '../region';
import type { Point } from '../spaces';
import { add, apart, cross, length, lerp, scale } from '../vector';

/** An edge goes at most this share of the way to the one across from it, so that a thin wall never vanishes. */
const MOST_OF_THE_WAY = 0.4;
/** Below this sine, two edges run on too straight to say where they would meet. */
const STRAIGHT = 0.3;
/** A sharp corner goes at most this many times as far as its edges. */
const LONGEST_SPIKE = 2;

/** How far it is from a point of one edge to the next edge in some direction. */
function roomFrom(region: Region, [x, y]: Point, [dx, dy]: Point): number {
  let room = Infinity;
  for (const ring of region) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const [a, b] = [ring[j]!, ring[i]!];
      const sideA = (a[1] - y) * dx - (a[0] - x) * dy;
      const sideB = (b[1] - y) * dx - (b[0] - x) * dy;
      if (sideA > 0 === sideB > 0) continue;
      const share = sideA / (sideA - sideB);
      const along = (a[0] + (b[0] - a[0]) * share - x) * dx + (a[1] + (b[1] - a[1]) * share - y) * dy;
      if (along > 1e-6 && along < room) room = along;
    }
  }
  return room;
}

interface Push {
  readonly heading: Point;
  readonly inches: number;
}

function cornerBetween(a: Push, b: Push): Point {
  const sin = cross(a.heading, b.heading);
  if (Math.abs(sin) < STRAIGHT) return lerp(scale(a.heading, a.inches), scale(b.heading, b.inches), 0.5);
  const shift: Point = [
    (a.inches * b.heading[1] - b.inches * a.heading[1]) / sin,
    (b.inches * a.heading[0] - a.inches * b.heading[0]) / sin,
  ];
  return scale(shift, Math.min(1, (LONGEST_SPIKE * Math.max(a.inches, b.inches)) / (length(shift) || 1)));
}

/**
 * A region with each edge moved outward by so many inches, or inward if negative, but for those whose middle `isHeld`.
 * Unlike a true offset it keeps its shape, however thin, and is quick enough to do for every verdict.
 */
export function nudged(given: Region, by: number, isHeld?: (middle: Point) => boolean): Region {
  const region = wound(given);
  return region.map((all): Polygon => {
    const ring = all.filter((corner, i) => apart(corner, all.at(i - 1)!) > 0);
    if (ring.length < 3) return all;
    const pushes = ring.map((from, i): Push => {
      const to = ring[(i + 1) % ring.length]!;
      const [middle, heading] = [
        lerp(from, to, 0.5),
        scale<'table'>([to[1] - from[1], from[0] - to[0]], Math.sign(by) / apart(from, to)),
      ];
      const inches = isHeld?.(middle) ? 0 : Math.min(Math.abs(by), MOST_OF_THE_WAY * roomFrom(region, middle, heading));
      return { heading, inches };
    });
    return ring.map((corner, i) => add(corner, cornerBetween(pushes.at(i - 1)!, pushes[i]!)));
  });
}
