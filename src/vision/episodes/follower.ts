import { boundsHold, boundsOverlap, growBounds, joinBounds, tableBounds, type Bounds } from '../../geometry/bounds';
import { outerRadius, spot } from '../../geometry/footprint';
import type { Polygon } from '../../geometry/polygon';
import { SAME_PLACE } from '../../geometry/same-place';
import type { Terrain } from '../../geometry/terrain';
import type { Camera } from '../../optics/camera';
import type { Departure } from '../../tracking/identity';
import { apparentCenter, apparentFootprint, isHull, overlap, SURE, type Detection } from '../../tracking/observation';
import { earliestLanding } from '../../tracking/pairing-cost';
import type { Stand } from '../../tracking/stand';
import type { Tracker } from '../../tracking/tracker';
import type { HandStop } from '../../tracking/trail';
import { DOUBTFUL } from '../detector/second-look';
import type { Detector } from '../detector/types';
import type { Frame } from '../frame';
import { searchForWanted, sureArrivals, type Change } from './arrivals';
import { liftWhatLeft, OPEN_MS } from './departures';
import { isPlainlyGone } from './disturbance';
import { Finder, type Found } from './finder';
import { matchInPlace, startMemory, takeStock } from './first-look';
import { leaningOf } from './leaning';
import { Leftovers } from './leftovers';
import { OFF_CENTRE, takeIn, type Patch } from './patch';
import { mergeRegions } from './regions';
import type { Sight } from './sight';
import { boundsRound, cellsUnder, standsNear } from './stencils';
import { CHANGED, type TableMemory } from './table-memory';

/** A model that left longer ago is sought only in what has just changed. */
const FRESH_MS = 5000;
/** Square inches that no base explains, from which it may be a hull or a hand, and from which it may be terrain. */
const HULL_SIZED = 2.5;
const TERRAIN_SIZED = 6;
/** The detector misses a base or two of most large units, so this share of those that left will do for all. */
const MOST_FOUND = 0.75;
/** A hand that stopped was at work if this share of what lies round it changed then: a die's worth. */
const AT_WORK = { inches: 2, ms: 1000, share: 0.02 };

/** Inches from a base within which its figure may lean over another. */
const LEANS_OVER = 3;

export interface Outcome {
  readonly changed: boolean;
  /** Stands that deserve a second look. */
  readonly landed: readonly Stand[];
  /** Bases that a second look may make sure. */
  readonly faint?: readonly Detection[];
  /** Where there was no time to search for hulls. */
  readonly unexplained?: readonly Bounds[];
  /** Something as large as a piece of terrain has come or gone. */
  readonly terrainChanged: boolean;
}

interface Again {
  readonly faint?: readonly Detection[];
  readonly remeasure?: boolean;
}

const UNCHANGED: Outcome = { changed: false, landed: [], terrainChanged: false };

/** For one position of the camera: judges each episode by what has changed, and tells the tracker. */
export class Follower {
  readonly finder: Finder;
  private readonly whole: Bounds;
  private sinceFirstLook?: TableMemory;
  private changes: Change[] = [];

  constructor(
    readonly camera: Camera,
    detector: Detector,
    private readonly tracker: Tracker,
  ) {
    this.finder = new Finder(camera, detector);
    this.whole = growBounds(tableBounds(camera.table), 0.5);
    tracker.view = this.finder;
  }

  /** Call first, and after each gap in the frames. */
  async lookAfresh(sight: Sight): Promise<Outcome> {
    const found = await this.surveyTerrain(sight);
    if (this.sinceFirstLook) return this.judge(sight, [this.whole], found);
    const [picture] = await this.finder.pictures(sight.frame, [this.finder.windowFor(this.whole)]);
    this.sinceFirstLook = startMemory(this.camera, sight, picture!, found);
    const landed = takeStock(this.memory, this.tracker, sight, found);
    this.measureFigures(landed);
    return { ...UNCHANGED, landed };
  }

  surveyTerrain({ frame }: Sight): Promise<Found> {
    return this.finder.survey(frame, this.whole);
  }

