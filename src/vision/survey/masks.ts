import { contours } from 'd3-contour';
import { boundsOf, clipBounds, growBounds, type Bounds } from '../../geometry/bounds';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import { areaOf } from '../../geometry/region';
import type { Terrain } from '../../geometry/terrain';
import { apparentPlace, type Eye } from '../../optics/camera';
import { Planes } from '../detector/planes';

/** The outer borders of where a plane exceeds `level`, largest first. */
export function bordersOf(planes: Planes, plane: ArrayLike<number>, level: number): Polygon[] {
  const { coordinates } = contours()
    .size([planes.columns, planes.rows])
    .contour(plane as number[], level);
  return coordinates
    .map(([outer]) => outer!.slice(1).map(([x, y]) => planes.pointAt(x! - 0.5, y! - 0.5)))
    .sort((a, b) => areaOf(b) - areaOf(a));
}

/** The cells whose centres lie within `bounds`. */
export function cellsWithin(planes: Planes, bounds: Bounds): number[] {
  const { minX, minY, maxX, maxY } = clipBounds(planes.snapped(bounds), planes.bounds);
  const [cells, step] = [[] as number[], 1 / planes.cellsPerInch];
  for (let y = minY + step / 2; y < maxY; y += step) {
    for (let x = minX + step / 2; x < maxX; x += step) cells.push(planes.cellAt([x, y]));
  }
  return cells;
}

export const cellsInside = (planes: Planes, outline: Polygon): number[] =>
  cellsWithin(planes, boundsOf(outline)).filter((cell) => polygonContains(outline, planes.centerOf(cell)));

type Solid = Pick<Terrain, 'outline' | 'height'>;

/** A piece's outline as the camera sees it at heights from the table to its top. */
export function slicesOf({ outline, height }: Solid, camera: Eye): Polygon[] {
  const [top, steps] = [Math.min(height, camera.position[2] / 2), Math.ceil(2 * height)];
  return Array.from({ length: steps + 1 }, (_, i) =>
    outline.map((corner) => apparentPlace(camera, corner, (top * i) / (steps || 1))),
  );
}

/** A ruin's walls and floors as the camera sees them. */
export function facesOf({ walls = [], floors = [] }: Terrain, camera: Eye): Polygon[] {
  const raised = (outline: Polygon, height: number): Polygon =>
    outline.map((at) => apparentPlace(camera, at, Math.min(height, camera.position[2] / 2)));
  return [
    ...walls.map(({ from, to, height }) => [from, to, ...raised([to, from], height)]),
    ...floors.map(({ outline, height }) => raised(outline, height)),
  ];
}

export const seenBounds = (solid: Solid, camera: Eye, margin = 0): Bounds =>
  growBounds(boundsOf(slicesOf(solid, camera).flat()), margin);

/** The cells that a piece could cover in the picture. */
export const cellsBehind = (planes: Planes, solid: Solid, camera: Eye): Set<number> =>
  new Set(slicesOf(solid, camera).flatMap((slice) => cellsInside(planes, slice)));

/** Each cell becomes the mean of those within `reach` cells along both axes. */
export function blurred({ columns, rows }: Planes, plane: Float32Array, reach: number): Float32Array {
  const along = (source: Float32Array, lines: number, length: number, across: number, step: number): Float32Array => {
    const [result, sums] = [new Float32Array(source.length), new Float64Array(length + 1)];
    for (let line = 0; line < lines; line++) {
      for (let i = 0; i < length; i++) sums[i + 1] = sums[i]! + source[line * across + i * step]!;
      for (let i = 0; i < length; i++) {
        const from = Math.max(0, i - reach);
        const to = Math.min(length, i + reach + 1);
        result[line * across + i * step] = (sums[to]! - sums[from]!) / (to - from);
      }
    }
    return result;
  };
  return along(along(plane, rows, columns, columns, 1), columns, rows, 1, columns);
}

/** The highest cells of a plane that reach `least` and lie `spacing` inches apart, highest first. */
export function peaksOf(planes: Planes, plane: Float32Array, least: number, spacing: number): number[] {
  const isTop = (cell: number): boolean => planes.cellsRound(cell).every((other) => !(plane[other]! > plane[cell]!));
  const tops = [...plane.keys()].filter((cell) => plane[cell]! >= least && isTop(cell));
  const [peaks, near] = [[] as number[], new Uint8Array(plane.length)];
  for (const cell of tops.sort((a, b) => plane[b]! - plane[a]!)) {
    if (near[cell]) continue;
    peaks.push(cell);
    for (const other of cellsWithin(planes, growBounds(boundsOf([planes.centerOf(cell)]), spacing))) near[other] = 1;
  }
  return peaks;
}
