// Tells the tracker which of the disturbed models have left their spots, or may be under something.
import { SAME_PLACE } from '../../geometry/same-place';
import type { Lifting } from '../../tracking/identity';
import { apparentCenter, apparentFootprint, type Detection } from '../../tracking/observation';
import type { Stand } from '../../tracking/stand';
import type { Tracker } from '../../tracking/tracker';
import { hasStayed, isBuried, isRelit, type Aftermath } from './disturbance';
import type { Found } from './finder';
import { isUnder, type Sight } from './sight';
import { boundsRound, cellsUnder, meanOver, forSilhouette, standsNear } from './stencils';
import { CHANGED, type TableMemory } from './table-memory';

/** A model may land this long before a hand uncovers the spot that it left. */
export const OPEN_MS = 30_000;
/** A spot has been bared when these shares of it have changed, and are ground. */
const BARED = { changed: 0.45, ground: 0.6 };

function liftingOf(aftermath: Aftermath, { camera }: TableMemory, sight: Sight, { hands }: Found): Lifting {
  const { stand, share, bared, solidity, looks } = aftermath;
  const [place, { timeMs }] = [apparentCenter(camera, stand.shown), sight.frame];
  const sinceMs = Math.max(stand.arrivedMs + 1, stand.checkedMs + 1, sight.touchedMs(place) ?? timeMs - OPEN_MS);
  return {
    stand,
    sinceMs: Math.min(sinceMs, timeMs),
    under: isUnder(hands, place) && bared < CHANGED ? 'hand' : isBuried(aftermath) ? 'thing' : undefined,
    solidity,
    looks: bared > CHANGED && share > CHANGED ? looks : undefined,
  };
}

/** Its base counts as changed even where what has come looks like what has gone, except behind a neighbour. */
function vacate(memory: TableMemory, { stand, under }: Lifting, standing: readonly Stand[], timeMs: number): void {
  const footprint = apparentFootprint(memory.camera, stand.shown);
  const sheet = memory.sheet(boundsRound(footprint, SAME_PLACE));
  const neighbours = standsNear(standing, sheet.bounds);
  for (const { shown } of neighbours) forSilhouette(sheet, memory.camera, shown, 0, (cell) => (sheet.data[cell] = 1));
  const own = cellsUnder(sheet, footprint).filter((cell) => !sheet.data[cell]);
  for (const cell of own.map(memory.indexer(sheet))) {
    memory.changedMs[cell] = timeMs;
    if (under === 'hand') memory.foreign[cell] = 1;
  }
}

/** The change at `leftMs` itself is what covered it. */
function isBared(memory: TableMemory, model: Detection, leftMs: number): boolean {
  const footprint = apparentFootprint(memory.camera, model);
  const ground = meanOver(cellsUnder(memory.clear, footprint), (cell) => 1 - memory.foreign[cell]!);
  return memory.shareChanged(footprint, leftMs + 1) > BARED.changed && ground > BARED.ground;
}

export function liftWhatLeft(
  memory: TableMemory,
  tracker: Tracker,
  sight: Sight,
  disturbed: readonly Aftermath[],
  found: Found,
): void {
  const { timeMs } = sight.frame;
  const liftings: Lifting[] = [];
  for (const aftermath of disturbed) {
    const { stand, share } = aftermath;
    if (!hasStayed(aftermath, memory.camera, found.models)) liftings.push(liftingOf(aftermath, memory, sight, found));
    else if (share > CHANGED && isRelit(aftermath)) tracker.learnLooks(stand, memory.looksOf(stand.shown), timeMs);
  }
  tracker.lift(liftings, timeMs);
  for (const lifting of liftings) vacate(memory, lifting, tracker.stands(), timeMs);
  tracker.uncover((model, leftMs) => isBared(memory, model, leftMs), timeMs);
}