  /** Whether a large change has lasted, or was on a known piece: one that came and went was a hand. */
  mayHaveOtherTerrain(sinceMs: number): boolean {
    const { memory, finder, tracker } = this;
    const isTouched = ({ outline: points }: Terrain): boolean =>
      memory.shareChanged({ shape: 'polygon', points }, sinceMs) > CHANGED;
    const known = tracker.stands().map(({ shown }) => shown);
    return (
      finder.knownTerrain.some(isTouched) || new Leftovers(memory, this.whole, sinceMs, known).area > TERRAIN_SIZED
    );
  }

  /** Learns the looks of the models that the players have pointed out, once their spots are in clear view. */
  adoptPointedOut(timeMs: number): void {
    for (const stand of this.tracker.stands()) {
      if (stand.arrivedMs > -Infinity || stand.hiddenSinceMs !== undefined) continue;
      this.memory.standsOn(stand.shown);
      this.tracker.learnLooks(stand, this.memory.looksOf(stand.shown), timeMs);
    }
  }

  /** Compares `regions` with the last clear view of them. `found` saves a search, if there has been one. */
  async judge(sight: Sight, regions: readonly Bounds[], found?: Found): Promise<Outcome> {
    const { tracker, finder, memory } = this;
    const { timeMs } = sight.frame;
    const windows = mergeRegions(this.withWholeModels(regions)).map((region) => finder.windowFor(region));
    const pictures = await finder.pictures(sight.frame, windows);
    const patches = pictures.flatMap((picture) => takeIn(memory, tracker, sight, picture) ?? []);
    if (patches.length === 0) return UNCHANGED;

    const { models, hands, unexplained } = found
      ? { ...found, unexplained: undefined }
      : await this.detect(sight.frame, patches);
    liftWhatLeft(
      memory,
      tracker,
      sight,
      patches.flatMap(({ disturbed }) => disturbed),
      { models, hands },
    );
    const handArea = this.discount(hands);
    const before = new Set(tracker.stands());
    const isOpen = (change: Change): boolean =>
      timeMs - change.timeMs < OPEN_MS && !patches.some(({ window }) => boundsHold(window, change.window));
    this.changes = [
      ...this.changes.filter(isOpen),
      ...patches.map(({ window }) => ({ window, timeMs, votes: models })),
    ];
    this.conclude(sight, models);

    const landed = tracker.stands().filter((stand) => !before.has(stand));
    this.measureFigures(landed);
    const modelArea = landed.reduce(
      (sum, { shown }) => sum + Math.PI * (outerRadius(shown.footprint) + OFF_CENTRE) ** 2,
      0,
    );
    const area = patches.reduce((sum, patch) => sum + patch.area, 0);
    const faint = models.filter(
      (model) => model.confidence >= DOUBTFUL.from && !tracker.stands().some(({ shown }) => overlap(shown, model)),
    );
    return { changed: true, landed, faint, unexplained, terrainChanged: area - modelArea - handArea > TERRAIN_SIZED };
  }

  /**
   * Searches round stands and `faint` bases again, with time for the doubtful ones. With `remeasure`, what is found
   * replaces what was known, as when the armies' base sizes or the terrain's heights have become known.
   */
  async lookAgain(sight: Sight, stands: readonly Stand[], { faint = [], remeasure = false }: Again): Promise<void> {
    const { tracker, camera, finder, memory } = this;
    const standing = new Set(tracker.stands());
    const inView = stands.filter(
      (stand) => standing.has(stand) && !sight.isHidden(apparentCenter(camera, stand.shown)),
    );
    const spots = [...inView.map(({ shown }) => shown), ...faint].map((model) => apparentFootprint(camera, model));
    if (spots.length === 0) return;
    const regions = mergeRegions(spots.map((footprint) => boundsRound(footprint, SAME_PLACE)));
    const withHulls = inView.some(({ shown }) => isHull(shown));
    const { models } = await (withHulls ? finder.everything(sight.frame, regions) : finder.bases(sight.frame, regions));
    // The neighbours take their own bases first.
    const near = new Set(regions.flatMap((region) => standsNear(tracker.stands(), region)));
    const matches = matchInPlace(
      camera,
      [...near],
      models.map((model) => memory.sightingOf(model)),
    );
    for (const stand of inView) {
      const again = matches.get(stand);
      if (!remeasure) stand.refine(again);
      else if (again && again.confidence >= SURE) tracker.remeasure(stand, again);
    }
    this.conclude(sight, models);
  }

