// Which cells of a picture of the table a model takes up.
import { boundsOf, boundsOverlap, growBounds, type Bounds } from '../../geometry/bounds';
import { centerOf, halfAxes, moveFootprint, outerRadius, type Footprint } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { toRadians } from '../../geometry/spaces';
import { apparentPlace, type Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { Stand } from '../../tracking/stand';
import type { Planes } from '../detector/planes';

/** Inches. Few figures are taller than this, or than their base is wide. */
const FIGURE_HEIGHT = 1.6;
const FIGURE_SLICES = 4;
/** Inches beyond a part of the table from which a figure may lean into it. */
const LEANS_IN = 3;

export const boundsRound = (footprint: Footprint, margin = 0): Bounds =>
  growBounds(boundsOf([centerOf(footprint)]), outerRadius(footprint) + margin);

export const standsNear = (stands: readonly Stand[], bounds: Bounds): Stand[] =>
  stands.filter(({ shown }) => boundsOverlap(boundsRound(shown.footprint, LEANS_IN), bounds));

/** For steps from a footprint's centre that are within its outer radius. It runs for every cell, so it makes no points. */
function insideTest(footprint: Footprint): (dx: number, dy: number) => boolean {
  if (footprint.shape === 'round') return () => true;
  const [x, y] = centerOf(footprint);
  if (footprint.shape === 'polygon') return (dx, dy) => polygonContains(footprint.points, [x + dx, y + dy]);
  const [[length, width], angle] = [halfAxes(footprint), toRadians(footprint.angleDeg)];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (dx, dy) => {
    const along = (dx * cos + dy * sin) / length;
    const across = (dy * cos - dx * sin) / width;
    return (
      (footprint.shape === 'rect' ? Math.max(along * along, across * across) : along * along + across * across) <= 1
    );
  };
}

/** The cells under a footprint that is grown by `margin` inches. */
export function cellsUnder(picture: Planes, footprint: Footprint, margin = 0): number[] {
  const { bounds, cellsPerInch, columns, rows } = picture;
  const [[x, y], radius] = [centerOf(footprint), outerRadius(footprint)];
  const [reach, shrink] = [radius + margin, radius / (radius + margin)];
  const contains = insideTest(footprint);
  const first = (inches: number): number => Math.max(0, Math.floor(inches * cellsPerInch));
  const cells: number[] = [];
  for (let row = first(y - reach - bounds.minY); row < rows; row++) {
    const dy = bounds.minY + (row + 0.5) / cellsPerInch - y;
    if (dy > reach) break;
    for (let column = first(x - reach - bounds.minX); column < columns; column++) {
      const dx = bounds.minX + (column + 0.5) / cellsPerInch - x;
      if (dx > reach) break;
      if (dx * dx + dy * dy <= reach * reach && contains(dx * shrink, dy * shrink)) cells.push(row * columns + column);
    }
  }
  return cells;
}

/** The cells that a model's base and leaning figure may hide, each with the least height at which it does, as a share. */
export function silhouette(picture: Planes, camera: Camera, model: Detection, margin: number): Map<number, number> {
  const { footprint, elevation } = model;
  const height = Math.max(FIGURE_HEIGHT, footprint.shape === 'polygon' ? 0 : 1.5 * outerRadius(footprint));
  const cells = new Map<number, number>();
  for (let slice = FIGURE_SLICES; slice >= 0; slice--) {
    const share = slice / FIGURE_SLICES;
    const place = apparentPlace(camera, centerOf(footprint), elevation + share * height);
    for (const cell of cellsUnder(picture, moveFootprint(footprint, place), margin)) cells.set(cell, share);
  }
  return cells;
}

export function meanOver(cells: readonly number[], value: (cell: number) => number): number {
  let sum = 0;
  for (const cell of cells) sum += value(cell);
  return sum / (cells.length || 1);
}
