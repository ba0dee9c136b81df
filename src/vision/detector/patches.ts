import { median } from '../../geometry/median';
import type { Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { add, average, lerp, rotate } from '../../geometry/vector';
import { withMats, type Cv } from '../opencv';
import type { Planes } from './planes';

/** Cells that belong together, as indices into a plane. */
export type Patch = readonly number[];

/** An edge is about two cells thick, and diagonal steps count double. */
const EDGE_DEPTH = 3;
/** A core of fewer cells is a flaw in an edge, not a piece of its own. */
const SMALLEST_CORE = 30;

const NEIGHBOURS = 4;

/** Left, right, above or below; the cell itself at the border. */
function neighbourOf({ columns, rows }: Planes, cell: number, which: number): number {
  if (which === 0) return cell % columns > 0 ? cell - 1 : cell;
  if (which === 1) return cell % columns < columns - 1 ? cell + 1 : cell;
  if (which === 2) return cell >= columns ? cell - columns : cell;
  return cell < (rows - 1) * columns ? cell + columns : cell;
}

/** Far faster than `flat()`. */
const joined = (parts: readonly number[][]): number[] => ([] as number[]).concat(...parts);

/** Takes the `free` cells that touch `cells`. */
function spread(maps: Planes, cells: Patch, free: Uint8Array): number[] {
  const taken: number[] = [];
  for (const cell of cells) {
    for (let which = 0; which < NEIGHBOURS; which++) {
      const next = neighbourOf(maps, cell, which);
      if (free[next]) taken.push(next);
      free[next] = 0;
    }
  }
  return taken;
}

/** Takes all `free` cells, in connected groups. */
function groups(maps: Planes, free: Uint8Array): number[][] {
  const found: number[][] = [];
  for (let cell = free.indexOf(1); cell >= 0; cell = free.indexOf(1, cell)) {
    const rings = [[cell]];
    free[cell] = 0;
    while (rings.at(-1)!.length > 0) rings.push(spread(maps, rings.at(-1)!, free));
    found.push(joined(rings));
  }
  return found;
}

/** The connected patches where `logits` are positive. Patches that touch are parted where `edges` are positive. */
export function patchesOf(maps: Planes, logits: Float32Array, edges?: Float32Array): Patch[] {
  const free = new Uint8Array(logits.length);
  const inner = new Uint8Array(logits.length);
  for (let cell = 0; cell < logits.length; cell++) {
    free[cell] = logits[cell]! > 0 ? 1 : 0;
    inner[cell] = edges && edges[cell]! < 0 ? free[cell]! : 0;
  }
  const cores = groups(maps, inner).filter((core) => core.length >= SMALLEST_CORE);
  for (const cell of joined(cores)) free[cell] = 0;
  const grown = cores.map((core) => [core]);
  for (let depth = 0; depth < EDGE_DEPTH; depth++) {
    for (const rings of grown) rings.push(spread(maps, rings.at(-1)!, free));
  }
  // Walls are all edge and have no core.
  return [...grown.map((rings) => joined(rings)), ...groups(maps, free)];
}

export const patchArea = (maps: Planes, patch: Patch): number => patch.length / maps.cellsPerInch ** 2;

export function patchMean(patch: Patch, plane: Float32Array, read = (value: number): number => value): number {
  let sum = 0;
  for (const cell of patch) sum += read(plane[cell]!);
  return sum / patch.length;
}

/** A patch's outer border, to within about a cell. */
export function traceOutline(cv: Cv, maps: Planes, patch: Patch): Polygon {
  return withMats((keep) => {
    const mask = keep(cv.Mat.zeros(maps.rows, maps.columns, cv.CV_8UC1));
    const cells = mask.data;
    for (const cell of patch) cells[cell] = 1;
    const [contours, simplified] = [keep(new cv.MatVector()), keep(new cv.Mat())];
    cv.findContours(mask, contours, keep(new cv.Mat()), cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE);
    cv.approxPolyDP(keep(contours.get(0)), simplified, 0.8, true);
    const corners = simplified.data32S;
    return Array.from({ length: simplified.rows }, (_, i) => maps.pointAt(corners[2 * i]!, corners[2 * i + 1]!));
  });
}

/** Where `logits` pass through zero round a patch, to a fraction of a cell. */
function borderPoints(maps: Planes, patch: Patch, logits: Float32Array): Point[] {
  const members = new Set(patch);
  const points: Point[] = [];
  for (const cell of patch) {
    for (let which = 0; which < NEIGHBOURS; which++) {
      const next = neighbourOf(maps, cell, which);
      if (members.has(next)) continue;
      const share = logits[next]! > 0 ? 0.5 : logits[cell]! / (logits[cell]! - logits[next]!);
      points.push(lerp(maps.centerOf(cell), maps.centerOf(next), share));
    }
  }
  return points;
}

export interface FittedRectangle {
  readonly corners: Polygon;
  readonly length: number;
  readonly width: number;
  /** The mean distance from the patch's border to the rectangle, in inches. */
  readonly misfit: number;
}

/** Each side is the median of the border points nearest to it, so rounded corners and a gun barrel do not move it. */
function rectangleAt(border: readonly Point[], angle: number): FittedRectangle {
  const middle = average(border);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let sides = [-Infinity, -Infinity, -Infinity, -Infinity];
  const reaches = border.map((point) => {
    const along = (point[0] - middle[0]) * cos + (point[1] - middle[1]) * sin;
    const across = (point[1] - middle[1]) * cos - (point[0] - middle[0]) * sin;
    const reach = [along, across, -along, -across];
    for (let side = 0; side < 4; side++) sides[side] = Math.max(sides[side]!, reach[side]!);
    return reach;
  });
  let misfit = 0;
  for (let pass = 0; pass < 3; pass++) {
    const nearest: number[][] = [[], [], [], []];
    misfit = 0;
    for (const reach of reaches) {
      let side = 0;
      for (let other = 1; other < 4; other++) {
        if (reach[other]! - sides[other]! > reach[side]! - sides[side]!) side = other;
      }
      nearest[side]!.push(reach[side]!);
      misfit += Math.abs(reach[side]! - sides[side]!) / reaches.length;
    }
    sides = sides.map((side, i) => (nearest[i]!.length > 0 ? median(nearest[i]!) : side));
  }
  const [right, bottom, left, top] = sides as [number, number, number, number];
  const corner = (x: number, y: number): Point => add(middle, rotate([x, y], angle));
  return {
    corners: [corner(-left, -top), corner(right, -top), corner(right, bottom), corner(-left, bottom)],
    length: Math.max(left + right, top + bottom),
    width: Math.min(left + right, top + bottom),
    misfit,
  };
}

export function fitRectangle(maps: Planes, patch: Patch, logits: Float32Array): FittedRectangle {
  const border = borderPoints(maps, patch, logits);
  let [best, bestAngle] = [rectangleAt(border, 0), 0];
  const tryAngle = (angle: number): void => {
    const fitted = rectangleAt(border, angle);
    if (fitted.misfit < best.misfit) [best, bestAngle] = [fitted, angle];
  };
  const coarsest = Math.PI / 12;
  for (let i = 1; i < 6; i++) tryAngle(i * coarsest);
  for (let step = coarsest / 2; step > 0.004; step /= 2) [bestAngle - step, bestAngle + step].forEach(tryAngle);
  return best;
}