  /** Lands what the detector `found`, looks for the models that are still wanted, and lets the tracker decide. */
  conclude(sight: Sight, found: readonly Detection[]): void {
    const { tracker, memory, camera } = this;
    const { timeMs } = sight.frame;
    const inView = found.filter((model) => !sight.isHidden(apparentCenter(camera, model)));
    tracker.land(sureArrivals(memory, inView, tracker.stands(), timeMs - OPEN_MS));
    const sinceOf = (departure: Departure): number =>
      Math.max(earliestLanding(departure), timeMs - (timeMs - departure.leftMs < FRESH_MS ? OPEN_MS : FRESH_MS / 2));
    searchForWanted(memory, tracker, this.changes, sinceOf, this.finder.knownTerrain);
    tracker.conclude();
  }

  /** Tells the tracker where hands stopped with nothing to show for it. */
  trace({ stops, frame }: Sight): void {
    const { tracker, memory } = this;
    const withWork = (stop: HandStop): HandStop => {
      const share = memory.shareChanged(spot(stop.place), stop.timeMs - AT_WORK.ms, AT_WORK.inches);
      return { ...stop, atWork: share > AT_WORK.share };
    };
    if (tracker.wanted().length > 0) tracker.trace(stops.map(withWork), frame.timeMs);
  }

  private get memory(): TableMemory {
    if (!this.sinceFirstLook) throw new Error('The table has not been looked at yet');
    return this.sinceFirstLook;
  }

  private measureFigures(landed: readonly Stand[]): void {
    const { tracker, memory } = this;
    for (const stand of landed) {
      const others = standsNear(tracker.stands(), boundsRound(stand.shown.footprint, LEANS_OVER)).filter(
        (one) => one !== stand,
      );
      tracker.modelOn(stand)?.learnLeaning(
        leaningOf(
          memory,
          stand.shown,
          others.map(({ shown }) => shown),
        ),
      );
    }
  }

  /** A model that is only partly in a picture cannot be judged by it. */
  private withWholeModels(regions: readonly Bounds[]): Bounds[] {
    const boxes = this.tracker.stands().map(({ shown }) => boundsRound(apparentFootprint(this.camera, shown)));
    return regions.map((region) => boxes.filter((box) => boundsOverlap(box, region)).reduce(joinBounds, region));
  }

  /**
   * Hulls and hands take a far wider view, so they are searched for only when bases do not explain the change, and
   * only later if about as many bases have come as have gone.
   */
  private async detect(frame: Frame, patches: readonly Patch[]): Promise<Found & Pick<Outcome, 'unexplained'>> {
    const { finder, tracker, memory } = this;
    const regions = mergeRegions(patches.flatMap(({ busy }) => busy));
    const disturbed = patches.flatMap((patch) => patch.disturbed);
    if (!disturbed.some(({ stand }) => isHull(stand.shown))) {
      const found = await finder.bases(frame, regions, true);
      const isExplained = ({ window }: Patch): boolean => {
        const known = [...found.models, ...standsNear(tracker.stands(), window).map(({ shown }) => shown)];
        return new Leftovers(memory, window, frame.timeMs, known).area < HULL_SIZED;
      };
      if (patches.every(isExplained)) return found;
      const gone = disturbed.filter(isPlainlyGone).length;
      if (gone > 0 && found.models.length >= MOST_FOUND * gone) return { ...found, unexplained: regions };
    }
    return finder.everything(frame, regions, true);
  }

  /** No model is sought in a hand. Gives the hands' area. */
  private discount(hands: readonly Polygon[]): number {
    const { clear, changedMs } = this.memory;
    const cells = hands.flatMap((points) => cellsUnder(clear, { shape: 'polygon', points }));
    for (const cell of cells) changedMs[cell] = -Infinity;
    return cells.length / clear.cellsPerInch ** 2;
  }
}
