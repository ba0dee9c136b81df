import { median } from '../../geometry/median';
import type { CellGrid } from './cell-grid';

const SAMPLES_IN_ROW = 21;
/** A row is evenly changed when the middle half of its samples lie within this factor. */
const EVEN = 1.12;
/** Lamps flicker by no more than this factor. */
const WIDEST_FLICKER = 2;

const ratios = new Float32Array(SAMPLES_IN_ROW);

/** NaN for a row that is not evenly changed. */
function evenGain(
  { width, columns, side, onTable }: CellGrid,
  row: number,
  grey: Uint8Array,
  then: Float32Array,
): number {
  // The floor beside the table may be too dark to tell by.
  const cells = onTable.subarray(Math.floor(row / side) * columns).subarray(0, columns);
  const [left, right] = cells.includes(1) ? [cells.indexOf(1) * side, cells.lastIndexOf(1) * side] : [0, width - 1];
  const step = (right - left) / SAMPLES_IN_ROW;
  for (let i = 0; i < SAMPLES_IN_ROW; i++) {
    const at = row * width + Math.floor(left + (i + ((row * 0.618) % 1)) * step);
    ratios[i] = (then[at]! + 1) / (grey[at]! + 1);
  }
  ratios.sort();
  const quarter = (SAMPLES_IN_ROW - 1) / 4;
  return ratios[3 * quarter]! < EVEN * ratios[quarter]! ? ratios[2 * quarter]! : NaN;
}

/**
 * The gains that bring each row of `grey` to the exposure of the first of `references` that it is like. A camera reads
 * its rows one after another, so a flickering lamp lights them in bands. Other rows get the `overall` gain.
 */
export function rowGains(
  grid: CellGrid,
  grey: Uint8Array,
  references: readonly Float32Array[],
  overall: number,
): Float32Array {
  const gains = new Float32Array(grid.height).map((_, row) => {
    for (const reference of references) {
      const gain = evenGain(grid, row, grey, reference);
      if (gain < WIDEST_FLICKER * overall && gain > overall / WIDEST_FLICKER) return gain;
    }
    return NaN;
  });
  // Bands are many rows high, so a row that a few models upset follows its neighbours.
  return gains.map((gain, row) => {
    if (!Number.isNaN(gain)) return gain;
    const near = gains.subarray(Math.max(0, row - 2), row + 3).filter((other) => !Number.isNaN(other));
    return near.length >= 2 ? median(near) : overall;
  });
}
