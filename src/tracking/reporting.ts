// What the rest of the app is told of each model.
import { moveFootprint } from '../geometry/footprint';
import type { Departure, Identity } from './identity';
import { overlap, SURE } from './observation';
import type { Pins } from './pins';
import type { Roster } from './roster';
import type { Stand } from './stand';
import type { TrackedModel } from './tracked-model';

/** Anything briefer is a passing hand, a rolling die or our own projector, and would only make outlines flicker. */
const COVERED_AFTER_MS = 300;
/** A lifted model shows as covered for this long before it counts as missing; longer while a hand may hold it. */
const MISSING_AFTER_MS = { still: 1000, busy: 2500 };

export interface Moment {
  readonly timeMs: number;
  /** A hand is over the table, or a change waits to be judged. */
  readonly isBusy: boolean;
}

/** Whether a model may still be on its spot, under something. One whose spot another base has taken is not. */
export function isBuried({ stand, under }: Departure, roster: Roster, pins: Pins): boolean {
  const isTaken = (other: Stand): boolean => roster.modelOn(other) !== undefined && overlap(other.shown, stand.shown);
  return under !== undefined && (pins.has(stand) || ![...roster.stands].some(isTaken));
}

/** In the order of their ids. */
export function reportModels(roster: Roster, pins: Pins, { timeMs, isBusy }: Moment): TrackedModel[] {
  // A model that the detector does not know is one all the same, so its low vote is not passed on.
  const shownOf = ({ id, leaning }: Identity, stand: Stand): Omit<TrackedModel, 'state'> => {
    const { footprint, elevation, uncertainty, confidence } = pins.reportedFor(stand) ?? stand.shown;
    return {
      id,
      footprint,
      elevation,
      uncertainty,
      confidence: confidence < SURE ? 1 : confidence,
      ...(leaning && { leaning }),
    };
  };
  const doubt = (stand: Stand, isGuess?: boolean): Pick<TrackedModel, 'doubtful'> =>
    isGuess && !pins.has(stand) ? { doubtful: true } : {};

  const standing = [...roster.stands].flatMap((stand): TrackedModel | [] => {
    const model = roster.modelOn(stand);
    if (!model) return [];
    const isUnseen = stand.arrivedMs === -Infinity || timeMs - (stand.hiddenSinceMs ?? Infinity) >= COVERED_AFTER_MS;
    return {
      ...shownOf(model, stand),
      state: isUnseen ? 'covered' : 'seen',
      ...doubt(stand, stand.unconfirmed || roster.claims.get(stand)?.doubtful),
      ...(stand.hasArrived && { arrived: true }),
    };
  });
  const absent = roster.absent().map((departure): TrackedModel => {
    const { model, stand, leftMs, under, refuge, likelySpots, lifted } = departure;
    const shown = shownOf(model, stand);
    if (isBuried(departure, roster, pins)) return { ...shown, state: 'covered', ...doubt(stand, under === 'thing') };
    if (timeMs - leftMs < MISSING_AFTER_MS[isBusy ? 'busy' : 'still']) return { ...shown, state: 'covered' };
    const offered = likelySpots?.length ? { likelySpots } : {};
    if (!refuge) return { ...shown, state: 'missing', ...offered, ...(lifted && { lifted }) };
    const [footprint, { uncertainty }] = [moveFootprint(shown.footprint, refuge.center), refuge];
    return { ...shown, footprint, elevation: 0, uncertainty, state: 'covered', doubtful: true, ...offered };
  });
  return [...standing, ...absent].sort((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1));
}
