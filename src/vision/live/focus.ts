import { clamp } from '../../geometry/vector';
import { pixelsPerInch } from '../../optics/camera';
import { greyOf } from '../image';
import { median } from '../../geometry/median';
import type { CellGrid } from './cell-grid';
import type { Frame } from '../frame';
import type { OwnLight } from './projected-light';

/** An edge is looked at through two blurs of our own, of these widths in pixels of a 24 pixel inch. */
const [FINE, COARSE] = [1, 2.5];
const USUAL_PIXELS_PER_INCH = 24;
/** Grey levels across two thumbnail pixels. A fainter edge says little about focus. */
const LEAST_CONTRAST = 8;

interface Edge {
  readonly x: number;
  readonly y: number;
  readonly contrast: number;
}

const contrastAt = (grey: Uint8Array, width: number, at: number): number =>
  Math.abs(grey[at + 1]! - grey[at - 1]!) + Math.abs(grey[at + width]! - grey[at - width]!);

function strongestEdge(zones: CellGrid, grey: Uint8Array, zone: number, isShunned?: (pixel: number) => unknown): Edge {
  const { width, height } = zones;
  let best = { x: 0, y: 0, contrast: 0 };
  zones.forPixels(zone, (at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1 || isShunned?.(at)) return;
    const contrast = contrastAt(grey, width, at);
    if (contrast > best.contrast) best = { x, y, contrast };
  });
  return best;
}

/** A Gaussian blur of a square. It works along the rows and writes them as columns, twice. */
function blurred(levels: ArrayLike<number>, side: number, sigma: number): ArrayLike<number> {
  const reach = Math.ceil(2.5 * sigma);
  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) => Math.exp(-(((i - reach) / sigma) ** 2) / 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const pass = (from: ArrayLike<number>): Float32Array => {
    const to = new Float32Array(side * side);
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        let sum = 0;
        for (let i = -reach; i <= reach; i++) sum += weights[i + reach]! * from[y * side + clamp(x + i, 0, side - 1)]!;
        to[x * side + y] = sum / total;
      }
    }
    return to;
  };
  return pass(pass(levels));
}

/** The steepest slope, squared, away from the square's border. */
function steepest(levels: ArrayLike<number>, side: number): number {
  const border = side >> 2;
  let most = 0;
  for (let y = border; y < side - border; y++) {
    for (let at = y * side + border; at < (y + 1) * side - border; at++) {
      most = Math.max(most, (levels[at + 1]! - levels[at - 1]!) ** 2 + (levels[at + side]! - levels[at - side]!) ** 2);
    }
  }
  return most;
}

/** A step that a lens has blurred by σ, and we by s, has a slope in proportion to 1 / √(σ² + s²). So two s give σ. */
async function blurAt(frame: Frame, { x, y }: Edge, scale: number): Promise<number> {
  const { size, thumbnail } = frame;
  const side = Math.round(32 * scale);
  const corner = (at: number, limit: number): number =>
    clamp(Math.round((at + 0.5) * thumbnail.step - side / 2), 0, limit - side);
  const grey = greyOf(
    await frame.crop({ x: corner(x, size.width), y: corner(y, size.height), width: side, height: side }),
  );
  const [fine, coarse] = [FINE * scale, COARSE * scale];
  const ratio = Math.max(
    1.05,
    steepest(blurred(grey, side, fine), side) / (steepest(blurred(grey, side, coarse), side) || 1),
  );
  return Math.sqrt(Math.max(0, (coarse ** 2 - ratio * fine ** 2) / (ratio - 1)));
}

/**
 * How far the picture is blurred in some zones, as a Gaussian's σ in camera pixels: the median over their `count`
 * strongest edges, at full resolution. Undefined where there is no edge to judge by. With an `earlier` thumbnail, only
 * its edges count, so that the soft rim of a new shadow does not. Nor do those of our own `light`.
 */
export async function measureBlur(
  frame: Frame,
  zones: CellGrid,
  among: readonly number[],
  count: number,
  { earlier = frame.thumbnail.data, light }: { earlier?: Uint8Array; light?: OwnLight } = {},
): Promise<number | undefined> {
  const lit = light?.lit();
  const isShunned = light && ((pixel: number): unknown => lit![pixel] || light.switching?.[pixel]);
  const edges = among
    .map((zone) => ({ zone, ...strongestEdge(zones, earlier, zone, isShunned) }))
    .filter(({ x, y }) => contrastAt(frame.thumbnail.data, zones.width, y * zones.width + x) >= LEAST_CONTRAST)
    .sort((a, b) => b.contrast - a.contrast)
    .slice(0, count);
  const blurs: number[] = [];
  for (const edge of edges) {
    const scale = clamp(pixelsPerInch(zones.camera, zones.center(edge.zone)) / USUAL_PIXELS_PER_INCH, 1, 2);
    blurs.push(await blurAt(frame, edge, scale));
  }
  return blurs.length > 0 ? median(blurs) : undefined;
}
