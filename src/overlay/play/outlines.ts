import { simplify } from '../../geometry/drawing';
import { outlineOf, type Footprint } from '../../geometry/footprint';
import { clipOutlines } from '../../geometry/offset';
import { edgesOf, type Polygon } from '../../geometry/polygon';
import { ringAround } from '../../geometry/ring';
import { tableCorners, type Point, type TableSize } from '../../geometry/spaces';
import type { Line } from '../shapes';

export type Stroke = Omit<Line, 'kind' | 'points'>;

/** Thousandths are finer than any display, and keep the state that goes to every screen small. */
const rounded = (points: Polygon): Point[] =>
  points.map(([x, y]) => [Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000]);

export const openLine = (points: Polygon, stroke: Stroke): Line => ({
  kind: 'line',
  points: rounded(points),
  ...stroke,
});

export const closedLine = (points: Polygon, stroke: Stroke): Line => openLine(points, { ...stroke, closed: true });

export const rimOf = (footprint: Footprint, stroke: Stroke): Line => closedLine(outlineOf(footprint, 0.012), stroke);

const DRAWING_TOLERANCE = 0.008;
const MOST_REMEMBERED = 200;
const remembered = new Map<string, Polygon[]>();

/** Offsetting is the slowest part of drawing, and most units stand still between one overlay and the next. */
export function outlinesAround(footprints: readonly Footprint[], distance: number): Polygon[] {
  const key = JSON.stringify([footprints, distance]);
  const outlines =
    remembered.get(key) ?? ringAround(footprints, distance).map((outline) => simplify(outline, DRAWING_TOLERANCE));
  remembered.delete(key);
  remembered.set(key, outlines);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
  return outlines;
}

export const haloOf = (footprints: readonly Footprint[], distance: number, stroke: Stroke): Line[] =>
  outlinesAround(footprints, distance).map((outline) => closedLine(outline, stroke));

/** The parts of a range ring that lie on the table. */
export function ringOn(table: TableSize, footprints: readonly Footprint[], distance: number, stroke: Stroke): Line[] {
  const limits = [table.width, table.depth];
  const alongEdge = (a: Point, b: Point): boolean =>
    limits.some((limit, axis) => [0, limit].some((at) => Math.abs(a[axis]! - at) + Math.abs(b[axis]! - at) < 1e-3));
  return clipOutlines(outlinesAround(footprints, distance), tableCorners(table)).flatMap((outline) => {
    const arcs: Point[][] = [];
    for (const [a, b] of edgesOf(outline)) {
      if (alongEdge(a, b)) continue;
      if (arcs.at(-1)?.at(-1) === a) arcs.at(-1)!.push(b);
      else arcs.push([a, b]);
    }
    return arcs.map((arc) => openLine(arc, stroke));
  });
}
