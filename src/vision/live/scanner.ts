import { boundsOf, growBounds, tableBounds, type Bounds } from '../../geometry/bounds';
import type { Polygon } from '../../geometry/polygon';
import type { Terrain } from '../../geometry/terrain';
import { apparentCenter, CLEARLY_SEEN, FAINT, type Observation, type Sighting } from '../../tracking/observation';
import type { Detector, Search } from '../detector/types';
import { findArms } from './arms';
import type { CellGrid, Cells } from './cell-grid';
import { ChangeMap, SOLID } from './change-map';
import { sampleLooks } from './colours';
import type { Frame } from './frame';
import { LEAN, RecentModels } from './recent-models';
import { mergeRegions, tilesOf } from './regions';

/** When this share of the table changes at once, it is the light: start afresh. */
const NEW_SCENE = 0.45;
/** Second looks refine new places, and confirm that what a fresh look missed is really gone. */
const SECOND_LOOK_MS = 450;
const SURVEY_REPEATS = 2;
/** One tile is searched again this often, which averages places and heals anything that was overlooked. */
const SWEEP_MS = 1000;
const COVER_REPORT_MS = 200;
/** Square inches of solid change that no model explains, from which it may be a hull, terrain or an arm. */
const HULL_SIZED = 1.5;
const TERRAIN_SIZED = 6;
const ARM_SIZED = 40;
const TERRAIN_SURVEY_MS = 1500;

export interface Scan {
  readonly observation: Observation;
  /** Present when terrain was searched for. */
  readonly terrain?: Terrain[];
}

/** What the players know about the table, beyond the picture. */
export type Knowledge = Pick<Search, 'learned' | 'sizes'> & { readonly terrain?: readonly Terrain[] };

interface Task {
  readonly dueMs: number;
  readonly regions: readonly Bounds[];
  readonly findTerrain?: boolean;
}

/** For one position of the camera: decides which parts of each frame the detector must search, and runs it. */
export class Scanner {
  private changes?: ChangeMap;
  private terrain: Terrain[] = [];
  private tasks: Task[] = [];
  private readonly recent: RecentModels;
  private readonly whole: Bounds;
  private readonly tiles: Bounds[];
  private sweeps = 0;
  private lastSearchMs = 0;
  private reported = { timeMs: 0, cover: Buffer.alloc(0) };

  constructor(
    private readonly grid: CellGrid,
    private readonly detector: Detector,
  ) {
    this.whole = growBounds(tableBounds(grid.camera.table), 0.5);
    this.recent = new RecentModels(grid.camera);
    this.tiles = tilesOf(grid.camera.table);
  }

  /** True when no hand is over the table and nothing is waiting to be searched. */
  get idle(): boolean {
    return this.changes !== undefined && this.tasks.length === 0 && !this.reported.cover.includes(1);
  }

  /** Undefined when there is nothing to report. `ignored` flags thumbnail pixels that our projector is changing. */
  async scan(frame: Frame, knowledge: Knowledge, ignored?: Uint8Array): Promise<Scan | undefined> {
    const { grid, changes } = this;
    const { timeMs } = frame;
    if (!changes) return this.survey(frame, knowledge);
    changes.update(frame.thumbnail.data, timeMs, ignored);

    const patches = grid.patches(changes.ready());
    const ready = patches.flat();
    if (ready.length * grid.cellArea > NEW_SCENE * grid.camera.table.width * grid.camera.table.depth) {
      return this.survey(frame, knowledge);
    }
    if (ready.length > 0) {
      // Where a hand has left and all is as it was before, there is nothing to search.
      const sinceClear = changes.sinceClearView();
      const fresh = grid.flag((cell) => sinceClear[cell]! >= 2 && changes.isChanged(cell) && changes.isStill(cell));
      const regions = grid
        .patches(grid.flag((cell) => fresh[cell] && grid.onTable[cell]))
        .map((patch) => growBounds(grid.bounds(patch), LEAN));
      return this.search(frame, changes, knowledge, { dueMs: timeMs, regions }, ready);
    }

    const cover = this.cover(changes);
    const moving = cover.some((covered, cell) => covered && !changes.hidden[cell]);
    const task = moving ? undefined : this.nextTask(timeMs);
    if (task) return this.search(frame, changes, knowledge, task, []);
    if (timeMs - this.reported.timeMs < COVER_REPORT_MS || this.reported.cover.equals(cover)) return undefined;
    return { observation: this.report(timeMs, cover, { regions: [], sightings: [], changed: [] }) };
  }

  private nextTask(timeMs: number): Task | undefined {
    const due = this.tasks.findIndex(({ dueMs }) => dueMs <= timeMs);
    if (due >= 0) return this.tasks.splice(due, 1)[0];
    if (timeMs - this.lastSearchMs < SWEEP_MS) return undefined;
    return { dueMs: timeMs, regions: [this.tiles[this.sweeps++ % this.tiles.length]!] };
  }

  private cover(changes: ChangeMap): Cells {
    const { grid } = this;
    return grid.flag(
      (cell) => grid.onTable[cell] && (changes.hidden[cell] || (changes.isChanged(cell) && !changes.isStill(cell))),
    );
  }

  private report(timeMs: number, cover: Cells, found: Omit<Observation, 'timeMs' | 'cover' | 'survey'>): Observation {
    this.reported = { timeMs, cover: Buffer.from(cover) };
    return { timeMs, survey: false, cover: this.grid.polygons(cover), ...found };
  }

