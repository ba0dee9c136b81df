import { boundsOf, type Bounds } from '../../geometry/bounds';
import type { CameraPixel } from '../../geometry/spaces';
import { apart, clamp } from '../../geometry/vector';
import { tableToCamera, type Camera } from '../../optics/camera';
import type { Crop, PixelRect } from '../image';
import { Planes } from './planes';

export const PIXELS_PER_INCH = 20;
/** The grey that the networks were trained to see where the camera's picture ends. */
export const UNSEEN = 114;
/** The camera model is evaluated at the corners of blocks of this many pixels, and interpolated inside them. */
const BLOCK = 8;
const MOST_SAMPLES_ACROSS = 4;

/** Where the camera sees the corners of the blocks that cover `bounds`, row by row. */
function blockCorners(camera: Camera, { minX, minY, maxX, maxY }: Bounds): CameraPixel[][] {
  const step = BLOCK / PIXELS_PER_INCH;
  const steps = (from: number, to: number): number[] =>
    Array.from({ length: Math.ceil((to - from) / step - 1e-6) + 1 }, (_, i) => from + i * step);
  const xs = steps(minX, maxX);
  return steps(minY, maxY).map((y) => xs.map((x) => tableToCamera(camera, [x, y])));
}

/** The camera pixels that rectifying `bounds` reads; at least one, even when they are all out of view. */
export function pixelsUnder(camera: Camera, bounds: Bounds): PixelRect {
  const seen = boundsOf(blockCorners(camera, bounds).flat());
  const { width, height } = camera.image;
  const [x, y] = [clamp(Math.floor(seen.minX) - 1, 0, width - 1), clamp(Math.floor(seen.minY) - 1, 0, height - 1)];
  const right = clamp(Math.ceil(seen.maxX) + 2, x + 1, width);
  const bottom = clamp(Math.ceil(seen.maxY) + 2, y + 1, height);
  return { x, y, width: right - x, height: bottom - y };
}

/** One number for each RGBA pixel, red in the low byte. */
function packedPixels({ data }: Crop): Int32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** Mixes two packed pixels; `share` of the second, out of 256. Red and blue ride in one multiplication. */
function mix(a: number, b: number, share: number): number {
  const redBlue = (Math.imul(a & 0xff00ff, 256 - share) + Math.imul(b & 0xff00ff, share) + 0x800080) >>> 8;
  const green = (Math.imul(a & 0xff00, 256 - share) + Math.imul(b & 0xff00, share) + 0x8000) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

function sample(pixels: Int32Array, width: number, height: number, x: number, y: number): number {
  if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return UNSEEN * 0x10101;
  const fixedX = (x * 256) | 0;
  const fixedY = (y * 256) | 0;
  const at = (fixedY >> 8) * width + (fixedX >> 8);
  const upper = mix(pixels[at]!, pixels[at + 1]!, fixedX & 255);
  return mix(upper, mix(pixels[at + width]!, pixels[at + width + 1]!, fixedX & 255), fixedY & 255);
}

type Quad = readonly [topLeft: CameraPixel, topRight: CameraPixel, bottomLeft: CameraPixel, bottomRight: CameraPixel];

function fillBlock(view: Planes, left: number, top: number, crop: Crop, pixels: Int32Array, [a, b, c, d]: Quad): void {
  // Where the camera has more pixels than the view, several samples are averaged, or fine print would alias.
  const samplesFor = (span: number): number => clamp(Math.ceil(span / BLOCK - 0.3), 1, MOST_SAMPLES_ACROSS);
  const across = samplesFor(apart(a, b));
  const down = samplesFor(apart(a, c));
  const weight = 1 / (across * down);
  const { data, columns, rows } = view;
  const { width, height } = crop;
  const size = columns * rows;
  const blockWidth = Math.min(BLOCK, columns - left);
  for (let line = 0; line < Math.min(BLOCK, rows - top) * down; line++) {
    const v = (line + 0.5) / (BLOCK * down);
    const startX = a[0] + (c[0] - a[0]) * v;
    const startY = a[1] + (c[1] - a[1]) * v;
    const stepX = (b[0] + (d[0] - b[0]) * v - startX) / (BLOCK * across);
    const stepY = (b[1] + (d[1] - b[1]) * v - startY) / (BLOCK * across);
    let x = startX + stepX / 2 - crop.x;
    let y = startY + stepY / 2 - crop.y;
    const first = (top + Math.floor(line / down)) * columns + left;
    for (let cell = first; cell < first + blockWidth; cell++) {
      let redBlue = 0;
      let green = 0;
      for (let i = 0; i < across; i++, x += stepX, y += stepY) {
        const colour = sample(pixels, width, height, x, y);
        redBlue += colour & 0xff00ff;
        green += colour & 0xff00;
      }
      data[cell]! += (redBlue & 0xffff) * weight;
      data[cell + size]! += (green >> 8) * weight;
      data[cell + 2 * size]! += (redBlue >> 16) * weight;
    }
  }
}

/** The red, green and blue (0 to 255) of a part of the table, as if seen from straight above. */
export function rectify(crop: Crop, camera: Camera, bounds: Bounds): Planes {
  const view = new Planes(bounds, PIXELS_PER_INCH, 3);
  const pixels = packedPixels(crop);
  const corners = blockCorners(camera, bounds);
  for (let row = 0; row * BLOCK < view.rows; row++) {
    const [upper, lower] = [corners[row]!, corners[row + 1]!];
    for (let column = 0; column * BLOCK < view.columns; column++) {
      const quad: Quad = [upper[column]!, upper[column + 1]!, lower[column]!, lower[column + 1]!];
      fillBlock(view, column * BLOCK, row * BLOCK, crop, pixels, quad);
    }
  }
  return view;
}
