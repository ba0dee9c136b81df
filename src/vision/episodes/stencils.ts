// Which cells of a picture of the table a model takes up.
import { boundsOf, boundsOverlap, growBounds, type Bounds } from '../../geometry/bounds';
import { centerOf, halfAxes, outerRadius, type Footprint } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { toRadians, type Point } from '../../geometry/spaces';
import { clamp, subtract } from '../../geometry/vector';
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

/** Visits the cells that a model's base and leaning figure may hide, with the share of its height that is seen there. */
export function forSilhouette(
  picture: Planes,
  camera: Camera,
  { footprint, elevation }: Detection,
  margin: number,
  visit: (cell: number, height: number) => void,
): void {
  const { bounds, cellsPerInch, columns, rows } = picture;
  const radius = outerRadius(footprint);
  const tall = Math.max(FIGURE_HEIGHT, footprint.shape === 'polygon' ? 0 : 1.5 * radius);
  const [foot, head] = [0, tall].map((up) => apparentPlace(camera, centerOf(footprint), elevation + up)) as [
    Point,
    Point,
  ];
  const [leanX, leanY] = subtract(head, foot);
  const [reach, shrink, inside] = [radius + margin, radius / (radius + margin), insideTest(footprint)];
  const contains = (dx: number, dy: number): boolean =>
    dx * dx + dy * dy <= reach * reach && inside(dx * shrink, dy * shrink);
  const { minX, minY, maxX, maxY } = growBounds(boundsOf([foot, head]), reach);
  const indexOf = (inches: number, count: number): number => clamp(Math.round(inches * cellsPerInch), 0, count);
  const [left, right] = [indexOf(minX - bounds.minX, columns), indexOf(maxX - bounds.minX, columns)];
  for (let row = indexOf(minY - bounds.minY, rows); row < indexOf(maxY - bounds.minY, rows); row++) {
    const dy = bounds.minY + (row + 0.5) / cellsPerInch - foot[1];
    for (let column = left; column < right; column++) {
      const dx = bounds.minX + (column + 0.5) / cellsPerInch - foot[0];
      for (let slice = 0; slice <= FIGURE_SLICES; slice++) {
        const height = slice / FIGURE_SLICES;
        if (!contains(dx - height * leanX, dy - height * leanY)) continue;
        visit(row * columns + column, height);
        break;
      }
    }
  }
}

export function meanOver(cells: readonly number[], value: (cell: number) => number): number {
  let sum = 0;
  for (const cell of cells) sum += value(cell);
  return sum / (cells.length || 1);
}
