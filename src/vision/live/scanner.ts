import { isDeepStrictEqual } from 'node:util';
import { boundsOverlap, growBounds, type Bounds } from '../../geometry/bounds';
import type { WatchEvent } from '../../protocol/vision';
import { apparentCenter } from '../../tracking/observation';
import type { Tracker } from '../../tracking/tracker';
import type { Knowledge } from '../episodes/finder';
import type { Follower, Outcome } from '../episodes/follower';
import type { Sight } from '../episodes/sight';
import { mergeRegions, tilesOf } from '../episodes/regions';
import { boundsRound } from '../episodes/stencils';
import { Arms } from './arms';
import type { CellGrid, Cells } from './cell-grid';
import { ChangeMap } from './change-map';
import type { Frame } from '../frame';
import type { OwnLight } from './projected-light';
import { masksOver } from './thumbnail-places';

/** A change this many inches from a hand or from movement may be a part of that, so it must first lie still this long. */
const NEAR_HAND = { inches: 2, ms: 700 };
/** What lies still beside the table for this long, such as a player, is no arm on its way in. */
const BYSTANDER_MS = 1500;
/** A first answer is left the processor for this long, to reach the screens. */
const AFTER_ANSWER_MS = 200;
const SECOND_LOOK_MS = 450;
const TERRAIN_SURVEY_MS = 1500;
/** One tile is compared in colour this often, for a change that the grey thumbnails do not show. */
const SWEEP_MS = 1000;
/** One change is mostly followed by another, which a sweep would keep waiting. */
const CALM_MS = 3000;

/** What is known of the table and of the picture's quality. */
export interface Conditions extends OwnLight {
  readonly knowledge: Knowledge;
  /** Cells in which nothing can be trusted. */
  readonly blind?: Cells;
  /** The picture is usable, but softer or differently lit than it has been, so the detector errs more. */
  readonly impaired: boolean;
}

interface Task {
  readonly dueMs: number;
  readonly kind: 'second look' | 'terrain' | 'remeasure';
  run(sight: Sight): Promise<WatchEvent[]>;
}

/** For one run of frames: watches the thumbnails for hands and changes, and decides when each part is judged. */
export class Scanner {
  private changes?: ChangeMap;
  private readonly arms: Arms;
  private readonly tiles: Bounds[];
  private tasks: Task[] = [];
  /** The cells of the table that a hand, movement or a flaw hides. */
  private cover: Cells;
  /** What was judged with a hand over the table, and is judged again when that has gone. */
  private nearHand: Bounds[] = [];
  private isBusy = false;
  /** Undefined after a change, when the trails must be followed again. */
  private tracedStops?: Sight['stops'];
  /** The time of the first frame after the last answer. */
  private answeredMs?: number;
  private sweeps = 0;
  private lastSweepMs = 0;
  private lastChangeMs = -Infinity;

  constructor(
    private readonly grid: CellGrid,
    private readonly follower: Follower,
    private readonly tracker: Tracker,
  ) {
    this.arms = new Arms(grid);
    this.tiles = tilesOf(grid.camera.table);
    this.cover = grid.blank();
  }

  /** True when no hand is over the table and nothing is waiting to be judged. */
  get idle(): boolean {
    return this.changes !== undefined && this.tasks.length === 0 && !this.isBusy;
  }

  isCalm(timeMs: number): boolean {
    return this.idle && timeMs - this.lastChangeMs >= CALM_MS;
  }