  private cellOf(sighting: Sighting): number {
    return this.grid.cellAt(apparentCenter(this.grid.camera, sighting));
  }

  private async detect(
    frame: Frame,
    brightness: number,
    knowledge: Knowledge,
    { regions, findTerrain, basesOnly }: Omit<Task, 'dueMs'> & Pick<Search, 'basesOnly'>,
  ): Promise<{ sightings: Sighting[]; hands: Polygon[]; basesOnly?: boolean }> {
    const { camera } = this.grid;
    const sightings: Sighting[] = [];
    const hands: Polygon[] = [];
    // Terrain that the players have accepted has the true heights, so it goes first.
    const terrain = findTerrain ? undefined : [...(knowledge.terrain ?? []), ...this.terrain];
    for (const region of regions) {
      const rect = this.detector.pixelsFor(camera, region, { terrain, basesOnly });
      const crop = await frame.crop(rect);
      const found = await this.detector.find(crop, {
        ...knowledge,
        camera,
        region,
        terrain,
        basesOnly,
        minConfidence: FAINT,
      });
      sightings.push(
        ...found.models.map((model) => ({ ...model, looks: sampleLooks(crop, camera, model, brightness) })),
      );
      hands.push(...found.hands);
      if (findTerrain) this.terrain = found.terrain;
    }
    if (regions.length > 0) this.lastSearchMs = frame.timeMs;
    return { sightings, hands, basesOnly };
  }

  /** A fresh look at the whole table. */
  private async survey(frame: Frame, knowledge: Knowledge): Promise<Scan> {
    const { grid } = this;
    const { timeMs } = frame;
    const regions = [this.whole];
    const changes = new ChangeMap(grid, frame.thumbnail.data);
    const { sightings, hands } = await this.detect(frame, changes.brightness, knowledge, {
      regions,
      findTerrain: true,
    });
    changes.hidden.set(
      findArms(
        grid,
        grid.flag(() => true),
        hands,
        grid.blank(),
      ),
    );
    this.changes = changes;
    this.recent.replace(regions, sightings);
    this.tasks = Array.from({ length: SURVEY_REPEATS }, (_, i) => ({
      dueMs: timeMs + (i + 1) * SECOND_LOOK_MS,
      regions,
    }));
    const observation = this.report(timeMs, this.cover(changes), { regions, sightings, changed: [] });
    return { observation: { ...observation, survey: true }, terrain: this.terrain };
  }

  /** Searches a task's regions; `ready` lists the changed cells that this settles. */
  private async search(
    frame: Frame,
    changes: ChangeMap,
    knowledge: Knowledge,
    task: Task,
    ready: number[],
  ): Promise<Scan> {
    const { grid } = this;
    const regions = mergeRegions(task.regions);
    const sinceClear = changes.sinceClearView();
    const unexplainedArea = (cells: number[], sightings: Sighting[]): number => {
      const solid = cells.filter((cell) => sinceClear[cell]! >= SOLID).map(grid.center);
      return this.recent.unexplained(solid, sightings).length * grid.cellArea;
    };
    // Hulls and hands take a far wider view, so they are searched for only where one was or may be.
    const basesOnly = !task.findTerrain && !this.recent.hasHullNear(regions);
    const detect = (only: boolean): ReturnType<Scanner['detect']> =>
      this.detect(frame, changes.brightness, knowledge, { ...task, regions, basesOnly: only });
    let found = await detect(basesOnly && unexplainedArea(ready, []) < ARM_SIZED);
    if (found.basesOnly && unexplainedArea(ready, found.sightings) > HULL_SIZED) found = await detect(false);

    const plain = found.sightings.filter(({ confidence }) => confidence >= CLEARLY_SEEN);
    const plainCells = new Set(plain.map((sighting) => this.cellOf(sighting)));
    const arms =
      ready.length > 0
        ? findArms(
            grid,
            sinceClear,
            found.hands,
            grid.flag((cell) => plainCells.has(cell)),
          )
        : [];
    const inView = ready.filter((cell) => !arms[cell]);
    const changed = changes.changedSpots(inView);
    for (const cell of ready) changes.markExamined(cell, Boolean(arms[cell]));

    const cover = this.cover(changes);
    const sightings = found.sightings.filter((sighting) => !cover[this.cellOf(sighting)]);
    this.planSecondLook(frame.timeMs, sightings, new Set(inView.filter((cell) => sinceClear[cell])));
    if (unexplainedArea(inView, sightings) > TERRAIN_SIZED && !this.tasks.some(({ findTerrain }) => findTerrain)) {
      this.tasks.push({ dueMs: frame.timeMs + TERRAIN_SURVEY_MS, regions: [this.whole], findTerrain: true });
    }
    this.recent.replace(regions, sightings);
    const observation = this.report(frame.timeMs, cover, { regions, sightings, changed });
    return { observation, terrain: task.findTerrain ? this.terrain : undefined };
  }

  private planSecondLook(timeMs: number, sightings: readonly Sighting[], changed: ReadonlySet<number>): void {
    const regions = sightings
      .filter((sighting) => changed.has(this.cellOf(sighting)))
      .map((sighting) => growBounds(boundsOf([apparentCenter(this.grid.camera, sighting)]), 0.5));
    if (regions.length > 0) this.tasks.push({ dueMs: timeMs + SECOND_LOOK_MS, regions });
  }
}
