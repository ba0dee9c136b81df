import { isDeepStrictEqual } from 'node:util';
import type { TrackId } from '../../game/ids';
import type { LastSeen } from '../../game/board/miniature';
import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import { rescaleSetup, SetupError, type Setup } from '../../optics/setup';
import type { Shape } from '../../overlay/shapes';
import {
  LIGHT_LAG_MS,
  type FlawedRegion,
  type TableFeatures,
  type ViewStatus,
  type WatchEvent,
} from '../../protocol/vision';
import { NO_HINTS, type TrackingHints } from '../../tracking/tracked-model';
import { Tracker } from '../../tracking/tracker';
import type { Detector } from '../detector/types';
import type { Knowledge } from '../episodes/finder';
import { Follower } from '../episodes/follower';
import { CellGrid } from './cell-grid';
import { wholeFrame, type Frame } from '../frame';
import { Gauge } from './gauge';
import { ProjectedLight, type OwnLight } from './projected-light';
import { learnFeatures, relocate } from './relocate';
import { Scanner } from './scanner';
import { Steadiness } from './steadiness';
import { TrackReporter } from './track-reporter';

/** After a bump: the wait for the camera to stop swinging, and between later attempts to find the table. */
const FIRST_ATTEMPT_MS = 400;
const NEXT_ATTEMPT_MS = 1500;
const ATTEMPTS_BEFORE_LOST = 2;
/** The table's features are noted again once the game has changed this many of them, but not more often than this. */
const RELEARN_BELOW = 0.65;
const RELEARN_MS = 5000;

interface View {
  readonly setup: Setup;
  readonly grid: CellGrid;
  readonly gauge: Gauge;
  /** Absent until the table can be followed. */
  scanner?: Scanner;
  /** The camera is taken to be where the set-up says, as of the first good frame. */
  trusted?: boolean;
  /** Absent until the camera is known to be where the set-up says. */
  steadiness?: Steadiness;
}

/** The live pipeline: frames in, models out. It holds still where the picture is bad, and follows a bumped camera. */
export class Watcher {
  private tracker = new Tracker();
  /** It outlasts a gap in the frames, so that what moved meanwhile shows as a change. */
  private follower?: Follower;
  private reporter = new TrackReporter();
  private hints = NO_HINTS;
  private learned?: Knowledge['learned'];
  private disowned: TrackId[] = [];
  /** The time of the frame from which to look again; undefined until a frame has come after a pause. */
  private resumeMs?: number = -Infinity;
  private setup?: Setup;
  private features?: TableFeatures;
  private view?: View;
  private status?: ViewStatus;
  private search?: { attempts: number; nextMs: number };
  private flawed?: Gauge['flawed'];
  private anyway: 'no' | 'for now' | 'always' = 'no';
  /** The players have said that what was flawed from the start is how the table looks. */
  private isExcused = false;
  private learnedMs = -Infinity;
  private readonly light = new ProjectedLight();

  constructor(
    private readonly detector: Detector,
    private readonly emit: (event: WatchEvent) => void,
  ) {}

  /** With `features` from an earlier run, the set-up is first checked against them; without, it is trusted. */
  calibrate(setup: Setup | undefined, features?: TableFeatures): void {
    [this.setup, this.features, this.reporter] = [setup, features, new TrackReporter()];
    this.interrupt();
  }

  /** Call after a gap in the frames: anything may have changed meanwhile. */
  interrupt(): void {
    [this.view, this.search, this.status] = [undefined, undefined, undefined];
  }

  /** Starts afresh, with the models of a saved game. */
  follow(saved: readonly LastSeen[]): void {
    [this.tracker, this.follower, this.reporter, this.disowned] = [
      new Tracker(saved),
      undefined,
      new TrackReporter(),
      [],
    ];
    this.interrupt();
  }

  /** Like `disown`, it takes effect at the next frame, and so never in the middle of an episode. */
  setHints(hints: TrackingHints): void {
    this.hints = hints;
  }

  disown(ids: readonly TrackId[]): void {
    this.disowned.push(...ids);
  }

  /** The table before deployment. */
  setLearned(picture: Knowledge['learned']): void {
    this.learned = picture;
  }

  /** For light that covers the whole table. The camera still shows it for a moment after, so that is waited out too. */
  pause(paused: boolean): void {
    if (paused === (this.resumeMs === Infinity)) return;
    this.interrupt();
    this.resumeMs = paused ? Infinity : undefined;
  }

  /** Goes on measuring where the picture is flawed. `for now` lasts until it is good again. */
  measureAnyway(howLong: 'for now' | 'always'): void {
    if (howLong === 'for now' && this.flawed?.every(({ fromTheStart }) => fromTheStart)) this.isExcused = true;
    [this.anyway, this.flawed] = [howLong, undefined];
  }

  /** The light that our projector throws on the table. */
  ownLight(grid: CellGrid): OwnLight {
    return { lit: () => this.light.pixelsLit(grid) };
  }

  /** For the present size of picture, whether or not that can be trusted. */
  get camera(): Camera | undefined {
    return this.view?.grid.camera;
  }

  get liveCamera(): Camera | undefined {
    return this.status?.state === 'live' ? this.camera : undefined;
  }

  /** True when nothing has moved for a while. */
  isCalm(timeMs: number): boolean {
    return this.status?.state === 'live' && this.view?.scanner?.isCalm(timeMs) === true;
  }