  async scan(frame: Frame, conditions: Conditions): Promise<WatchEvent[]> {
    const { grid, follower, tracker, arms } = this;
    const { timeMs, thumbnail } = frame;
    const isFirst = !this.changes;
    const changes = (this.changes ??= new ChangeMap(grid, thumbnail.data));
    this.know(conditions.knowledge, isFirst ? undefined : timeMs);
    changes.blind = conditions.blind;
    changes.update(thumbnail.data, timeMs, conditions.switching);
    const underArms = arms.hidden;
    arms.update(changes, timeMs);
    if (underArms.includes(1) && !arms.hidden.includes(1)) changes.markStill(grid.grown(underArms));
    const resting = arms.resting.filter((cell) => grid.onTable[cell]);
    if (resting.length > 0) arms.hear(await follower.finder.everything(frame, [grid.bounds(resting)], true), changes);
    if (arms.hidden.includes(1)) changes.stopWatching(grid.grown(grid.grown(arms.hidden)));
    const isMoving = (cell: number): boolean => changes.isChanged(cell) && !changes.isStill(cell);
    const busy = grid.flag((cell) => grid.onTable[cell] && (arms.hidden[cell] || isMoving(cell)));
    this.cover = grid.flag((cell) => busy[cell] || conditions.blind?.[cell]);

    const sight = this.sightOf(frame, changes, busy, conditions);
    const news = isFirst ? await this.lookAfresh(sight) : await this.work(sight, changes, busy, conditions.impaired);
    const isUnjudged = (cell: number): boolean => Boolean(this.cover[cell]) || changes.isChanged(cell);
    this.isBusy = grid.all.some((cell) => grid.onTable[cell] && isUnjudged(cell));
    if (this.isBusy) this.lastChangeMs = timeMs;
    tracker.tick(
      timeMs,
      ({ shown, hiddenSinceMs }) => {
        const cell = grid.cellAt(apparentCenter(grid.camera, shown));
        // What a hand uncovers is reported with the answer, a frame later, which spares the screens a drawing.
        return isUnjudged(cell) || (hiddenSinceMs !== undefined && cell >= 0 && !changes.isStill(cell));
      },
      grid.all.some((cell) => busy[cell] || (grid.onTable[cell] && changes.isChanged(cell))),
    );
    follower.adoptPointedOut(timeMs);
    return [...news, ...arms.newRests.map((place) => ({ type: 'rest', place }) as const)];
  }

  /** Other base sizes or terrain heights change what the models that stand still are measured as. */
  private know(knowledge: Knowledge, dueMs: number | undefined): void {
    const { follower, tracker } = this;
    const { sizes, terrain } = follower.finder.knowledge;
    follower.finder.knowledge = knowledge;
    if (dueMs === undefined || isDeepStrictEqual([sizes, terrain], [knowledge.sizes, knowledge.terrain])) return;
    const remeasure = (tile: Bounds): Task => ({
      dueMs: dueMs + SECOND_LOOK_MS,
      kind: 'remeasure',
      run: async (sight) => {
        const stands = tracker.stands().filter(({ shown }) => boundsOverlap(boundsRound(shown.footprint), tile));
        await follower.lookAgain(sight, stands, { remeasure: true });
        return [];
      },
    });
    this.tasks = [...this.tasks.filter(({ kind }) => kind !== 'remeasure'), ...this.tiles.map(remeasure)];
  }

  private sightOf(frame: Frame, changes: ChangeMap, busy: Cells, { lit, switching }: Conditions): Sight {
    const { grid, cover } = this;
    let flags: { hidden: Cells; lit?: Uint8Array } | undefined;
    const litOrSwitching = (): Uint8Array | undefined => {
      const pixels = switching ? lit().map((isLit, pixel) => isLit | switching[pixel]!) : lit();
      return pixels.includes(1) ? pixels : undefined;
    };
    return {
      frame,
      stops: this.arms.stops,
      isAnyMoving: grid.all.some((cell) => busy[cell] && !changes.isStill(cell)),
      isHidden: (place) => Boolean(cover[grid.cellAt(place)]),
      masks: (picture) => {
        flags ??= { hidden: grid.grown(cover), lit: litOrSwitching() };
        return masksOver(picture, grid, flags.hidden, flags.lit);
      },
      touchedMs: (place) => {
        const cell = grid.cellAt(place);
        const earliest = Math.min(...(cell < 0 ? [] : grid.around(cell)).map((near) => changes.touchedMs[near]!));
        return Number.isFinite(earliest) ? earliest : undefined;
      },
    };
  }

  private async lookAfresh(sight: Sight): Promise<WatchEvent[]> {
    const outcome = await this.follower.lookAfresh(sight);
    this.lastChangeMs = sight.frame.timeMs;
    const news = this.followUp({ ...outcome, terrainChanged: false }, sight.frame.timeMs);
    return [{ type: 'terrain', terrain: this.follower.finder.terrain }, ...news];
  }

