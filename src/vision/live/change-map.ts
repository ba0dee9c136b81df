import { CHANGE_SHARE, LEAST_CHANGE } from '../../protocol/frames';
import { median } from '../../geometry/median';
import { CELL, type CellGrid, type Cells } from './cell-grid';
import { rowGains } from './exposure';

/** A cell is still once nothing in or beside it has moved for this long: one frame at 30 a second. */
const SETTLE_MS = 20;
/**
 * A slow slide shows too little from one frame to the next. So for this long after a change in plain view, cells are
 * also compared with how they were then, and one that has changed again must stay still for as long.
 */
const CREEP_MS = 300;
/** A change must also exceed this many times the sensor's noise. */
const NOISE_FACTOR = 5;
/** Changed pixels that make a changed cell. */
const CHANGED_PIXELS = 2;
/** Most of a cell's pixels. */
const SOLID = 0.6 * CELL * CELL;
/** From this level up, a pixel may be brighter than it reads. */
const CLIPPED = 235;
const EXPOSURE_SAMPLES = 600;
/** The correlation from which a cell's pattern is the one that was there. */
const SAME_PATTERN = 0.8;

/** Compares thumbnails over time, with exposure cancelled, to tell which cells move and which have changed. */
export class ChangeMap {
  /** When each cell first changed since it was last judged; Infinity if it has not. */
  readonly touchedMs: Float64Array;
  /** Cells whose picture cannot be trusted. They count as unchanged, and keep their last good view. */
  blind?: Cells;
  /** Changed pixels in each cell, since it was last judged. */
  private counts: Cells;
  /** All at the first frame's exposure: the newest frame, the one before, and each cell as it was last judged. */
  private now: Float32Array;
  private before: Float32Array;
  private readonly clear: Float32Array;
  private readonly movedAtMs: Float64Array;
  /** The cells that are watched for a slow slide: until when, and how they looked. */
  private readonly creeping = new Map<number, number>();
  private readonly crept: Float32Array;
  private readonly sampleCells: number[];
  private samples: number[] = [];
  private floor = LEAST_CHANGE;
  private timeMs = 0;

  constructor(
    private readonly grid: CellGrid,
    first: Uint8Array,
  ) {
    const copy = (): Float32Array => Float32Array.from(first);
    [this.now, this.before, this.clear, this.crept] = [copy(), copy(), copy(), copy()];
    this.counts = grid.blank();
    this.touchedMs = new Float64Array(grid.all.length).fill(Infinity);
    this.movedAtMs = new Float64Array(grid.all.length).fill(-Infinity);
    const onTable = grid.all.filter((cell) => grid.onTable[cell]);
    const every = Math.ceil(onTable.length / EXPOSURE_SAMPLES);
    this.sampleCells = onTable.filter((_, i) => i % every === 0);
  }

  /** `ignored` flags thumbnail pixels whose changes are our own projector's doing. */
  update(grey: Uint8Array, timeMs: number, ignored?: Uint8Array): void {
    const { grid, blind } = this;
    const { width } = grid;
    this.timeMs = timeMs;
    this.samples = this.sampleCells
      .filter((cell) => !blind?.[cell])
      .map((cell) => grid.row(cell) * CELL * width + grid.column(cell) * CELL);
    const gain = this.overSamples((pixel) => (this.clear[pixel]! + 1) / (grey[pixel]! + 1));
    [this.now, this.before] = [this.before, this.now];
    const { now, before, clear } = this;
    rowGains(grid, grey, [clear, before], gain).forEach((rowGain, row) => {
      for (let pixel = row * width, end = pixel + width; pixel < end; pixel++) {
        const level = grey[pixel]! * rowGain;
        now[pixel] = grey[pixel]! < CLIPPED ? level : Math.max(level, clear[pixel]!);
      }
    });
    if (ignored) {
      for (let pixel = 0; pixel < now.length; pixel++) {
        if (ignored[pixel]) before[pixel] = this.crept[pixel] = clear[pixel] = now[pixel]!;
      }
    }
    // Most of a table is as it was, so the usual difference is noise. Two neighbours' differences cancel a shadow's.
    const grainSince = (then: Float32Array): number =>
      this.overSamples((pixel) => Math.abs(now[pixel]! - then[pixel]! - now[pixel + 2]! + then[pixel + 2]!) || 0);
    const noise = Math.max(grainSince(before), grainSince(clear)) / Math.SQRT2;
    this.floor = LEAST_CHANGE * Math.max(1, gain / 2) + NOISE_FACTOR * noise;

    const moving = this.countChanges(before);
    for (let cell = 0; cell < moving.length; cell++) {
      if (moving[cell]! >= CHANGED_PIXELS) this.noteMove(cell, timeMs);
    }
    this.watchCreeping();
    this.counts = this.countChanges(clear);
    for (let cell = 0; cell < moving.length; cell++) {
      if (this.isChanged(cell) || blind?.[cell]) this.touchedMs[cell] = Math.min(this.touchedMs[cell]!, timeMs);
    }
  }

