import type { Planes } from '../detector/planes';
import { BLACK } from './light';
import { meanOver } from './stencils';

/** Colours differ from this share of their level, plus this many times the noise. */
const LEAST_SHARE = 0.08;
const NOISE_FACTOR = 3.5;
/** An edge may shiver or soften by this share of a cell. */
const SHIVER = 0.35;
/** A shadow keeps the hue and the pattern of what it falls on, and is not black. What looks so counts for little. */
const SHADOW = { hue: 0.04, roughness: 0.04, share: 0.12, deepest: 0.8, weight: 0.3 };

const relative = (a: number, b: number): number => (2 * (a - b)) / (a + b + 2 * BLACK);

function greyOf({ data, columns, rows }: Planes): Float32Array {
  const size = columns * rows;
  const grey = new Float32Array(size);
  for (let cell = 0; cell < size; cell++) grey[cell] = (data[cell]! + data[cell + size]! + data[cell + 2 * size]!) / 3;
  return grey;
}

/**
 * For each cell, or `only` those flagged, from 0 to 1: how surely it shows something other than `then` does. NaN where
 * `then` is unknown.
 */
export function difference(now: Planes, then: Planes, noise: number, only?: Uint8Array): Float32Array {
  const { columns, rows } = now;
  const [size, a, b] = [columns * rows, now.data, then.data];
  const [is, was] = [greyOf(now), greyOf(then)];
  const steepness = (grey: Float32Array, cell: number): number =>
    (Math.abs(grey[cell + 1]! - grey[cell - 1]!) + Math.abs(grey[cell + columns]! - grey[cell - columns]!)) / 2 || 0;
  const lighter = (cell: number): number => relative(is[cell]!, was[cell]!);
  const weights = new Float32Array(size);
  for (let cell = columns + 1; cell < size - columns - 1; cell++) {
    if (only && !only[cell]) continue;
    const red = relative(a[cell]!, b[cell]!);
    const green = relative(a[cell + size]!, b[cell + size]!);
    const blue = relative(a[cell + 2 * size]!, b[cell + 2 * size]!);
    const lightness = (red + green + blue) / 3;
    const hue = Math.sqrt((red - green) ** 2 + (blue - (red + green) / 2) ** 2);
    const apart = Math.sqrt(lightness * lightness + hue * hue);
    if (apart < LEAST_SHARE) continue;
    const level = (is[cell]! + was[cell]!) / 2 + BLACK;
    const grain = (NOISE_FACTOR * noise) / level;
    const limit = LEAST_SHARE + grain + (SHIVER * Math.min(steepness(is, cell), steepness(was, cell))) / level;
    const weight = Math.min(1, Math.max(0, 2 * (apart / limit) - 1.6));
    const leeway = SHADOW.share * Math.abs(lightness) + grain / 2;
    const around = (lighter(cell - 1) + lighter(cell + 1) + lighter(cell - columns) + lighter(cell + columns)) / 4;
    const isShadow =
      Math.abs(lightness) < SHADOW.deepest &&
      hue < SHADOW.hue + leeway &&
      Math.abs(around - lighter(cell)) < SHADOW.roughness + leeway;
    weights[cell] = isShadow ? SHADOW.weight * weight : weight;
  }
  return weights;
}

/** The correlation of two pictures' colours over some cells: near 1 for one thing in two lights. */
export function likeness(now: Planes, then: Planes, cells: readonly number[]): number {
  let [both, inNow, inThen] = [0, 0, 0];
  for (let channel = 0; channel < 3; channel++) {
    const [a, b] = [now.plane(channel), then.plane(channel)];
    const [meanA, meanB] = [meanOver(cells, (cell) => a[cell]!), meanOver(cells, (cell) => b[cell]!)];
    for (const cell of cells) {
      both += (a[cell]! - meanA) * (b[cell]! - meanB);
      inNow += (a[cell]! - meanA) ** 2;
      inThen += (b[cell]! - meanB) ** 2;
    }
  }
  return both / Math.sqrt(inNow * inThen) || 0;
}
