import { boundsHold, boundsOf, growBounds, type Bounds } from '../../geometry/bounds';
import type { CameraPixel } from '../../geometry/spaces';
import { clamp } from '../../geometry/vector';
import { tableToCamera, type Camera } from '../../optics/camera';
import type { Crop, PixelRect } from '../image';
import { freshMemory, Planes, reusedMemory } from './planes';

export const PIXELS_PER_INCH = 20;
/** The grey that the networks were trained to see where the camera's picture ends. */
export const UNSEEN = 114;
/** The camera model is evaluated at the corners of blocks of this many pixels, and interpolated inside them. */
const BLOCK = 16;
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

/** Red and blue ride in one multiplication, as they cannot carry into each other. */
const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;
const UNSEEN_PIXEL = UNSEEN * 0x10101;

/** Bilinear, at a place given in 256ths of a pixel. */
function sample(pixels: Int32Array, width: number, x: number, y: number): number {
  const at = (y >> 8) * width + (x >> 8);
  const a = pixels[at]!;
  const b = pixels[at + 1]!;
  const c = pixels[at + width]!;
  const d = pixels[at + width + 1]!;
  const shareD = ((x & 255) * (y & 255)) >> 8;
  const shareB = (x & 255) - shareD;
  const shareC = (y & 255) - shareD;
  const shareA = 256 - shareB - shareC - shareD;
  const upperRedBlue = Math.imul(a & RED_BLUE, shareA) + Math.imul(b & RED_BLUE, shareB);
  const redBlue = upperRedBlue + Math.imul(c & RED_BLUE, shareC) + Math.imul(d & RED_BLUE, shareD) + 0x800080;
  const green = (a & GREEN) * shareA + (b & GREEN) * shareB + (c & GREEN) * shareC + (d & GREEN) * shareD + 0x8000;
  return ((redBlue >> 8) & RED_BLUE) | ((green >> 8) & GREEN);
}

type Quad = readonly [topLeft: CameraPixel, topRight: CameraPixel, bottomLeft: CameraPixel, bottomRight: CameraPixel];

/** Where the camera has more pixels than the view, several samples are averaged, or fine print would alias. */
function samplesBetween(a: CameraPixel, b: CameraPixel): number {
  const span = Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
  return clamp(Math.ceil(span / BLOCK - 0.3), 1, MOST_SAMPLES_ACROSS);
}

/** Well enough inside that rounding cannot carry a sample out. */
const isWellInside = ({ x, y, width, height }: Crop, pixel: CameraPixel): boolean =>
  pixel[0] >= x + 1 && pixel[1] >= y + 1 && pixel[0] < x + width - 2 && pixel[1] < y + height - 2;

/** Positions in `fillPlainBlock` are in these parts of a pixel. */
const FIXED_ONE = 1 << 16;

/** The common case, in whole numbers: one sample a cell, all of them in the picture. */
function fillPlainBlock(view: Planes, left: number, top: number, crop: Crop, pixels: Int32Array, quad: Quad): void {
  const [a, b, c, d] = quad;
  const { data, columns, rows } = view;
  const { width } = crop;
  const size = columns * rows;
  const blockWidth = Math.min(BLOCK, columns - left);
  for (let line = 0; line < Math.min(BLOCK, rows - top); line++) {
    const v = (line + 0.5) / BLOCK;
    const startX = a[0] + (c[0] - a[0]) * v;
    const startY = a[1] + (c[1] - a[1]) * v;
    const stepX = ((b[0] + (d[0] - b[0]) * v - startX) * (FIXED_ONE / BLOCK)) | 0;
    const stepY = ((b[1] + (d[1] - b[1]) * v - startY) * (FIXED_ONE / BLOCK)) | 0;
    let x = ((startX - crop.x) * FIXED_ONE + stepX / 2) | 0;
    let y = ((startY - crop.y) * FIXED_ONE + stepY / 2) | 0;
    for (let cell = (top + line) * columns + left, end = cell + blockWidth; cell < end; cell++) {
      const colour = sample(pixels, width, x >> 8, y >> 8);
      data[cell] = colour & 255;
      data[cell + size] = (colour >> 8) & 255;
      data[cell + 2 * size] = colour >> 16;
      x = (x + stepX) | 0;
      y = (y + stepY) | 0;
    }
  }
}

function fillBlock(view: Planes, left: number, top: number, crop: Crop, pixels: Int32Array, quad: Quad): void {
  const [a, b, c, d] = quad;
  const across = samplesBetween(a, b);
  const down = samplesBetween(a, c);
  if (across * down === 1 && quad.every((corner) => isWellInside(crop, corner))) {
    fillPlainBlock(view, left, top, crop, pixels, quad);
    return;
  }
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
      if (line % down === 0) data[cell] = data[cell + size] = data[cell + 2 * size] = 0;
      let redBlue = 0;
      let green = 0;
      for (let i = 0; i < across; i++, x += stepX, y += stepY) {
        const inside = x >= 0 && y >= 0 && x < width - 1 && y < height - 1;
        const colour = inside ? sample(pixels, width, (x * 256) | 0, (y * 256) | 0) : UNSEEN_PIXEL;
        redBlue += colour & RED_BLUE;
        green += colour & GREEN;
      }
      data[cell]! += (redBlue & 0xffff) * weight;
      data[cell + size]! += (green >> 8) * weight;
      data[cell + 2 * size]! += (redBlue >> 16) * weight;
    }
  }
}

/** The red, green and blue (0 to 255) of a part of the table, as if seen from straight above. */
export function rectify(crop: Crop, camera: Camera, bounds: Bounds, memory = freshMemory): Planes {
  const view = new Planes(bounds, PIXELS_PER_INCH, 3, memory);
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

export interface Rectified {
  readonly full: Planes;
  /** At half the resolution. */
  readonly half: Planes;
}

/**
 * As `rectify` in reused memory, but gives the last view again if that holds `bounds` of the same crop: a part of a
 * frame is mostly both compared and searched. All bounds must lie on one grid of blocks.
 */
export function rectifier(): (crop: Crop, camera: Camera, bounds: Bounds) => Rectified {
  const memory = { full: reusedMemory(), half: reusedMemory() };
  let last: (Rectified & { crop: WeakRef<Crop>; camera: Camera }) | undefined;
  return (crop, camera, bounds) => {
    const inner = growBounds(bounds, -1e-6);
    if (last?.crop.deref() === crop && last.camera === camera && boundsHold(last.full.bounds, inner)) return last;
    const full = rectify(crop, camera, bounds, memory.full);
    return (last = { crop: new WeakRef(crop), camera, full, half: full.halved(memory.half) });
  };
}
