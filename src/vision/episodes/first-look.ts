// With no earlier view to compare, as after a start or a bump: which of the known models are where they were.
import { boundsContain, tableBounds } from '../../geometry/bounds';
import { cheapestPairs } from '../../geometry/cheapest-pairs';
import { outerRadius } from '../../geometry/footprint';
import { SAME_PLACE, SET_UP_AGAIN } from '../../geometry/same-place';
import { apart } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import type { Lifting } from '../../tracking/identity';
import { ALIKE, looksApart, UNLIKE } from '../../tracking/looks';
import {
  apparentCenter,
  apparentFootprint,
  overlap,
  SURE,
  type Detection,
  type Sighting,
} from '../../tracking/observation';
import { Stand } from '../../tracking/stand';
import type { Tracker } from '../../tracking/tracker';
import type { Planes } from '../detector/planes';
import type { Found } from './finder';
import { isUnder, type Sight } from './sight';
import { cellsUnder } from './stencils';
import { TableMemory } from './table-memory';

/** Inches from a rim between which the ground is sampled. */
const AROUND = { from: 0.4, to: 1 };
/** How far a spot's colours are from those round it: an empty one's mostly less than `bare`, a model's more than `plain`. */
const STANDS_OUT = { bare: 0.15, plain: 0.25 };
const OTHER_SIZE = Math.log(1.6);
/** Inches: the error of a saved place that the detector cannot check. */
const UNCHECKED = 0.25;
/** The table's brightness is read from every so many cells. */
const SAMPLE_STEP = 97;

/** Pairs stands with the sightings that are on their spots. */
export function matchInPlace(
  camera: Camera,
  stands: readonly Stand[],
  sightings: readonly Sighting[],
): Map<Stand, Sighting> {
  const places = sightings.map((sighting) => apparentCenter(camera, sighting));
  const costs = stands.map(({ shown, sighting: { looks } }) => {
    const [place, radius] = [apparentCenter(camera, shown), outerRadius(shown.footprint)];
    return sightings.map((sighting, i) => {
      const distance = apart(place, places[i]!) / Math.max(SET_UP_AGAIN, 0.7 * radius);
      if (distance > 1 || looksApart(looks, sighting.looks) > UNLIKE) return Infinity;
      const resized = Math.abs(Math.log(outerRadius(sighting.footprint) / radius));
      return resized > OTHER_SIZE ? Infinity : distance + resized + (1 - sighting.confidence) / 2;
    });
  });
  return new Map([...cheapestPairs(costs, 2)].map(([row, column]) => [stands[row]!, sightings[column]!]));
}

/** For a model that the detector does not find on its spot. */
function presenceOf(memory: TableMemory, { shown, sighting }: Stand): 'there' | 'perhaps' | 'gone' {
  const { clear, camera, colours } = memory;
  const looks = memory.looksOf(shown);
  if (sighting.looks.length > 0) return looksApart(sighting.looks, looks) < ALIKE ? 'there' : 'gone';
  const footprint = apparentFootprint(camera, shown);
  const near = new Set(cellsUnder(clear, footprint, AROUND.from));
  const around = cellsUnder(clear, footprint, AROUND.to).filter((cell) => !near.has(cell) && !memory.foreign[cell]);
  const standsOut = looksApart(looks, colours.of(clear, around));
  if (around.length === 0 || standsOut > STANDS_OUT.plain) return 'there';
  return standsOut > STANDS_OUT.bare ? 'perhaps' : 'gone';
}

export function startMemory(camera: Camera, sight: Sight, picture: Planes, { hands }: Found): TableMemory {
  const [{ hidden }, table] = [sight.masks(picture), tableBounds(camera.table)];
  const [blind, plain] = [[] as number[], [] as number[]];
  for (let cell = hidden.indexOf(1); cell >= 0; cell = hidden.indexOf(1, cell + 1)) blind.push(cell);
  for (let cell = 0; cell < hidden.length; cell += SAMPLE_STEP) {
    if (!hidden[cell] && boundsContain(table, picture.centerOf(cell))) plain.push(cell);
  }
  const memory = new TableMemory(camera, picture, plain);
  memory.doubtGround(
    blind.concat(hands.flatMap((points) => cellsUnder(picture, { shape: 'polygon', points }, SAME_PLACE))),
  );
  return memory;
}

/** Tells the tracker which models have gone and what else the detector is sure of. Gives the stands that it found. */
export function takeStock(memory: TableMemory, tracker: Tracker, sight: Sight, { models, hands }: Found): Stand[] {
  const [{ camera }, { timeMs }] = [memory, sight.frame];
  const isHidden = (model: Detection): boolean =>
    sight.isHidden(apparentCenter(camera, model)) || isUnder(hands, apparentCenter(camera, model));
  const sightings = models.filter((model) => !isHidden(model)).map((model) => memory.sightingOf(model));
  const [stands, sure] = [tracker.stands(), sightings.filter(({ confidence }) => confidence >= SURE)];
  const matches = matchInPlace(camera, stands, sightings);
  for (const model of [...sure, ...stands.map(({ shown }) => shown)]) memory.standsOn(model);

  const liftings: Lifting[] = [];
  for (const stand of stands) {
    const sighting = matches.get(stand);
    const presence =
      sighting || tracker.isPointedOut(stand) ? 'there' : isHidden(stand.shown) ? 'hidden' : presenceOf(memory, stand);
    if (presence === 'gone' || presence === 'hidden') {
      const under = presence === 'hidden' ? 'hand' : tracker.isOutOfView(stand.shown) ? 'thing' : undefined;
      liftings.push({ stand, sinceMs: timeMs, solidity: 1, under });
      continue;
    }
    const unchecked = { ...stand.sighting, uncertainty: Math.max(UNCHECKED, stand.sighting.uncertainty) };
    stand.measure(sighting && sighting.confidence >= SURE ? sighting : unchecked);
    stand.unconfirmed ||= presence === 'perhaps';
    tracker.learnLooks(stand, memory.looksOf(stand.shown), timeMs);
  }
  tracker.lift(liftings, timeMs);
  const [taken, standing] = [new Set(matches.values()), tracker.stands()];
  const others = sure.filter((one) => !taken.has(one) && !standing.some(({ shown }) => overlap(shown, one)));
  const landed = others.map((one) => new Stand(one, timeMs));
  tracker.land(landed);
  tracker.conclude();
  return landed;
}
