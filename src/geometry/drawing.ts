import { ramerDouglasPeuckerD } from 'clipper2-ts';
import { gapBetween } from './distance';
import type { Polygon } from './polygon';
import { areaOf, mergeRegions, untangle, type Region } from './region';
import type { Point } from './spaces';
import { add, apart, directionOf, scale, subtract } from './vector';

/** Square inches; a smaller outline was a slip of the finger. */
const LEAST_AREA = 0.05;

/** Drops the points that lie within `tolerance` of the line through their neighbours. */
export function simplify(path: readonly Point[], tolerance: number): Point[] {
  // Clipper loses the last corner of a path that ends where it began, so it is not given that end.
  const end = path.findLastIndex((point) => apart(point, path[0]!) > 0) + 1;
  const points = path.slice(0, end).map(([x, y]) => ({ x, y }));
  return [...ramerDouglasPeuckerD(points, tolerance).map(({ x, y }): Point => [x, y]), ...path.slice(end, end + 1)];
}

/** An outline with no crossing edges; undefined if it encloses nothing. */
export function tidyOutline(outline: Polygon): Polygon | undefined {
  const outer = untangle(outline)[0]?.[0];
  return outer && areaOf(outer) >= LEAST_AREA ? outer : undefined;
}

/** The outline that a finger drew, with few enough corners to reshape. */
export const outlineFromPath = (path: readonly Point[], tolerance: number): Polygon | undefined =>
  tidyOutline(simplify(path, tolerance));

/** The usual `tolerance`, in inches, leaves few enough corners to drag. */
export const withFewCorners = (border: Polygon, tolerance = 0.1): Polygon | undefined =>
  tidyOutline(simplify([...border, border[0]!], tolerance).slice(0, -1));

/** A rectangle `width` wide along a line, running `overhang` past each end. */
export function strip(from: Point, to: Point, width: number, overhang: number): Polygon {
  const along = directionOf(from, to);
  const side = scale<'table'>([-along[1], along[0]], width / 2);
  const [start, end] = [subtract(from, scale(along, overhang)), add(to, scale(along, overhang))];
  return [add(start, side), add(end, side), subtract(end, side), subtract(start, side)];
}

/** A wall along the line that a finger drew. A closed line leaves a yard. */
export function wallFromPath(path: readonly Point[], tolerance: number, width: number): Region | undefined {
  const line = simplify(path, tolerance);
  // A finger that closes a ring may stop just short.
  if (line.length > 2 && apart(path[0]!, path.at(-1)!) <= width + 2 * tolerance) line.push(path[0]!);
  const legs = line
    .slice(1)
    .flatMap((to, i) => (apart(line[i]!, to) > 0 ? [strip(line[i]!, to, width, width / 2)] : []));
  const [outer, ...holes] = mergeRegions(legs.map((leg) => [leg]))[0] ?? [];
  return outer && [outer, ...holes.filter((hole) => areaOf(hole) >= LEAST_AREA)];
}

const BRIDGE_WIDTH = 0.1;

/** `region`, grown across the gap to `other` if that is no wider than `widest`. */
export function bridgeTo(region: Region, other: Region, widest: number): Region {
  const { from, to, distance } = gapBetween(
    { shape: 'polygon', points: region[0]! },
    { shape: 'polygon', points: other[0]! },
  );
  if (distance === 0 || distance > widest + 1e-9) return region;
  return mergeRegions([region, [strip(from, to, BRIDGE_WIDTH, BRIDGE_WIDTH / 2)]])[0]!;
}
