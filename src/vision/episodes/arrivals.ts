// What has come onto the changed spots: what the detector is sure of, and then as many more as have left.
import { isDeepStrictEqual } from 'node:util';
import { boundsContain, boundsOverlap, tableBounds, type Bounds } from '../../geometry/bounds';
import { centerOf, describeFootprint, moveFootprint, outerRadius } from '../../geometry/footprint';
import { SAME_PLACE } from '../../geometry/same-place';
import type { Terrain } from '../../geometry/terrain';
import { apart } from '../../geometry/vector';
import { truePlace } from '../../optics/camera';
import type { Departure } from '../../tracking/identity';
import { apparentCenter, apparentFootprint, overlap, SURE, type Detection } from '../../tracking/observation';
import { WORST_PAIRING } from '../../tracking/pairing-cost';
import { Stand } from '../../tracking/stand';
import type { Tracker } from '../../tracking/tracker';
import { elevationAt } from '../detector/place-base';
import { LEAST_FILL, Leftovers, type Fit } from './leftovers';
import { boundsRound, cellsUnder, standsNear } from './stencils';
import type { TableMemory } from './table-memory';

/** The share of a base that must have changed for something to have come there. */
const ARRIVED = 0.3;
/** Where the detector sees a base, this much of what changed is taken for it, even if it is coloured like the ground. */
const VOUCHED_FOR = 0.8;
/** Inches: the error of a place that only the change of pixels gives, at best and for the square of the fit's flaws. */
const ERROR = { least: 0.15, flawed: 1.1 };
const FITS_TRIED = 4;

/** A part of the table that changed, and the bases that the detector found there, however faintly. */
export interface Change {
  readonly window: Bounds;
  readonly timeMs: number;
  readonly votes: readonly Detection[];
}

/** A stand for something that has been set down, as of the last change under it. */
function arrival(memory: TableMemory, model: Detection, { fill, spill }: Omit<Fit, 'footprint'>): Stand {
  const cells = cellsUnder(memory.clear, apparentFootprint(memory.camera, model));
  const arrivedMs = cells.reduce((latest, cell) => Math.max(latest, memory.changedMs[cell]!), -Infinity);
  return new Stand({ ...memory.sightingOf(model), fill, spill }, arrivedMs, true);
}

/** The `models` that the detector is sure of, where pixels have changed since a time and nothing is known to stand. */
export function sureArrivals(
  memory: TableMemory,
  models: readonly Detection[],
  standing: readonly Stand[],
  sinceMs: number,
): Stand[] {
  return models.flatMap((model) => {
    if (model.confidence < SURE || standing.some(({ shown }) => overlap(shown, model))) return [];
    const footprint = apparentFootprint(memory.camera, model);
    const changed = memory.shareChanged(footprint, sinceMs);
    if (changed < ARRIVED) return [];
    const around = boundsRound(footprint, 1);
    const leftovers = new Leftovers(memory, around, sinceMs, []);
    const fill = Math.max(leftovers.measure(footprint).fill, VOUCHED_FOR * model.confidence * changed);
    for (const other of models) {
      if (other !== model && boundsOverlap(boundsRound(other.footprint, 1), around)) leftovers.explain(other);
    }
    return arrival(memory, model, { fill, spill: leftovers.measure(footprint).spill });
  });
}

function standOf(
  memory: TableMemory,
  fit: Fit,
  { stand }: Departure,
  { votes }: Change,
  terrain: readonly Terrain[],
): Stand {
  const { camera } = memory;
  const place = centerOf(fit.footprint);
  const vote = votes.find((model) => apart(apparentCenter(camera, model), place) < SAME_PLACE);
  const elevation =
    vote?.elevation ?? elevationAt(camera, place, stand.shown.elevation, terrain, outerRadius(fit.footprint));
  const center = truePlace(camera, place, elevation);
  // A level that is only carried over from the last spot may be the wrong one, and the parallax with it.
  const parallax = vote ? 0 : apart(center, place);
  const uncertainty = Math.hypot(ERROR.least + ERROR.flawed * (1 - fit.fill + fit.spill) ** 2, parallax);
  const footprint = moveFootprint(fit.footprint, center);
  return arrival(memory, { footprint, elevation, uncertainty, confidence: vote?.confidence ?? 0 }, fit);
}

