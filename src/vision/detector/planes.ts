import { clipBounds, type Bounds } from '../../geometry/bounds';
import type { Point } from '../../geometry/spaces';
import { clamp } from '../../geometry/vector';

/** Gives memory for planes. What it held before is not cleared. */
export type Memory = (length: number) => Float32Array;

export const freshMemory: Memory = (length) => new Float32Array(length);

/** Gives the same memory every time: a whole table takes 18 MB, and the system is slow to hand that out afresh. */
export function reusedMemory(): Memory {
  let held = new Float32Array();
  return (length) => (held.length < length ? (held = new Float32Array(length)) : held).subarray(0, length);
}

/** A function of its own, which V8 optimises far sooner than a loop inside a method that is seldom called. */
function halveRow(source: Float32Array, from: number, columns: number, target: Float32Array, to: number): void {
  for (const end = to + (columns >> 1); to < end; to++, from += 2) {
    target[to] = (source[from]! + source[from + 1]! + source[from + columns]! + source[from + columns + 1]!) * 0.25;
  }
}

/** Grids of numbers, one after another, over the same part of the table: a network's input or its output. */
export class Planes {
  readonly columns: number;
  readonly rows: number;
  readonly data: Float32Array;

  constructor(
    readonly bounds: Bounds,
    readonly cellsPerInch: number,
    readonly count: number,
    data: Float32Array | Memory = freshMemory,
  ) {
    this.columns = Math.round((bounds.maxX - bounds.minX) * cellsPerInch);
    this.rows = Math.round((bounds.maxY - bounds.minY) * cellsPerInch);
    this.data = typeof data === 'function' ? data(count * this.rows * this.columns) : data;
  }

  plane(index: number): Float32Array {
    const size = this.rows * this.columns;
    return this.data.subarray(index * size, (index + 1) * size);
  }

  /** Whole numbers are the centres of cells. */
  pointAt(column: number, row: number): Point {
    return [this.bounds.minX + (column + 0.5) / this.cellsPerInch, this.bounds.minY + (row + 0.5) / this.cellsPerInch];
  }

  centerOf(cell: number): Point {
    return this.pointAt(cell % this.columns, Math.floor(cell / this.columns));
  }

  /** The nearest cell, as an index into a plane. */
  cellAt([x, y]: Point): number {
    const column = clamp(Math.floor((x - this.bounds.minX) * this.cellsPerInch), 0, this.columns - 1);
    const row = clamp(Math.floor((y - this.bounds.minY) * this.cellsPerInch), 0, this.rows - 1);
    return row * this.columns + column;
  }

  /** A plane's value between the centres of cells. */
  between(index: number, x: number, y: number): number {
    const { columns, rows, data } = this;
    const across = clamp((x - this.bounds.minX) * this.cellsPerInch - 0.5, 0, columns - 1.001);
    const down = clamp((y - this.bounds.minY) * this.cellsPerInch - 0.5, 0, rows - 1.001);
    const at = (index * rows + (down | 0)) * columns + (across | 0);
    const right = across - (across | 0);
    const upper = data[at]! + (data[at + 1]! - data[at]!) * right;
    const lower = data[at + columns]! + (data[at + columns + 1]! - data[at + columns]!) * right;
    return upper + (lower - upper) * (down - (down | 0));
  }

  /** The nearest bounds that lie on cell borders. */
  snapped({ minX, minY, maxX, maxY }: Bounds): Bounds {
    const snap = (inches: number, origin: number): number =>
      origin + Math.round((inches - origin) * this.cellsPerInch) / this.cellsPerInch;
    const { minX: left, minY: top } = this.bounds;
    return { minX: snap(minX, left), minY: snap(minY, top), maxX: snap(maxX, left), maxY: snap(maxY, top) };
  }

  /** A cell that is not on the border, and its eight neighbours. */
  cellsRound(cell: number): number[] {
    const [above, below] = [cell - this.columns, cell + this.columns];
    return [above - 1, above, above + 1, cell - 1, cell, cell + 1, below - 1, below, below + 1];
  }

  /** A copy that is reversed along x, y or both. */
  mirrored({ x, y }: { x: boolean; y: boolean }): Planes {
    const { columns, rows } = this;
    const copy = new Planes(this.bounds, this.cellsPerInch, this.count);
    for (let line = 0; line < this.count * rows; line++) {
      const start = (y ? line + rows - 1 - 2 * (line % rows) : line) * columns;
      copy.data.set(this.data.subarray(start, start + columns), line * columns);
      if (x) copy.data.subarray(line * columns, (line + 1) * columns).reverse();
    }
    return copy;
  }

  /** A copy of the part within `bounds`, which must lie on cell borders inside these planes. */
  cut(bounds: Bounds, memory = freshMemory): Planes {
    const part = new Planes(bounds, this.cellsPerInch, this.count, memory);
    const corner = this.cellAt(part.pointAt(0, 0));
    for (let index = 0; index < this.count; index++) {
      const [from, to] = [this.plane(index), part.plane(index)];
      for (let row = 0; row < part.rows; row++) {
        const start = corner + row * this.columns;
        to.set(from.subarray(start, start + part.columns), row * part.columns);
      }
    }
    return part;
  }

  /** As `cut`, with zeros wherever `bounds` reach beyond these planes. */
  padded(bounds: Bounds): Planes {
    const [whole, part] = [
      new Planes(bounds, this.cellsPerInch, this.count),
      this.cut(clipBounds(bounds, this.bounds)),
    ];
    const corner = whole.cellAt(part.pointAt(0, 0));
    for (let line = 0; line < part.count * part.rows; line++) {
      const start = (Math.floor(line / part.rows) * whole.rows + (line % part.rows)) * whole.columns + corner;
      whole.data.set(part.data.subarray(line * part.columns, (line + 1) * part.columns), start);
    }
    return whole;
  }

  /** The mean of every 2x2 cells. */
  halved(memory = freshMemory): Planes {
    const half = new Planes(this.bounds, this.cellsPerInch / 2, this.count, memory);
    for (let line = 0; line < this.count * half.rows; line++) {
      const from = (Math.floor(line / half.rows) * this.rows + 2 * (line % half.rows)) * this.columns;
      halveRow(this.data, from | 0, this.columns | 0, half.data, (line * half.columns) | 0);
    }
    return half;
  }
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
export const logitOf = (probability: number): number => Math.log(probability / (1 - probability));
