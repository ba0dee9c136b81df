import { simplify } from '../../geometry/drawing';
import { outlineOf, type Footprint } from '../../geometry/footprint';
import { clipOutlines, offsetOutlines } from '../../geometry/offset';
import { edgesOf, signedArea, type Polygon } from '../../geometry/polygon';
import { ringAround } from '../../geometry/ring';
import { MM_PER_INCH, tableCorners, type Point, type TableSize } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { toHundredths, type Line } from '../shapes';

export type Stroke = Omit<Line, 'kind' | 'points'>;

/** Outlines stand this far off the bases, so that the projector puts no light on them. */
export const HALO = 0.35;

const rounded = (points: Polygon): Point[] => points.map(toHundredths);

export const openLine = (points: Polygon, stroke: Stroke): Line => ({
  kind: 'line',
  points: rounded(points),
  ...stroke,
});

export const closedLine = (points: Polygon, stroke: Stroke): Line => openLine(points, { ...stroke, closed: true });

const rims = new WeakMap<Footprint, Polygon>();

export function rimOf(footprint: Footprint, stroke: Stroke): Line {
  const points = rims.get(footprint) ?? rounded(outlineOf(footprint, 0.012));
  rims.set(footprint, points);
  return { kind: 'line', points, ...stroke, closed: true };
}

const DRAWING_TOLERANCE = 0.008;
const MOST_REMEMBERED = 1000;
const remembered = new Map<string, Polygon[]>();

/** Offsetting is the slowest part of drawing, and most units stand still between one overlay and the next. */
function recalled(inputs: unknown[], draw: () => Polygon[], tolerance = DRAWING_TOLERANCE): Polygon[] {
  const key = JSON.stringify(inputs);
  const outlines = remembered.get(key) ?? draw().map((outline) => simplify(outline, tolerance));
  remembered.delete(key);
  remembered.set(key, outlines);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
  return outlines;
}

const outlinesAround = (footprints: readonly Footprint[], distance: number): Polygon[] =>
  recalled([footprints, distance], () => ringAround(footprints, distance));

export const haloOf = (footprints: readonly Footprint[], distance: number, stroke: Stroke): Line[] =>
  outlinesAround(footprints, distance).map((outline) => closedLine(outline, stroke));

/** Inches; about half the widest gap in a unit. */
const BRIDGE = 0.9;
/** Few corners keep the joining fast, and shrinking the result hides them. */
const COARSE = 0.025;
/** Nothing is measured to an envelope. */
const ENVELOPE_TOLERANCE = 0.02;
const EVERYWHERE = tableCorners({ width: 4000, depth: 4000 }).map(([x, y]): Point => [x - 2000, y - 2000]);

/** One smooth outline round a group of models. A ring round each would be clutter, and look like bases to the camera. */
export function envelopeOf(footprints: readonly Footprint[], distance: number, stroke: Stroke): Line[] {
  if (footprints.length < 2) return haloOf(footprints, distance, stroke);
  const outlines = recalled(
    ['envelope', footprints, distance],
    () => {
      const discs = footprints
        .map((footprint) => outlineOf(widened(footprint, distance + BRIDGE), COARSE))
        .map((outline) => (signedArea(outline) < 0 ? outline.toReversed() : outline));
      const swollen = clipOutlines(discs, EVERYWHERE)
        .filter((outline) => signedArea(outline) > 0)
        .map((points): Footprint => ({ shape: 'polygon', points }));
      return offsetOutlines(swollen, -BRIDGE);
    },
    ENVELOPE_TOLERANCE,
  );
  return outlines.map((outline) => closedLine(outline, stroke));
}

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

/** The point of a ring that is nearest to `aim`, for its label. */
export function pointNearest(lines: readonly Line[], aim: Point): Point | undefined {
  const points = lines.flatMap((line) => line.points);
  return points.reduce((best, point) => (apart(point, aim) < apart(best!, aim) ? point : best), points[0]);
}

/** A footprint with about this margin all round. */
export function widened(footprint: Footprint, margin: number): Footprint {
  const extra = 2 * margin * MM_PER_INCH;
  if (footprint.shape === 'round') return { ...footprint, diameterMm: footprint.diameterMm + extra };
  if (footprint.shape === 'polygon')
    return { ...footprint, points: outlinesAround([footprint], margin)[0] ?? footprint.points };
  return { ...footprint, lengthMm: footprint.lengthMm + extra, widthMm: footprint.widthMm + extra };
}
