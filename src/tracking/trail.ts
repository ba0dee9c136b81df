import { moveFootprint, outerRadius } from '../geometry/footprint';
import { isSamePlace } from '../geometry/same-place';
import type { Point } from '../geometry/spaces';
import { apart } from '../geometry/vector';
import { findHidingPlace, type Scenery } from './hiding-places';
import type { Departure } from './identity';
import type { Roster } from './roster';

/** A model is set down within this time of its spot's coming into view. */
const CARRIED_MS = 4000;

/** Inches from a model's spot within which a hand that stops has come for it. */
const FETCHED_WITHIN = 3.5;

export interface HandStop {
  readonly place: Point;
  readonly timeMs: number;
  /** Something near it was seen to change, so the hand was busy with that. */
  readonly atWork?: boolean;
}

/** Notes on a departure where the hand's stops and the rest of its unit say that it went. */
export function followTrail(
  departure: Departure,
  roster: Roster,
  scenery: Scenery,
  allStops: readonly HandStop[],
): void {
  const { model, stand, sinceMs, leftMs } = departure;
  const stops = allStops.filter(({ timeMs }) => timeMs >= sinceMs && timeMs < leftMs + CARRIED_MS);
  const mates = [...roster.claims].flatMap(([{ center }, { departure: from }]) => {
    const wentAlong =
      roster.unitOf(model.id)?.modelIds.includes(from.model.id) && Math.abs(from.leftMs - leftMs) < CARRIED_MS;
    return wentAlong && !isSamePlace(center, from.stand.center) ? [center] : [];
  });
  const hidden = roster
    .absent()
    .flatMap(({ model: other, refuge, stand: { shown } }) =>
      refuge && other !== model
        ? { ...shown, elevation: 0, footprint: moveFootprint(shown.footprint, refuge.center) }
        : [],
    );
  // Terrain that nobody has accepted may be a print on the mat, so only the hand itself can tell of it.
  const isGuessed = scenery.terrain.length > roster.hints.terrain.length;
  const clues = {
    idle: stops.filter(({ atWork }) => !atWork).map(({ place }) => place),
    mates: isGuessed ? [] : mates,
    weak: [...stops.map(({ place }) => place), ...mates, stand.center],
  };
  const found = findHidingPlace({ ...scenery, models: [...scenery.models, ...hidden] }, clues, outerRadius(model.base));
  [departure.refuge, departure.likelySpots] = [found.refuge, found.likelySpots];
  const isFetching = (place: Point): boolean =>
    roster.absent().some((one) => apart(one.stand.center, place) <= FETCHED_WITHIN);
  // Judged as the hand first leaves, since what it does on its next visit says nothing of this model.
  departure.mayHaveLanded ??= stops.some(({ place, atWork }) => atWork && !isFetching(place));
  const mayHaveLanded = departure.mayHaveLanded || mates.length > 0 || found.isLed;
  departure.lifted = mayHaveLanded ? undefined : found.likelySpots.length > 0 ? 'by cover' : 'plainly';
}
