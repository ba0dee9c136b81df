import { clipBounds, type Bounds } from '../../geometry/bounds';
import type { Footprint } from '../../geometry/footprint';
import type { Camera } from '../../optics/camera';
import type { Looks } from '../../tracking/looks';
import type { Detection, Sighting } from '../../tracking/observation';
import { Planes } from '../detector/planes';
import { median } from '../../geometry/median';
import { Colours } from './colours';
import { difference } from './difference';
import { relight } from './light';
import { cellsUnder, forSilhouette, meanOver } from './stencils';

/** Inches round a model in which the ground may be hidden: by its weapons, its shadow, or an error in its place. */
const HIDDEN_ROUND = 0.3;
/** What has lain this long with no model on it, such as a piece of terrain, has become ground. */
const BECOMES_GROUND_MS = 10_000;
const GROUND_SAMPLES = 1500;
export const CHANGED = 0.5;

/** A part of the table as it is now and as it last was, in the same light. */
export interface Comparison {
  readonly now: Planes;
  readonly before: Planes;
  /** For each cell, from 0 to 1. */
  readonly change: Float32Array;
  readonly noise: number;
}

/** Makes the flagged cells count as unchanged. */
export function disregard({ now, before, change }: Comparison, flags: Uint8Array): void {
  for (let cell = 0; cell < flags.length; cell++) {
    if (!flags[cell]) continue;
    change[cell] = 0;
    for (let at = cell; at < now.data.length; at += flags.length) now.data[at] = before.data[at]!;
  }
}

/** What each spot of the table last showed in clear view, what the ground under it is, and when it last changed. */
export class TableMemory {
  readonly colours: Colours;
  /** For each cell, from 0 to 1: how surely it shows something that stands on the ground. */
  readonly foreign: Float32Array;
  readonly changedMs: Float64Array;
  /** The ground as it was first seen, and as it was before the last change. NaN where it has never been seen. */
  private readonly grounds: readonly [first: Planes, latest: Planes];
  private gains: readonly number[] = [1, 1, 1];

  constructor(
    readonly camera: Camera,
    /** Always in the light of the first look. */
    readonly clear: Planes,
    onTable: readonly number[],
  ) {
    const size = clear.columns * clear.rows;
    this.colours = new Colours(median(onTable.map((cell) => clear.plane(1)[cell]!)));
    this.grounds = [clear.cut(clear.bounds), clear.cut(clear.bounds)];
    this.foreign = new Float32Array(size);
    this.changedMs = new Float64Array(size).fill(-Infinity);
  }

  looksOf(model: Detection): Looks {
    return this.colours.ofModel(this.clear, this.camera, model, this.foreign);
  }

  /** Of a model that is taken to be there. */
  sightingOf(model: Detection): Sighting {
    return { ...model, looks: this.looksOf(model), fill: 1, spill: 0 };
  }

  /** A model has turned out to stand here, so what was taken for the ground may be that model. */
  standsOn(model: Detection): void {
    const cells: number[] = [];
    forSilhouette(this.clear, this.camera, model, HIDDEN_ROUND, (cell) => cells.push(cell));
    this.doubtGround(cells);
  }

  doubtGround(cells: readonly number[]): void {
    const size = this.foreign.length;
    for (const cell of cells) {
      if (this.changedMs[cell] === -Infinity) this.foreign[cell] = 1;
      for (const { data } of this.grounds) {
        if (data[cell] === this.clear.data[cell]) data[cell] = data[cell + size] = data[cell + 2 * size] = NaN;
      }
    }
  }

  /** The share of a footprint's cells, with a margin in inches, that have changed at or after a time. */
  shareChanged(footprint: Footprint, sinceMs: number, margin = 0): number {
    return meanOver(cellsUnder(this.clear, footprint, margin), (cell) => Number(this.changedMs[cell]! >= sinceMs));
  }

  /** A plane of zeros over a part of the table, on the memory's grid. */
  sheet(bounds: Bounds): Planes {
    const { clear } = this;
    return new Planes(clear.snapped(clipBounds(bounds, clear.bounds)), clear.cellsPerInch, 1);
  }

