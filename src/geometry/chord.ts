import type { Region } from './region';
import type { Point } from './spaces';

/** Each ring of a region as x, y, x, y..., the outer one first. */
export type FlatRegion = readonly Float64Array[];

export const flatRegion = (region: Region): FlatRegion =>
  region.map((ring) => {
    const numbers = new Float64Array(2 * ring.length);
    for (let i = 0; i < numbers.length; i++) numbers[i] = ring[i >> 1]![i & 1]!;
    return numbers;
  });

/** Reused, since a map asks for hundreds of thousands of crossings. */
const crossings: number[] = [];

/** Puts in `crossings` where the endless line through `a` and `b` crosses the region's edges, in order, and counts them. */
function cross(region: FlatRegion, a: Point, b: Point): number {
  const x = a[0];
  const y = a[1];
  const dx = b[0] - x;
  const dy = b[1] - y;
  let count = 0;
  for (const ring of region) {
    let last = ring.length - 2;
    let lastSide = (ring[last + 1]! - y) * dx - (ring[last]! - x) * dy;
    for (let i = 0; i < ring.length; last = i, i += 2) {
      const side = (ring[i + 1]! - y) * dx - (ring[i]! - x) * dy;
      if (side > 0 !== lastSide > 0) {
        const part = lastSide / (lastSide - side);
        const atX = ring[last]! + (ring[i]! - ring[last]!) * part - x;
        const atY = ring[last + 1]! + (ring[i + 1]! - ring[last + 1]!) * part - y;
        insertInOrder(crossings, (atX * dx + atY * dy) / (dx * dx + dy * dy), count++);
      }
      lastSide = side;
    }
  }
  return count;
}

/** The share (0 to 1) of the segment from `a` to `b` that lies in a region, counting only what is between `from` and `to`. */
export function shareInside(region: FlatRegion, a: Point, b: Point, from = 0, to = 1): number {
  const count = cross(region, a, b);
  let share = 0;
  for (let i = 1; i < count; i += 2)
    share += Math.max(0, Math.min(to, crossings[i]!) - Math.max(from, crossings[i - 1]!));
  return share;
}

/** Where the endless line through `a` and `b` enters and leaves a region, in pairs, as shares of the way from `a` to `b`. */
export const stretchesInside = (region: FlatRegion, a: Point, b: Point): number[] =>
  crossings.slice(0, cross(region, a, b));

/** For lists of a few numbers, where it is many times faster than sorting. */
export function insertInOrder(list: number[], value: number, length = list.length): void {
  let at = length;
  for (; at > 0 && list[at - 1]! > value; at--) list[at] = list[at - 1]!;
  list[at] = value;
}

/** Whether the segment comes within `radius` of `center`. */
export function passesNear(a: Point, b: Point, center: Point, radius: number): boolean {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const x = center[0] - a[0];
  const y = center[1] - a[1];
  const along = x * dx + y * dy;
  if (along <= 0) return x * x + y * y <= radius * radius;
  const squared = dx * dx + dy * dy;
  if (along >= squared) return (x - dx) * (x - dx) + (y - dy) * (y - dy) <= radius * radius;
  const across = x * dy - y * dx;
  return across * across <= radius * radius * squared;
}