  /** What plainly changed comes first; what was only touched comes next, and all else waits for a still table. */
  private async work(sight: Sight, changes: ChangeMap, busy: Cells, impaired: boolean): Promise<WatchEvent[]> {
    const { grid, cover, follower } = this;
    const { timeMs } = sight.frame;
    const isClear = (cell: number): boolean => !cover[cell] && changes.isStill(cell);
    const hands = grid.all
      .filter((cell) => busy[cell])
      .map((cell) => growBounds(grid.bounds([cell]), NEAR_HAND.inches));
    const settled = (test: (cell: number) => unknown): number[][] =>
      grid.patches(grid.flag((cell) => grid.onTable[cell] && isClear(cell) && test(cell))).filter((patch) => {
        const bounds = grid.bounds(patch);
        return (
          patch.every((cell) => changes.stillMs(cell) >= NEAR_HAND.ms) ||
          !hands.some((hand) => boundsOverlap(hand, bounds))
        );
      });
    for (const cell of grid.all) {
      const isBeside = !grid.onTable[cell] && changes.isChanged(cell) && hands.length === 0;
      if (isBeside && changes.stillMs(cell) >= BYSTANDER_MS) changes.markJudged(cell);
    }
    const changed = settled((cell) => changes.isChanged(cell));
    const { isAnyMoving } = sight;
    if (changed.length > 0) this.answeredMs = undefined;
    else if (timeMs - (this.answeredMs ??= timeMs) < AFTER_ANSWER_MS) return [];
    const isTouched = (cell: number): boolean =>
      changes.touchedMs[cell]! < Infinity && (!isAnyMoving || changes.stillMs(cell) >= NEAR_HAND.ms);
    const patches = changed.length > 0 ? changed : settled(isTouched);
    const regions = patches.map((patch) => grid.bounds(patch));
    if (hands.length > 0) this.nearHand = mergeRegions([...this.nearHand, ...regions]);
    else if (changed.length === 0) regions.push(...this.nearHand.splice(0));
    if (regions.length > 0) {
      const outcome = await follower.judge(sight, regions);
      for (const cell of patches.flat()) changes.markJudged(cell);
      return this.followUp(outcome, timeMs);
    }
    if (isAnyMoving) return [];
    if (hands.length === 0 && sight.stops !== this.tracedStops) {
      this.tracedStops = sight.stops;
      follower.trace(sight);
    }
    const due = this.tasks.findIndex(({ dueMs }) => dueMs <= timeMs);
    if (due >= 0) return this.tasks.splice(due, 1)[0]!.run(sight);
    if (impaired || !this.isCalm(timeMs) || timeMs - this.lastSweepMs < SWEEP_MS) return [];
    this.lastSweepMs = timeMs;
    return this.followUp(await follower.judge(sight, [this.tiles[this.sweeps++ % this.tiles.length]!]), timeMs);
  }

  private followUp(
    { changed, landed, faint = [], unexplained, terrainChanged }: Outcome,
    timeMs: number,
  ): WatchEvent[] {
    const { follower, tasks } = this;
    if (landed.length + faint.length > 0) {
      const run = (sight: Sight): Promise<WatchEvent[]> => follower.lookAgain(sight, landed, { faint }).then(() => []);
      tasks.push({ dueMs: timeMs + SECOND_LOOK_MS, kind: 'second look', run });
    }
    if (unexplained) {
      const run = async (sight: Sight): Promise<WatchEvent[]> => {
        follower.conclude(sight, (await follower.finder.everything(sight.frame, unexplained)).models);
        return [];
      };
      tasks.push({ dueMs: timeMs + SECOND_LOOK_MS, kind: 'second look', run });
    }
    if (terrainChanged && !tasks.some(({ kind }) => kind === 'terrain')) {
      const run = async (sight: Sight): Promise<WatchEvent[]> => {
        if (!follower.mayHaveOtherTerrain(timeMs)) return [];
        await follower.surveyTerrain(sight);
        this.tracedStops = undefined;
        return [{ type: 'terrain', terrain: follower.finder.terrain }];
      };
      tasks.push({ dueMs: timeMs + TERRAIN_SURVEY_MS, kind: 'terrain', run });
    }
    if (changed) [this.lastChangeMs, this.tracedStops] = [timeMs, undefined];
    return changed ? [{ type: 'changed' }] : [];
  }
}
