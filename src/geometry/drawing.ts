import { ramerDouglasPeuckerD } from 'clipper2-ts';
import { gapBetween } from './distance';
import type { Polygon } from './polygon';
import { areaOf, mergeOutlines, untangle } from './region';
import type { Point } from './spaces';
import { add, apart, scale, subtract } from './vector';

/** Square inches; a smaller outline was a slip of the finger. */
const LEAST_AREA = 0.05;

/** Drops the points that lie within `tolerance` of the line through their neighbours. */
export function simplify(path: readonly Point[], tolerance: number): Point[] {
  const points = path.map(([x, y]) => ({ x, y }));
  return ramerDouglasPeuckerD(points, tolerance).map(({ x, y }) => [x, y]);
}

/** An outline with no crossing edges; undefined if it encloses nothing. */
export function tidyOutline(outline: Polygon): Polygon | undefined {
  const outer = untangle(outline)[0]?.[0];
  return outer && areaOf(outer) >= LEAST_AREA ? outer : undefined;
}

/** The outline that a finger drew, with few enough corners to reshape. */
export const outlineFromPath = (path: readonly Point[], tolerance: number): Polygon | undefined =>
  tidyOutline(simplify(path, tolerance));

/** A rectangle `width` wide along a line, running `overhang` past each end. */
function strip(from: Point, to: Point, width: number, overhang: number): Polygon {
  const along = scale(subtract(to, from), 1 / apart(from, to));
  const side = scale<'table'>([-along[1], along[0]], width / 2);
  const [start, end] = [subtract(from, scale(along, overhang)), add(to, scale(along, overhang))];
  return [add(start, side), add(end, side), subtract(end, side), subtract(start, side)];
}

/** A wall along the line that a finger drew. */
export function wallFromPath(path: readonly Point[], tolerance: number, width: number): Polygon | undefined {
  const line = simplify(path, tolerance);
  const legs = line
    .slice(1)
    .flatMap((to, i) => (apart(line[i]!, to) > 0 ? [strip(line[i]!, to, width, width / 2)] : []));
  return mergeOutlines(legs)[0]?.[0];
}

const BRIDGE_WIDTH = 0.1;

/** `outline`, grown across the gap to `other` if that is no wider than `widest`. */
export function bridgeTo(outline: Polygon, other: Polygon, widest: number): Polygon {
  const { from, to, distance } = gapBetween({ shape: 'polygon', points: outline }, { shape: 'polygon', points: other });
  if (distance === 0 || distance > widest + 1e-9) return outline;
  return mergeOutlines([outline, strip(from, to, BRIDGE_WIDTH, BRIDGE_WIDTH / 2)])[0]![0]!;
}
