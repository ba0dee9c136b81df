import { distanceToSegment } from '../boundary';
import { outlineOf } from '../footprint';
import type { Circled } from '../nearest';
import { edgesOf, type Polygon } from '../polygon';
import { areaOf, cutAway, regionContains, type Region } from '../region';
import type { Point } from '../spaces';
import { apart, cross, lerp, subtract } from '../vector';

/** Inches that are left between a body and what it is trimmed by. */
const CLEAR = 0.001;

/** The part of a convex outline that lies on the same side of an edge as `kept`. */
function beside(outline: Polygon, [a, b]: readonly [Point, Point], kept: Point): Polygon {
  const along = subtract(b, a);
  const scale = Math.sign(cross(along, subtract(kept, a))) / apart(a, b);
  const room = outline.map((corner) => cross(along, subtract(corner, a)) * scale - CLEAR);
  const part: Point[] = [];
  for (let i = 0, j = outline.length - 1; i < outline.length; j = i++) {
    if (room[i]! > 0 !== room[j]! > 0) part.push(lerp(outline[j]!, outline[i]!, room[j]! / (room[j]! - room[i]!)));
    if (room[i]! > 0) part.push(outline[i]!);
  }
  return part;
}

/** The largest part of a footprint that is clear of some solids, if any is. */
export function trimmedBy({ footprint, center, radius }: Circled, solids: readonly Region[]): Polygon | undefined {
  const outline = outlineOf(footprint);
  const edges = solids
    .flat()
    .flatMap(edgesOf)
    .filter(([a, b]) => distanceToSegment(center, a, b) <= radius);
  // Most bases only poke into the side of a wall, and a straight cut is many times quicker than a general one.
  const isStraight =
    footprint.shape !== 'polygon' &&
    edges.every(([a, b]) => apart(a, center) > radius && apart(b, center) > radius) &&
    !solids.some((solid) => regionContains(solid, center));
  const cut = isStraight ? edges.reduce((part, edge) => beside(part, edge, center), outline) : [];
  // Over half is surely the largest part.
  return areaOf(cut) > areaOf(outline) / 2 ? cut : cutAway(outline, solids)[0]?.[0];
}
