import type { Vector } from './spaces';

export const add = <S extends string>(a: Vector<S>, b: Vector<S>): Vector<S> => [a[0] + b[0], a[1] + b[1]];
export const subtract = <S extends string>(a: Vector<S>, b: Vector<S>): Vector<S> => [a[0] - b[0], a[1] - b[1]];
export const scale = <S extends string>(a: Vector<S>, factor: number): Vector<S> => [a[0] * factor, a[1] * factor];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Vector, b: Vector): number => a[0] * b[1] - a[1] * b[0];
export const length = (a: Vector): number => Math.sqrt(dot(a, a));

export function apart<S extends string>(a: Vector<S>, b: Vector<S>): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

/** The vector of length 1 from one point toward another. */
export const directionOf = <S extends string>(from: Vector<S>, to: Vector<S>): Vector<S> =>
  scale(subtract(to, from), 1 / apart(from, to));

export function lerp<S extends string>(a: Vector<S>, b: Vector<S>, t: number): Vector<S> {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];
}

/** Turns from +x toward +y. */
export function rotate<S extends string>([x, y]: Vector<S>, radians: number): Vector<S> {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  return [x * cos - y * sin, x * sin + y * cos];
}

export function average<S extends string>(points: readonly Vector<S>[]): Vector<S> {
  return scale(
    points.reduce<Vector<S>>((sum, point) => add(sum, point), [0, 0]),
    1 / points.length,
  );
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** How far along the segment from `a` to `b` (0 to 1) the point nearest to `point` lies. */
export function shareAlongSegment<S extends string>(point: Vector<S>, a: Vector<S>, b: Vector<S>): number {
  const edge = subtract(b, a);
  const squared = dot(edge, edge);
  return squared === 0 ? 0 : clamp(dot(subtract(point, a), edge) / squared, 0, 1);
}