interface Search {
  readonly leftovers: Leftovers;
  readonly fits: readonly Fit[];
}

const sizeOf = ({ model }: Departure): string =>
  model.base.shape === 'polygon' ? model.id : describeFootprint(model.base);

/** Offers the tracker the best fit for any wanted model, again and again. `sinceOf` says how far back each is sought. */
export function searchForWanted(
  memory: TableMemory,
  tracker: Tracker,
  changes: readonly Change[],
  sinceOf: (departure: Departure) => number,
  terrain: readonly Terrain[],
): void {
  const table = tableBounds(memory.camera.table);
  const offered: Stand[] = [];
  const isRepeat = ({ center, sighting }: Stand, other: Stand): boolean =>
    apart(other.center, center) < SAME_PLACE &&
    describeFootprint(other.sighting.footprint) === describeFootprint(sighting.footprint);
  // A search holds from try to try, until an offer alters what is known to stand in its window.
  const searches = new Map<Change, { known: Detection[]; of: Map<Departure, Search> }>();
  const search = (change: Change, departure: Departure, known: Detection[]): Search => {
    if (!isDeepStrictEqual(known, searches.get(change)?.known)) searches.set(change, { known, of: new Map() });
    const { of } = searches.get(change)!;
    if (!of.has(departure)) {
      const leftovers = new Leftovers(memory, change.window, sinceOf(departure), known);
      of.set(departure, { leftovers, fits: leftovers.fits(departure.model.base, FITS_TRIED) });
    }
    return of.get(departure)!;
  };
  const candidatesIn = (change: Change, wanted: readonly Departure[], sought: readonly Departure[]): Stand[] => {
    const known = standsNear(tracker.stands(), change.window).flatMap((stand) =>
      tracker.holdsItsGround(stand) ? stand.shown : [],
    );
    const fitsOf = (departure: Departure): Stand[] => {
      const { leftovers, fits } = search(change, departure, known);
      const oldSpots = wanted
        .filter((other) => sizeOf(other) === sizeOf(departure))
        .map(({ stand }) => apparentFootprint(memory.camera, stand.shown))
        .filter((footprint) => boundsContain(change.window, centerOf(footprint)));
      return [...oldSpots.map((spot) => leftovers.measure(spot)), ...fits].flatMap((fit) =>
        fit.fill >= LEAST_FILL ? standOf(memory, fit, departure, change, terrain) : [],
      );
    };
    return sought
      .filter((departure) => change.timeMs >= sinceOf(departure))
      .flatMap(fitsOf)
      .filter(({ shown, center }) => boundsContain(table, center) && !known.some((other) => overlap(shown, other)));
  };

  for (let tries = 2 * tracker.wanted().length; tries > 0; tries--) {
    const wanted = tracker.wanted();
    const latestFirst = wanted.toSorted((a, b) => sinceOf(b) - sinceOf(a));
    const oneOfEachSize = [...new Map(latestFirst.map((departure) => [sizeOf(departure), departure])).values()];
    const price = tracker.pricer();
    const [best] = changes
      .flatMap((change) => candidatesIn(change, wanted, oneOfEachSize))
      .filter((stand) => !offered.some((other) => isRepeat(stand, other)))
      .map((stand) => ({ stand, cost: price(stand) }))
      .sort((a, b) => a.cost - b.cost);
    if (!best || best.cost >= WORST_PAIRING) return;
    tracker.offer(best.stand);
    offered.push(best.stand);
  }
}
