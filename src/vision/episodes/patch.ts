// Takes one part of the table into the memory, and says what has changed in it.
import { boundsHold, boundsOf, boundsOverlap, clipBounds, growBounds, type Bounds } from '../../geometry/bounds';
import { averageLooks } from '../../tracking/looks';
import { apparentFootprint } from '../../tracking/observation';
import type { Stand } from '../../tracking/stand';
import type { Tracker } from '../../tracking/tracker';
import type { Planes } from '../detector/planes';
import { aftermathOf, disturbanceOf, isPlainlyGone, type Aftermath } from './disturbance';
import type { Sight } from './sight';
import { boundsRound, cellsUnder, meanOver, standsNear } from './stencils';
import { CHANGED, disregard, type Comparison, type TableMemory } from './table-memory';

/** Changes are gathered in squares of this many cells, of which this share must have changed. */
const SQUARE = { side: 4, share: 0.25 };
/** Inches. A base's middle lies this near to what shows of it. */
export const OFF_CENTRE = 0.6;
/** A model is not judged while more of its base is hidden. */
const MOST_HIDDEN = 0.3;

export interface Patch {
  readonly window: Bounds;
  readonly disturbed: readonly Aftermath[];
  /** Where something may have come. */
  readonly busy: readonly Bounds[];
  /** Square inches that changed, away from the models that stood there. */
  readonly area: number;
}

/** The cells of each small square in which enough has changed to be more than noise or an edge. */
function changedSquares({ now: { columns, rows }, change }: Comparison): number[][] {
  const { side, share } = SQUARE;
  const offsets = Array.from({ length: side * side }, (_, i) => Math.floor(i / side) * columns + (i % side));
  const squares: number[][] = [];
  for (let row = 0; row < rows; row += side) {
    for (let corner = row * columns; corner < (row + 1) * columns; corner += side) {
      let sum = 0;
      for (const offset of offsets) sum += change[corner + offset]!;
      if (sum > share * offsets.length) squares.push(offsets.map((offset) => corner + offset));
    }
  }
  return squares;
}

/** Skin may be as light as the mat, so that grey thumbnails show only a part of an arm. The rest hangs together with that. */
function hideRestOfArm({ now, change }: Comparison, hidden: Uint8Array): void {
  const reached: number[] = [];
  for (let cell = 0; cell < hidden.length; cell++) if (hidden[cell]) reached.push(cell);
  const start = reached.length;
  for (const cell of reached) {
    for (const near of now.cellsRound(cell)) {
      if (hidden[near] || !(change[near]! > CHANGED)) continue;
      hidden[near] = 1;
      reached.push(near);
    }
  }
  for (const cell of reached.slice(start)) for (const near of now.cellsRound(cell)) hidden[near] = 1;
}

/** A base that is only partly in view is hidden whole, so that its change is judged at one time. */
function standsInView(memory: TableMemory, stands: readonly Stand[], picture: Planes, hidden: Uint8Array): Stand[] {
  const putOff: number[] = [];
  const inView = stands.filter(({ shown, arrivedMs }) => {
    const footprint = apparentFootprint(memory.camera, shown);
    const cells = cellsUnder(picture, footprint);
    const isWhole = boundsHold(picture.bounds, clipBounds(boundsRound(footprint), memory.clear.bounds));
    if (isWhole && meanOver(cells, (cell) => hidden[cell]!) <= MOST_HIDDEN) return arrivedMs > -Infinity;
    putOff.push(...cells);
    return false;
  });
  for (const cell of putOff) hidden[cell] = 1;
  return inView;
}

/** Undefined if nothing has changed. */
export function takeIn(memory: TableMemory, tracker: Tracker, sight: Sight, picture: Planes): Patch | undefined {
  const [{ camera }, { timeMs }] = [memory, sight.frame];
  const { hidden, lit } = sight.masks(picture);
  const near = standsNear(tracker.stands(), picture.bounds);
  const comparison = memory.compare(picture, hidden, lit);
  if (sight.isAnyMoving) hideRestOfArm(comparison, hidden);
  const inView = standsInView(memory, near, picture, hidden);
  disregard(comparison, hidden);
  const disturbances = inView.flatMap((stand) => {
    const disturbance = disturbanceOf(stand, camera, comparison);
    if (!disturbance) stand.checkedMs = timeMs;
    return disturbance ?? [];
  });
  const squares = changedSquares(comparison);
  if (squares.length + disturbances.length === 0) return undefined;

  const paletteOf = (stands: readonly Stand[]): number[] =>
    averageLooks(stands.map(({ sighting }) => sighting.looks).filter((looks) => looks.length > 0));
  const movers = [...disturbances, ...tracker.wanted()].map(({ stand }) => stand);
  const palette = averageLooks([paletteOf(movers), paletteOf(tracker.stands())].filter((looks) => looks.length > 0));
  const [models, cells] = [near.map(({ shown }) => shown), disturbances.flatMap((one) => one.cells)];
  memory.commit(comparison, models, cells, palette, timeMs);

  const disturbed = disturbances.map((one) => aftermathOf(one, memory, comparison));
  const indexOf = memory.indexer(picture);
  const isForeign = (square: number[]): boolean =>
    meanOver(square, (cell) => comparison.change[cell]! * memory.foreign[indexOf(cell)]!) > SQUARE.share;
  const reachOf = (square: number[]): Bounds =>
    growBounds(boundsOf([picture.centerOf(square[0]!), picture.centerOf(square.at(-1)!)]), OFF_CENTRE);
  const spotOf = ({ stand }: Aftermath): Bounds => boundsRound(apparentFootprint(camera, stand.shown));
  const spots = disturbed.map(spotOf);
  const elsewhere = squares.map(reachOf).filter((reach) => !spots.some((spot) => boundsOverlap(spot, reach)));
  return {
    window: picture.bounds,
    disturbed,
    busy: [...squares.filter(isForeign).map(reachOf), ...disturbed.filter((one) => !isPlainlyGone(one)).map(spotOf)],
    area: (elsewhere.length * SQUARE.side ** 2) / picture.cellsPerInch ** 2,
  };
}
