// How far a figure leans out of its base in the picture, which tells how tall it is.
import type { Leaning } from '../../game/board/miniature';
import { boundsContain, tableBounds } from '../../geometry/bounds';
import { centerOf, outerRadius, outlineOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { add, apart, cross, dot, scale, subtract } from '../../geometry/vector';
import { apparentCenter, apparentFootprint, isHull, type Detection } from '../../tracking/observation';
import { cellsUnder, meanOver } from './stencils';
import type { TableMemory } from './table-memory';

/** Inches of lean for each of height. Nearer to the camera's foot, a figure hardly leaves its base. */
const LEAST_LEAN = 0.2;
/** No figure is taller than so many inches, and so many of its base's radii. */
const TALLEST = { inches: 1.5, radii: 3 };
/** Inches from the rim between which the ground's colours are taken. */
const AROUND = { from: 0.5, to: 1.3 };
/** Inches: the narrowest thing that counts as a part of the figure. A spear does not. */
const NARROWEST = 0.3;
/** The share of the rim's radius, on each side of its middle, in which the top is looked for. */
const CORRIDOR = 0.7;
/** Inches of plain ground that must lie beyond a figure for its end to be believed. */
const CLEAR_BEYOND = 0.3;

/** From 0 to 1 for a cell. What came with the model is the surest sign, and colours must do for one that was always there. */
function figureTest(memory: TableMemory, model: Detection, isBeside: (at: Point) => boolean): (cell: number) => number {
  const { clear, camera, colours, foreign, changedMs } = memory;
  const footprint = apparentFootprint(camera, model);
  const hasChanged = (cell: number): number => Number(changedMs[cell]! > -Infinity);
  if (meanOver(cellsUnder(clear, footprint), hasChanged) > 0.5) return (cell) => hasChanged(cell) * foreign[cell]!;
  const near = new Set(cellsUnder(clear, footprint, AROUND.from));
  const around = cellsUnder(clear, footprint, AROUND.to).filter(
    (cell) => !near.has(cell) && !foreign[cell] && isBeside(clear.centerOf(cell)),
  );
  const [own, ground] = [memory.looksOf(model), colours.of(clear, around)];
  return (cell) => colours.foreignness(clear, cell, own, ground);
}

/** Undefined where the picture does not say: under the camera, or where the figure leans over another or off the table. */
export function leaningOf(memory: TableMemory, model: Detection, others: readonly Detection[]): Leaning | undefined {
  const { clear, camera } = memory;
  const [[x, y, above], footprint] = [camera.position, apparentFootprint(camera, model)];
  const middle = centerOf(footprint);
  const distance = apart(middle, [x, y]);
  const perInch = distance / (above - model.elevation - outerRadius(footprint) * 2);
  if (isHull(model) || perInch < LEAST_LEAN) return undefined;
  const away = scale(subtract(middle, [x, y]), 1 / distance);
  const [along, across] = [
    (at: Point): number => dot(subtract(at, middle), away),
    (at: Point): number => Math.abs(cross(subtract(at, middle), away)),
  ];
  const outline = outlineOf(footprint, 0.05);
  const [rim, halfWidth] = [Math.max(...outline.map(along)), Math.max(...outline.map(across))];
  const isFigure = figureTest(memory, model, (at) => along(at) < 0 || across(at) > halfWidth + AROUND.from);

  const step = 1 / clear.cellsPerInch;
  const pointAt = (out: number, aside = 0): Point =>
    add(middle, add(scale(away, out), scale([-away[1], away[0]], aside)));
  const [lanes, width] = [Math.round((CORRIDOR * halfWidth) / step), Math.round(NARROWEST / step)];
  const figureAt = (out: number): number => {
    const row = Array.from({ length: 2 * lanes + 1 }, (_, i) =>
      isFigure(clear.cellAt(pointAt(out, (i - lanes) * step))),
    );
    return Math.max(0, ...row.slice(width - 1).map((_, i) => Math.min(...row.slice(i, i + width))));
  };
  const neighbours = others.map((other) => [apparentCenter(camera, other), outerRadius(other.footprint)] as const);
  const isOpen = (at: Point): boolean =>
    boundsContain(tableBounds(camera.table), at) &&
    neighbours.every(([center, radius]) => apart(center, at) > radius + halfWidth / 2);

  // The figure ends where it has most outweighed the ground.
  const farthest = rim + perInch * (TALLEST.inches + TALLEST.radii * outerRadius(footprint));
  let [reach, lead, best, out] = [rim, 0, 0, rim + step];
  for (; out < farthest && isOpen(pointAt(out)); out += step) {
    lead += figureAt(out) - 0.5;
    if (lead > best) [best, reach] = [lead, out];
  }
  const hundredths = (inches: number): number => Math.round(100 * inches) / 100;
  if (out - reach < CLEAR_BEYOND) return undefined;
  return { reach: hundredths(reach), rim: hundredths(rim), perInch: hundredths(perInch) };
}