  project(shapes: readonly Shape[]): void {
    this.light.show(shapes);
  }

  async look(frame: Frame): Promise<void> {
    if (frame.timeMs < (this.resumeMs ??= frame.timeMs + LIGHT_LAG_MS)) return this.setStatus({ state: 'paused' });
    const view = this.viewFor(frame);
    if (!view) return;
    const { gauge } = view;
    const grey = frame.thumbnail.data;
    const switching = this.light.pixelsAt(view.grid, frame.timeMs);
    await gauge.check(frame, { ...this.ownLight(view.grid), switching });
    if (this.view !== view) return;
    const held = this.reportFlaws(gauge.flawed).filter((region) => region.held);
    if (held[0]?.whole) return this.setStatus({ state: held[0].flaw });
    if (view.trusted) view.steadiness ??= new Steadiness(view.grid, grey);
    if (!view.steadiness?.isSteady(grey)) return this.findTable(frame, view);
    // The view was only blocked, but for long enough that its history means nothing.
    if (this.search) [this.search, view.scanner] = [undefined, undefined];

    // A set-up without features cannot be checked at the next start, so the first are noted before it goes live.
    if (!this.features && this.learnedMs === -Infinity) await this.learn(frame, view);
    if (this.view !== view) return;
    const scanner = (view.scanner ??= new Scanner(view.grid, this.followerFor(view.grid.camera), this.tracker));
    const { tracker, hints, learned } = this;
    if (tracker.hints !== hints) tracker.setHints(hints);
    if (this.disowned.length > 0) tracker.disown(this.disowned.splice(0));
    const news = await scanner.scan(frame, {
      knowledge: { learned, sizes: hints.baseSizes, terrain: hints.terrain },
      ...this.ownLight(view.grid),
      switching,
      blind: held.length > 0 ? gauge.blindCells() : undefined,
      impaired: gauge.impaired || gauge.flawed.some((region) => region.held),
    });
    if (this.view !== view) return;
    const tracks = this.reporter.report(tracker, frame.timeMs);
    for (const event of tracks ? [tracks, ...news] : news) this.emit(event);
    this.setStatus({ state: 'live' });
    const outdated = !this.features || view.steadiness.held < RELEARN_BELOW;
    if (outdated && news.length === 0 && scanner.idle && frame.timeMs - this.learnedMs > RELEARN_MS)
      await this.learn(frame, view);
  }

  private reportFlaws(flawed: Gauge['flawed']): FlawedRegion[] {
    if (!flawed.some(({ held }) => held) && this.anyway === 'for now') this.anyway = 'no';
    const regions = flawed
      .filter(({ fromTheStart }) => !(fromTheStart && this.isExcused))
      .map((region) => ({ ...region, held: region.held && this.anyway === 'no' }));
    if (flawed !== this.flawed) this.emit({ type: 'flaws', regions });
    this.flawed = flawed;
    return regions;
  }

  private setStatus(status: ViewStatus): void {
    if (status.state !== this.status?.state) this.emit({ type: 'status', status });
    this.status = status;
  }

  private viewFor(frame: Frame): View | undefined {
    const { width, height } = this.view?.grid.camera.image ?? {};
    if (width === frame.size.width && height === frame.size.height) return this.view;
    if (!this.setup) return undefined;
    try {
      this.view = this.openView(rescaleSetup(this.setup, frame.size));
      this.view.trusted = !this.features;
      [this.search, this.learnedMs] = [{ attempts: 0, nextMs: frame.timeMs }, -Infinity];
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      this.view = undefined;
      this.setStatus({ state: 'unusable', reason: error.message });
    }
    return this.view;
  }

  private openView(setup: Setup): View {
    const grid = new CellGrid(calibrate(setup, setup.image!).camera);
    return { setup, grid, gauge: new Gauge(grid) };
  }

  private followerFor(camera: Camera): Follower {
    if (!isDeepStrictEqual(camera, this.follower?.camera))
      this.follower = new Follower(camera, this.detector, this.tracker);
    return this.follower!;
  }

  private async learn(frame: Frame, view: View): Promise<void> {
    this.learnedMs = frame.timeMs;
    const features = await learnFeatures(await wholeFrame(frame), view.grid.camera);
    if (this.view !== view) return;
    view.steadiness = new Steadiness(view.grid, frame.thumbnail.data);
    this.features = features;
    this.emit({ type: 'features', features });
  }

  private async findTable(frame: Frame, view: View): Promise<void> {
    const search = (this.search ??= { attempts: 0, nextMs: frame.timeMs + FIRST_ATTEMPT_MS });
    const lost = search.attempts >= ATTEMPTS_BEFORE_LOST;
    this.setStatus({ state: lost ? 'lost' : view.steadiness ? 'bumped' : 'checking' });
    if (frame.timeMs < search.nextMs) return;
    [search.attempts, search.nextMs] = [search.attempts + 1, frame.timeMs + NEXT_ATTEMPT_MS];
    const setup =
      this.features && (await relocate(await wholeFrame(frame), this.features, view.setup, view.grid.camera));
    if (!setup || this.view !== view) return;
    if (setup !== view.setup) {
      try {
        this.view = this.openView(setup);
      } catch (error) {
        if (error instanceof SetupError) return;
        throw error;
      }
      this.setup = setup;
      this.emit({ type: 'moved', setup });
    }
    this.view.steadiness = new Steadiness(this.view.grid, frame.thumbnail.data);
  }
}
