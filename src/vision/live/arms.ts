import { boundsContain, growBounds, tableBounds } from '../../geometry/bounds';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { CellGrid, Cells } from './cell-grid';

/** An arm comes from at least this far beyond the table, in inches, and hides at least this much of it. */
const REACH_FROM = 2;
const LEAST_AREA = 6;
/** In cells. */
const FRINGE = 2;

export interface ArmClues {
  /** Cells that differ from their last clear view, at all and nearly throughout. */
  readonly changed: Cells;
  readonly solid: Cells;
  /** From the detector. */
  readonly hands: readonly Polygon[];
  /** Cells in which a model is plainly seen. */
  readonly plainModels: Cells;
}

export const cellsOfHands = (grid: CellGrid, hands: readonly Polygon[], among: Cells): Cells =>
  grid.flag((cell) => among[cell] && hands.some((hand) => polygonContains(hand, grid.center(cell))));

/**
 * The cells that hands and arms hide. The detector knows what a hand looks like; besides that, any solid change that
 * reaches in from beyond the table counts, whatever the sleeve, unless models show through it, as through a shadow.
 */
export function findArms(grid: CellGrid, { changed, solid, hands, plainModels }: ArmClues): Cells {
  const near = growBounds(tableBounds(grid.camera.table), REACH_FROM);
  const isOutside = (cell: number): boolean => grid.around(cell).length < 9 || !boundsContain(near, grid.center(cell));
  const arms = cellsOfHands(grid, hands, changed);
  for (const patch of grid.patches(solid)) {
    const onTable = patch.filter((cell) => grid.onTable[cell]);
    if (onTable.length * grid.cellArea < LEAST_AREA || !patch.some(isOutside)) continue;
    // A tight unit that was just set down against the table's edge is a solid change too.
    const showingThrough = onTable.filter((cell) => plainModels[cell] && grid.around(cell).every((c) => solid[c]));
    if (showingThrough.length >= 2) continue;
    // Where a sleeve is as light as the table it hardly shows, so the changes all round a solid one go with it.
    let reached = patch;
    for (let step = 0; step < FRINGE; step++) reached = [...new Set(reached.flatMap((cell) => grid.around(cell)))];
    for (const cell of reached) if (changed[cell] && !plainModels[cell]) arms[cell] = 1;
  }
  return arms;
}