  /** How long nothing in or beside a cell has moved. */
  stillMs(cell: number): number {
    return this.timeMs - this.movedAtMs[cell]!;
  }

  isStill(cell: number): boolean {
    return this.stillMs(cell) >= SETTLE_MS;
  }

  isChanged(cell: number): boolean {
    return this.counts[cell]! >= CHANGED_PIXELS;
  }

  /** The cells that have changed nearly throughout, and are not only shaded. */
  solid(): Cells {
    return this.grid.flag((cell) => this.counts[cell]! >= SOLID && !this.hasSamePattern(cell));
  }

  /** What an arm changes is no slide, and need not be waited out. */
  stopWatching(cells: Cells): void {
    for (const cell of this.creeping.keys()) {
      if (!cells[cell]) continue;
      this.creeping.delete(cell);
      this.movedAtMs[cell] = Math.min(this.movedAtMs[cell]!, this.timeMs);
    }
  }

  /** For cells whose last movement is known to have been an arm's going. */
  markStill(cells: Cells): void {
    for (const cell of this.grid.all) {
      if (cells[cell]) this.movedAtMs[cell] = Math.min(this.movedAtMs[cell]!, this.timeMs - 2 * SETTLE_MS);
    }
  }

  markJudged(cell: number): void {
    if (this.isChanged(cell) && this.grid.onTable[cell]) this.expectCreep(cell);
    [this.counts[cell], this.touchedMs[cell]] = [0, Infinity];
    this.grid.forPixels(cell, (pixel) => (this.clear[pixel] = this.now[pixel]!));
  }

  /** The pattern in and around a cell shows through a shadow, but not through a sleeve. */
  private hasSamePattern(cell: number): boolean {
    const { grid, now, clear } = this;
    let [both, inNow, inClear] = [0, 0, 0];
    grid.forPixels(cell, (pixel) => {
      for (const step of [1, -1, grid.width, -grid.width]) {
        const a = (now[pixel + step] ?? now[pixel]!) - now[pixel]!;
        const b = (clear[pixel + step] ?? clear[pixel]!) - clear[pixel]!;
        both += a * b;
        inNow += a * a;
        inClear += b * b;
      }
    });
    return both > SAME_PATTERN * Math.sqrt(inNow * inClear);
  }

  private noteMove(cell: number, timeMs: number): void {
    for (const near of this.grid.around(cell)) this.movedAtMs[near] = Math.max(this.movedAtMs[near]!, timeMs);
  }

  private expectCreep(cell: number): void {
    const { grid, crept, now, creeping } = this;
    for (const near of grid.around(cell)) {
      if (near === cell || !creeping.has(near)) grid.forPixels(near, (pixel) => (crept[pixel] = now[pixel]!));
      creeping.set(near, this.timeMs + CREEP_MS);
    }
  }

  private watchCreeping(): void {
    for (const [cell, untilMs] of [...this.creeping]) {
      let count = 0;
      this.grid.forPixels(cell, (pixel) => (count += Number(this.differs(this.now[pixel]!, this.crept[pixel]!))));
      if (untilMs < this.timeMs || this.blind?.[cell]) this.creeping.delete(cell);
      else if (count >= CHANGED_PIXELS) {
        this.noteMove(cell, this.timeMs + CREEP_MS);
        this.expectCreep(cell);
      }
    }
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
    const { blind } = this;
    return blind ? counts.map((count, cell) => (blind[cell] ? 0 : count)) : counts;
  }
}
