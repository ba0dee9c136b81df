import type { TableSize, Vector } from './spaces';

/** An axis-aligned box; in inches unless its name says otherwise. */
export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export function boundsOf(points: readonly Vector[]): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return { minX, minY, maxX, maxY };
}

export const tableBounds = ({ width, depth }: TableSize): Bounds => ({ minX: 0, minY: 0, maxX: width, maxY: depth });

export function growBounds({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function boundsContain({ minX, minY, maxX, maxY }: Bounds, [x, y]: Vector): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}

export function boundsHold(outer: Bounds, { minX, minY, maxX, maxY }: Bounds): boolean {
  return boundsContain(outer, [minX, minY]) && boundsContain(outer, [maxX, maxY]);
}

export function boundsOverlap(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

export function joinBounds(a: Bounds, b: Bounds): Bounds {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

/** The part of `a` inside `b`; meaningful only when they overlap. */
export function clipBounds(a: Bounds, b: Bounds): Bounds {
  return {
    minX: Math.max(a.minX, b.minX),
    minY: Math.max(a.minY, b.minY),
    maxX: Math.min(a.maxX, b.maxX),
    maxY: Math.min(a.maxY, b.maxY),
  };
}

export const boundsArea = ({ minX, minY, maxX, maxY }: Bounds): number => (maxX - minX) * (maxY - minY);
