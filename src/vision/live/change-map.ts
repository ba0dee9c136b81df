import type { Point } from '../../geometry/spaces';
import { CELL, type CellGrid, type Cells } from './cell-grid';

/** A cell is still once nothing in or beside it has moved for this long: one frame at 30 a second. */
const SETTLE_MS = 20;
/** A pixel has changed when it differs by this many grey levels, plus a share of its level and the sensor's noise. */
const LEAST_CHANGE = 6;
const CHANGE_SHARE = 0.07;
const NOISE_FACTOR = 5;
/** Changed pixels that make a changed cell. */
const CHANGED_PIXELS = 2;
/** Most of a cell's pixels. */
export const SOLID = 0.6 * CELL * CELL;
const EXPOSURE_SAMPLES = 600;

function median(values: Float32Array): number {
  return values.sort()[values.length >> 1] ?? 0;
}

/** Compares thumbnails over time, with exposure cancelled, to tell which cells move and which have changed. */
export class ChangeMap {
  /** Cells that a hand or an arm hides. */
  readonly hidden: Cells;
  /** Cells that have been hidden since the first frame. */
  readonly neverClear: Cells;
  /** Changed pixels in each cell, since the detector last searched it. */
  unexamined: Cells;
  /** The table's median grey level in the newest frame. */
  brightness = 0;
  /** All at the first frame's exposure: the newest frame, the one before, the last searched, the last with no hand. */
  private now: Float32Array;
  private before: Float32Array;
  private readonly examined: Float32Array;
  private readonly clear: Float32Array;
  private readonly movedAtMs: Float64Array;
  private readonly samples: number[];
  private floor = LEAST_CHANGE;
  private noise = 0;
  private timeMs = 0;

  constructor(
    private readonly grid: CellGrid,
    first: Uint8Array,
  ) {
    const copy = (): Float32Array => Float32Array.from(first);
    [this.now, this.before, this.examined, this.clear] = [copy(), copy(), copy(), copy()];
    [this.hidden, this.neverClear, this.unexamined] = [grid.blank(), grid.blank(), grid.blank()];
    this.movedAtMs = new Float64Array(grid.all.length).fill(-Infinity);
    const onTable = grid.all.filter((cell) => grid.onTable[cell]);
    const every = Math.ceil(onTable.length / EXPOSURE_SAMPLES);
    this.samples = onTable
      .filter((_, i) => i % every === 0)
      .map((cell) => grid.row(cell) * CELL * grid.width + grid.column(cell) * CELL);
    this.brightness = this.overSamples((pixel) => first[pixel]!);
  }

  startHidden(cells: Cells): void {
    this.hidden.set(cells);
    this.neverClear.set(cells);
  }

  /** `ignored` flags thumbnail pixels whose changes are our own projector's doing. */
  update(grey: Uint8Array, timeMs: number, ignored?: Uint8Array): void {
    this.timeMs = timeMs;
    this.brightness = this.overSamples((pixel) => grey[pixel]!);
    const gain = this.overSamples((pixel) => (this.clear[pixel]! + 1) / (grey[pixel]! + 1));
    [this.now, this.before] = [this.before, this.now];
    const { now, before, examined, clear } = this;
    for (let pixel = 0; pixel < now.length; pixel++) now[pixel] = grey[pixel]! * gain;
    if (ignored) {
      for (let pixel = 0; pixel < now.length; pixel++) {
        if (ignored[pixel]) before[pixel] = examined[pixel] = clear[pixel] = now[pixel]!;
      }
    }
    // Capped, so that a jump in the light does not pass for noise.
    const flutter = this.overSamples((pixel) => Math.abs(now[pixel]! - before[pixel]!));
    this.noise += (Math.min(flutter, this.noise + 1) - this.noise) * 0.2;
    this.floor = LEAST_CHANGE * Math.max(1, gain / 2) + NOISE_FACTOR * this.noise;

    const moving = this.countChanges(before);
    for (let cell = 0; cell < moving.length; cell++) {
      if (moving[cell]! >= CHANGED_PIXELS) for (const near of this.grid.around(cell)) this.movedAtMs[near] = timeMs;
    }
    this.unexamined = this.countChanges(examined);
  }

  isStill(cell: number): boolean {
    return this.timeMs - this.movedAtMs[cell]! >= SETTLE_MS;
  }

  /** The cells of the table that have changed and come to rest. */
  ready(): number[] {
    return this.grid.all.filter((cell) => this.isChanged(cell) && this.grid.onTable[cell] && this.isStill(cell));
  }

  /** The still cells of the hidden patches that touch `cells`, or of all hidden patches. */
  hiddenAround(cells?: readonly number[]): number[] {
    const near = cells && new Set(cells.flatMap((cell) => this.grid.around(cell)));
    return this.grid
      .patches(this.hidden)
      .filter((patch) => !near || patch.some((cell) => near.has(cell)))
      .flatMap((patch) => patch.filter((cell) => this.grid.onTable[cell] && this.isStill(cell)));
  }

  isAnyChanged(): boolean {
    return this.unexamined.some((count, cell) => count >= CHANGED_PIXELS && this.grid.onTable[cell]);
  }

  isChanged(cell: number): boolean {
    return this.unexamined[cell]! >= CHANGED_PIXELS;
  }

  /** Changed pixels in each cell, since it was last in clear view. */
  sinceClearView(): Cells {
    return this.countChanges(this.clear);
  }

  /** The spots in these cells that differ from their last clear view. */
  changedSpots(cells: readonly number[]): Point[] {
    const spots: Point[] = [];
    for (const cell of cells) {
      this.grid.forPixels(cell, (pixel) => {
        if (this.differs(this.now[pixel]!, this.clear[pixel]!)) spots.push(this.grid.pixelPlace(pixel));
      });
    }
    return spots;
  }

  /** Records that the detector has searched a cell, and whether a hand was in the way. */
  markExamined(cell: number, hidden: boolean): void {
    this.hidden[cell] = Number(hidden);
    if (!hidden) this.neverClear[cell] = 0;
    this.unexamined[cell] = 0;
    this.grid.forPixels(cell, (pixel) => {
      this.examined[pixel] = this.now[pixel]!;
      if (!hidden) this.clear[pixel] = this.now[pixel]!;
    });
  }

  private overSamples(value: (pixel: number) => number): number {
    const values = new Float32Array(this.samples.length);
    for (let i = 0; i < values.length; i++) values[i] = value(this.samples[i]!);
    return median(values);
  }

  private differs(level: number, reference: number): boolean {
    return Math.abs(level - reference) > this.floor + CHANGE_SHARE * reference;
  }

  private countChanges(reference: Float32Array): Cells {
    const { now, grid } = this;
    const { width, height, columns } = grid;
    const counts = grid.blank();
    const { floor } = this;
    for (let y = 0, pixel = 0; y < height; y++) {
      const rowStart = Math.floor(y / CELL) * columns;
      for (let x = 0; x < width; x++, pixel++) {
        const was = reference[pixel]!;
        if (Math.abs(now[pixel]! - was) > floor + CHANGE_SHARE * was) counts[rowStart + Math.floor(x / CELL)]!++;
      }
    }
    return counts;
  }
}