  /** The cell that is `cell` of a part of the table. */
  indexer(part: Planes): (cell: number) => number {
    const corner = this.clear.cellAt(part.pointAt(0, 0));
    const skipped = this.clear.columns - part.columns;
    return (cell) => corner + cell + Math.floor(cell / part.columns) * skipped;
  }

  /** Takes `now` over. Hidden cells tell nothing of the light, and those that our projector brightens count as unchanged. */
  compare(now: Planes, isHidden: Uint8Array, isLit?: Uint8Array): Comparison {
    const before = this.clear.cut(now.bounds);
    const { gains, noise } = relight(now, before, isHidden, this.gains);
    this.gains = gains;
    const size = isHidden.length;
    const comparison = { now, before, noise, change: difference(now, before, noise) };
    const isBrighter = (cell: number): boolean =>
      [0, size, 2 * size].every((plane) => now.data[cell + plane]! > 0.9 * before.data[cell + plane]!);
    if (isLit)
      disregard(
        comparison,
        isLit.map((lit, cell) => lit && Number(isBrighter(cell))),
      );
    return comparison;
  }

  /**
   * Remembers what has changed. `models` stood here before; `disturbed` are the cells of those that may have left,
   * and `palette` their colours, by which they are told from ground that has never been seen.
   */
  commit(
    { now, before, change, noise }: Comparison,
    models: readonly Detection[],
    disturbed: readonly number[],
    palette: Looks,
    timeMs: number,
  ): void {
    const { clear, foreign, changedMs, colours } = this;
    const [size, wholeSize, indexOf] = [change.length, foreign.length, this.indexer(now)];
    const copy = (from: Planes, to: Planes, cell: number): void => {
      for (let channel = 0; channel < 3; channel++)
        to.data[indexOf(cell) + channel * wholeSize] = from.data[cell + channel * size]!;
    };
    const [occupied, fresh] = [new Uint8Array(size), new Uint8Array(size)];
    for (const model of models) forSilhouette(now, this.camera, model, HIDDEN_ROUND, (cell) => (occupied[cell] = 1));
    for (const cell of disturbed) fresh[cell] = 1;
    // Next to a change, what is too faint to count is a part of it all the same.
    for (let cell = 0; cell < size; cell++) {
      if (change[cell]! > 0) for (const near of now.cellsRound(cell)) fresh[near] = 1;
    }
    const plain: number[] = [];
    for (let cell = 0, step = 1 + 2 * Math.floor(size / GROUND_SAMPLES / 2); cell < size; cell += step) {
      if (!occupied[cell] && foreign[indexOf(cell)]! < CHANGED) plain.push(cell);
    }
    const groundColours = colours.of(before, plain);
    const [first, latest] = this.grounds.map((ground) => difference(now, ground.cut(now.bounds), noise, fresh));

    for (let cell = 0; cell < size; cell++) {
      if (!fresh[cell]) continue;
      const at = indexOf(cell);
      const wasForeign = foreign[at]!;
      const wasGround = !occupied[cell] && (wasForeign < CHANGED || timeMs - changedMs[at]! > BECOMES_GROUND_MS);
      const known = [first![cell]!, latest![cell]!, wasGround ? change[cell]! : NaN].filter(Number.isFinite);
      // What is taken away may have been no ground, but something that lay on it.
      const isGuess = known.length === 0 || (Number.isNaN(first![cell]) && wasGround && wasForeign >= CHANGED);
      foreign[at] = Math.min(...known, isGuess ? colours.foreignness(now, cell, palette, groundColours) : 1);
      if (change[cell]! > 0 && wasGround) copy(before, this.grounds[1], cell);
      // A shadow that passes over an old thing makes it neither new nor gone.
      if (change[cell]! > CHANGED * Math.max(foreign[at]!, wasForeign)) changedMs[at] = timeMs;
      copy(now, clear, cell);
    }
  }
}
