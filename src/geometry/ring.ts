import { boundsOf } from './bounds';
import { centerOf, halfAxes, outlineOf, type Footprint } from './footprint';
import type { Circle } from './nearest';
import { joinOutlines, offsetOutlines } from './offset';
import { edgesOf, type Polygon } from './polygon';
import type { Point } from './spaces';
import { apart, average, lerp } from './vector';

const DIRECTIONS = 360;
/** Joining many outlines that all overlap takes time that grows faster than the square of their number. */
const MOST_AT_ONCE = 24;
/** Inches between the points that stand for a straight side. */
const SIDE_STEP = 0.25;

/** Discs that together cover what lies within `distance` of a footprint's rim. */
function discsAround(footprint: Footprint, distance: number): Circle[] {
  if (footprint.shape === 'round') return [{ center: footprint.center, radius: distance + halfAxes(footprint)[0] }];
  return edgesOf(outlineOf(footprint)).flatMap(([a, b]) => {
    const steps = Math.ceil(apart(a, b) / SIDE_STEP);
    return Array.from({ length: steps }, (_, i) => ({ center: lerp(a, b, i / steps), radius: distance }));
  });
}

function ringByHalves(footprints: readonly Footprint[], distance: number): Polygon[] {
  const { minX, minY, maxX, maxY } = boundsOf(footprints.map(centerOf));
  const axis = maxX - minX > maxY - minY ? 0 : 1;
  const sorted = footprints.toSorted((a, b) => centerOf(a)[axis] - centerOf(b)[axis]);
  const halves = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
  return joinOutlines(halves.flatMap((half) => ringAround(half, distance)));
}

/**
 * The same as `offsetOutlines`, to a hundredth of an inch. A ring that is wide compared with its unit is found as the
 * farthest reach in each direction from the unit's middle, which is many times faster than joining polygons.
 */
export function ringAround(footprints: readonly Footprint[], distance: number): Polygon[] {
  const discs = footprints.flatMap((footprint) => discsAround(footprint, distance));
  if (discs.length === 0) return [];
  const [x, y] = average(discs.map(({ center }) => center));
  if (distance < 3 || discs.some(({ center, radius }) => apart(center, [x, y]) > 0.6 * radius)) {
    return footprints.length > MOST_AT_ONCE ? ringByHalves(footprints, distance) : offsetOutlines(footprints, distance);
  }
  const ring = Array.from({ length: DIRECTIONS }, (_, i): Point => {
    const [cos, sin] = [Math.cos((2 * Math.PI * i) / DIRECTIONS), Math.sin((2 * Math.PI * i) / DIRECTIONS)];
    let reach = 0;
    for (const { center, radius } of discs) {
      const across = (center[1] - y) * cos - (center[0] - x) * sin;
      reach = Math.max(reach, (center[0] - x) * cos + (center[1] - y) * sin + Math.sqrt(radius ** 2 - across ** 2));
    }
    return [x + reach * cos, y + reach * sin];
  });
  return [ring];
}
