import { boundsContain, growBounds, tableBounds } from '../../geometry/bounds';
import { polygonContains } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { apparentCenter, CLEARLY_SEEN } from '../../tracking/observation';
import type { HandStop } from '../../tracking/trail';
import type { Found } from '../episodes/finder';
import { CELL, type CellGrid, type Cells } from './cell-grid';
import type { ChangeMap } from './change-map';

/** An arm comes from at least this far beyond the table, in inches, and hides at least this much of it. */
const REACH_FROM = 2;
const LEAST_AREA = 4;
/** In cells. */
const FRINGE = 2;
/**
 * What reaches in and then lies still is shown to the detector. With no hand in it, it is let go: at once if models show
 * in it, as in a shadow or a unit at the table's edge, and otherwise when it has lain as long as a book would.
 */
const RESTING_MS = { asked: 400, letGo: 8000 };
const SHOWING_THROUGH = 2;
const MOSTLY = 0.8;
/** A hand that keeps within this many inches for this long has stopped. */
const STOP = { inches: 0.6, ms: 90, keptMs: 60_000 };

/** One that keeps within this many inches for this long, on an arm that has lain still for a part of that, is resting. */
const REST = { inches: 1.5, ms: 1000, stillMs: 400 };

interface Arm {
  /** Nearest to where it comes in first. */
  readonly cells: readonly number[];
  /** How long most of it has lain still. */
  readonly restedMs: number;
}

/** Follows whatever reaches in from beyond the table, whatever the sleeve, and notes where its tip stops. */
export class Arms {
  hidden: Cells;
  stops: HandStop[] = [];
  /** Where the fingertips are of each hand that has just come to rest. */
  newRests: Point[] = [];
  private readonly outside: Cells;
  private arms: Arm[] = [];
  /** The detector's word on the arms that lie still. */
  private hands?: Cells;
  private models: number[] = [];
  private tips: HandStop[] = [];
  private lingering: { readonly place: Point; readonly timeMs: number; isTold?: boolean }[] = [];

  constructor(private readonly grid: CellGrid) {
    const near = growBounds(tableBounds(grid.camera.table), REACH_FROM);
    // The last row and column may hold only a sliver of the picture.
    const [right, bottom] = [Math.floor(grid.width / CELL) - 1, Math.floor(grid.height / CELL) - 1];
    const isBorder = (cell: number): boolean =>
      grid.column(cell) === 0 || grid.row(cell) === 0 || grid.column(cell) >= right || grid.row(cell) >= bottom;
    this.outside = grid.flag((cell) => isBorder(cell) || !boundsContain(near, grid.center(cell)));
    this.hidden = grid.blank();
  }

  /** The cells to ask the detector about, if it is time to. */
  get resting(): number[] {
    return this.hands ? [] : this.arms.flatMap(({ cells, restedMs }) => (restedMs >= RESTING_MS.asked ? cells : []));
  }

  update(changes: ChangeMap, timeMs: number): void {
    const { grid } = this;
    this.arms = grid.patches(changes.solid()).flatMap((patch) => {
      const onTable = patch.filter((cell) => grid.onTable[cell]);
      if (onTable.length * grid.cellArea < LEAST_AREA || !patch.some((cell) => this.outside[cell])) return [];
      const rests = onTable.map((cell) => changes.stillMs(cell)).sort((a, b) => b - a);
      return { cells: this.inwards(patch), restedMs: rests[Math.floor(MOSTLY * rests.length)]! };
    });
    if (this.arms.every(({ restedMs }) => restedMs < RESTING_MS.asked)) [this.hands, this.models] = [undefined, []];
    this.noteStops(timeMs);
    this.cover(changes);
    this.noteRests(timeMs);
  }

  hear({ hands, models }: Found, changes: ChangeMap): void {
    const { grid } = this;
    this.hands = grid.flag((cell) => hands.some((hand) => polygonContains(hand, grid.center(cell))));
    const plain = models.filter(({ confidence }) => confidence >= CLEARLY_SEEN);
    this.models = plain.map((model) => grid.cellAt(apparentCenter(grid.camera, model)));
    this.cover(changes);
  }

  private cover(changes: ChangeMap): void {
    const { grid, hands } = this;
    this.hidden = hands?.slice() ?? grid.blank();
    for (const { cells, restedMs } of this.arms) {
      const isHandless = hands && restedMs >= RESTING_MS.asked && !cells.some((cell) => hands[cell]);
      const showing = this.models.filter((cell) => grid.around(cell).filter((near) => cells.includes(near)).length > 4);
      if (isHandless && (restedMs >= RESTING_MS.letGo || showing.length >= SHOWING_THROUGH)) continue;
      // Where a sleeve is as light as the table it hardly shows, so the changes all round a solid one go with it.
      let reached = cells;
      for (let step = 0; step < FRINGE; step++) reached = [...new Set(reached.flatMap((cell) => grid.around(cell)))];
      for (const cell of reached) if (changes.isChanged(cell)) this.hidden[cell] = 1;
    }
  }

  private inwards(patch: readonly number[]): number[] {
    const left = new Set(patch);
    const ordered = patch.filter((cell) => this.outside[cell] && left.delete(cell));
    for (const cell of ordered) for (const near of this.grid.around(cell)) if (left.delete(near)) ordered.push(near);
    return ordered;
  }

  private noteRests(timeMs: number): void {
    const { grid } = this;
    this.newRests = [];
    this.lingering = this.arms.map(({ cells, restedMs }) => {
      const place = grid.center(cells.at(-1)!);
      const tip = this.lingering.find((one) => apart(one.place, place) < REST.inches) ?? { place, timeMs };
      // What has been let go is no arm.
      if (!tip.isTold && timeMs - tip.timeMs >= REST.ms && restedMs >= REST.stillMs && this.hidden[cells.at(-1)!]) {
        tip.isTold = true;
        this.newRests.push(place);
      }
      return tip;
    });
  }

  private noteStops(timeMs: number): void {
    const isNear = (a: HandStop, b: HandStop): boolean => apart(a.place, b.place) < STOP.inches;
    this.tips = this.arms.map(({ cells }) => {
      const tip = { place: this.grid.center(cells.at(-1)!), timeMs };
      return this.tips.find((earlier) => isNear(earlier, tip)) ?? tip;
    });
    const stopped = this.tips.filter((tip) => timeMs - tip.timeMs >= STOP.ms && !this.stops.includes(tip));
    if (stopped.length > 0)
      this.stops = [...this.stops.filter((stop) => timeMs - stop.timeMs < STOP.keptMs), ...stopped];
  }
}
