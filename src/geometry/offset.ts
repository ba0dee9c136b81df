import { EndType, FillRule, inflatePaths, intersect, JoinType, union, type Paths64 } from 'clipper2-ts';
import { outlineOf, type Footprint } from './footprint';
import type { Polygon } from './polygon';
import { wound } from './region';

/** Clipper works on integers. */
const STEPS_PER_INCH = 10_000;
const CURVE_TOLERANCE = 0.002;

function toPaths(polygons: readonly Polygon[]): Paths64 {
  return polygons.map((polygon) =>
    polygon.map(([x, y]) => ({ x: Math.round(x * STEPS_PER_INCH), y: Math.round(y * STEPS_PER_INCH) })),
  );
}

function toPolygons(paths: Paths64): Polygon[] {
  return paths.map((path) => path.map(({ x, y }) => [x / STEPS_PER_INCH, y / STEPS_PER_INCH]));
}

/** The outlines (holes included) of everything within `distance` of any of the footprints. */
export function offsetOutlines(footprints: readonly Footprint[], distance: number): Polygon[] {
  const outlines = footprints.flatMap((footprint) => wound([outlineOf(footprint, CURVE_TOLERANCE)]));
  const [delta, tolerance] = [distance * STEPS_PER_INCH, CURVE_TOLERANCE * STEPS_PER_INCH];
  return toPolygons(inflatePaths(toPaths(outlines), delta, JoinType.Round, EndType.Polygon, 2, tolerance));
}

/** The outlines of all that any of these enclose. A hole runs the other way round. */
export const joinOutlines = (outlines: readonly Polygon[]): Polygon[] =>
  toPolygons(union(toPaths(outlines), FillRule.NonZero));

/** The parts of the outlines that lie inside `window`. */
export function clipOutlines(outlines: readonly Polygon[], window: Polygon): Polygon[] {
  return toPolygons(intersect(toPaths(outlines), toPaths([window]), FillRule.NonZero));
}
