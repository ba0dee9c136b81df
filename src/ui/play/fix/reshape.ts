import { distanceToSegment } from '../../../geometry/boundary';
import { edgesOf, polygonContains, type Polygon } from '../../../geometry/polygon';
import type { Point } from '../../../geometry/spaces';
import { add, apart, scale, subtract } from '../../../geometry/vector';

/** Inches. The corners of a curve are close together, and those this near the one that is dragged follow it. */
const FOLLOW_WITHIN = 2;
const CURVE_CORNERS = 12;

const placeOfLeast = (values: readonly number[]): number => values.indexOf(Math.min(...values));

/** An outline after a drag on a corner, or on an edge (which gets a new corner). One inside moves the whole piece. */
export function reshaped(outline: Polygon, from: Point, to: Point, reach: number): Polygon | 'moved' | undefined {
  const shift = subtract(to, from);
  const corner = outline[placeOfLeast(outline.map((point) => apart(point, from)))]!;
  if (apart(corner, from) <= reach) {
    const pull = (point: Point): number =>
      outline.length > CURVE_CORNERS
        ? Math.max(0, 1 - (apart(point, corner) / FOLLOW_WITHIN) ** 2)
        : Number(point === corner);
    return outline.map((point) => add(point, scale(shift, pull(point))));
  }
  const toEdges = edgesOf(outline).map((ends) => distanceToSegment(from, ...ends));
  const inside = polygonContains(outline, from);
  // A wall is all edge, and must still be movable.
  const onEdge = Math.min(...toEdges) <= reach / 2 && (!inside || toEdges.filter((gap) => gap <= reach).length === 1);
  if (onEdge) return outline.toSpliced(placeOfLeast(toEdges) + 1, 0, to);
  return inside ? 'moved' : undefined;
}
