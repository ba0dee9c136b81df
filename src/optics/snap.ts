import type { CameraPixel } from '../geometry/spaces';
import { add, apart, dot, lerp, scale, subtract } from '../geometry/vector';
import { applyHomography, fitHomography } from './homography';
import { halfDiagonal, type ImageSize } from './lens';

export interface RgbaImage extends ImageSize {
  readonly data: ArrayLike<number>;
}

const CHANNELS = [0, 1, 2];

/** Bilinear; beyond the picture, the nearest pixel. */
function levelAt({ width, height, data }: RgbaImage, x: number, y: number, channel: number): number {
  const [u, v] = [Math.min(Math.max(x, 0), width - 1.001), Math.min(Math.max(y, 0), height - 1.001)];
  const [at, across, down] = [4 * (Math.floor(v) * width + Math.floor(u)) + channel, u % 1, v % 1];
  const row = (start: number): number => data[start]! * (1 - across) + data[start + 4]! * across;
  return row(at) * (1 - down) + row(at + 4 * width) * down;
}

function slopeAt(image: RgbaImage, [x, y]: CameraPixel, [dx, dy]: CameraPixel, channel: number): number {
  return levelAt(image, x + dx, y + dy, channel) - levelAt(image, x - dx, y - dy, channel);
}

const SNAP_WINDOW = 11;
/** Where two clean edges meet, their slopes point past the corner by no more than this many pixels. */
const CLEAN_CORNER = 1.5;

/** The exact corner near a click, where two clear edges meet (Förstner's method); otherwise the click itself. */
export function snapToCorner(image: RgbaImage, click: CameraPixel, reach: number): CameraPixel {
  let corner = click;
  let miss = Infinity;
  for (let round = 0; round < 3; round++) {
    const slopes: { at: CameraPixel; slope: CameraPixel }[] = [];
    for (let dy = -SNAP_WINDOW; dy <= SNAP_WINDOW; dy++) {
      for (let dx = -SNAP_WINDOW; dx <= SNAP_WINDOW; dx++) {
        const at = add(corner, [dx, dy]);
        for (const c of CHANNELS)
          slopes.push({ at, slope: [slopeAt(image, at, [1, 0], c), slopeAt(image, at, [0, 1], c)] });
      }
    }
    // The mat's own texture is left out.
    const steepest = Math.max(...slopes.map(({ slope }) => dot(slope, slope)));
    const edges = slopes.filter(({ slope }) => dot(slope, slope) > steepest / 5);
    const sum = (term: (slope: CameraPixel, offset: number) => number): number =>
      edges.reduce((total, { at, slope }) => total + term(slope, dot(slope, subtract(at, corner))), 0);
    const [xx, xy, yy] = [sum(([x]) => x * x), sum(([x, y]) => x * y), sum(([, y]) => y * y)];
    const [bx, by] = [sum(([x], offset) => x * offset), sum(([, y], offset) => y * offset)];
    const determinant = xx * yy - xy * xy;
    if (!(determinant > 0.08 * (xx + yy) ** 2)) return click;
    miss = Math.sqrt(sum((_, offset) => offset * offset) / (xx + yy));
    corner = add(corner, [(yy * bx - xy * by) / determinant, (xx * by - xy * bx) / determinant]);
  }
  return miss < CLEAN_CORNER && apart(corner, click) <= reach ? corner : click;
}

const EDGE_SAMPLES = 80;
/** The most that a lens bows an edge, in half-diagonals. */
const MOST_BOW = 0.06;
const BOW_STEP = 0.25;
/** A traced edge must stand out this much from the curves beside it. */
const STANDS_OUT = 1.8;

function traceEdge(image: RgbaImage, from: CameraPixel, to: CameraPixel, middle: CameraPixel): CameraPixel | undefined {
  const along = scale(subtract(to, from), 1 / apart(from, to));
  const across: CameraPixel = [-along[1], along[0]];
  const bowed = (share: number, bow: number): CameraPixel =>
    add(lerp(from, to, share), scale(across, 4 * bow * share * (1 - share)));
  // Texture changes sign along a curve, and an edge does not; so the slopes are summed before their size is taken.
  const contrast = (bow: number): number => {
    const samples = Array.from({ length: EDGE_SAMPLES }, (_, i) => bowed(0.15 + (0.7 * i) / EDGE_SAMPLES, bow));
    return Math.hypot(...CHANNELS.map((c) => samples.reduce((sum, at) => sum + slopeAt(image, at, across, c), 0)));
  };
  const steps = Math.round((MOST_BOW * halfDiagonal(image)) / BOW_STEP);
  const trials = Array.from({ length: 2 * steps + 1 }, (_, i) => (i - steps) * BOW_STEP).map((bow) => ({
    bow,
    contrast: contrast(bow),
  }));
  const best = trials.reduce((a, b) => (b.contrast > a.contrast ? b : a));
  const rival = Math.max(...trials.filter(({ bow }) => Math.abs(bow - best.bow) > 6).map((trial) => trial.contrast));
  if (best.contrast < STANDS_OUT * rival || best.contrast < 5 * EDGE_SAMPLES) return undefined;
  return bowed(apart(from, middle) / apart(from, to), best.bow);
}

const UNIT_CORNERS: CameraPixel[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Where the middles of the four edges would be, were the lens perfect. */
export function straightMiddles(corners: readonly CameraPixel[]): CameraPixel[] {
  const toPixels = fitHomography(UNIT_CORNERS, corners);
  return UNIT_CORNERS.map((corner, i) => applyHomography(toPixels, lerp(corner, UNIT_CORNERS[(i + 1) % 4]!, 0.5)));
}

/** Follows each of the table's edges from corner to corner, and gives its middle; undefined for an unclear edge. */
export function traceEdgeMiddles(image: RgbaImage, corners: readonly CameraPixel[]): (CameraPixel | undefined)[] {
  return straightMiddles(corners).map((middle, i) => traceEdge(image, corners[i]!, corners[(i + 1) % 4]!, middle));
}
