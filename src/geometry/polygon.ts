import type { Point, Vector } from './spaces';
import { apart, average, cross, subtract } from './vector';

/** A closed outline, in either winding; the last point joins the first. */
export type Polygon = readonly Point[];

export function edgesOf<V extends Vector>(polygon: readonly V[]): [V, V][] {
  return polygon.map((point, i) => [point, polygon[(i + 1) % polygon.length]!]);
}

export const girthOf = (polygon: Polygon): number =>
  edgesOf(polygon).reduce((sum, [from, to]) => sum + apart(from, to), 0);

/** Positive when the outline runs clockwise on screen (y down). */
export function signedArea(polygon: readonly Vector[]): number {
  return edgesOf(polygon).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;
}

export function polygonCentroid(polygon: Polygon): Point {
  const middle = average(polygon);
  let [x, y, doubledArea] = [0, 0, 0];
  for (const [a, b] of edgesOf(polygon.map((point) => subtract(point, middle)))) {
    const weight = cross(a, b);
    x += (a[0] + b[0]) * weight;
    y += (a[1] + b[1]) * weight;
    doubledArea += weight;
  }
  if (Math.abs(doubledArea) < 1e-12) return middle;
  return [middle[0] + x / (3 * doubledArea), middle[1] + y / (3 * doubledArea)];
}

export function polygonContains<V extends Vector>(polygon: readonly V[], [x, y]: V): boolean {
  let inside = false;
  for (let i = 0, j = polygon.length - 1; i < polygon.length; j = i++) {
    const a = polygon[i]!;
    const b = polygon[j]!;
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside;
  }
  return inside;
}
