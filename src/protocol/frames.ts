import type { ImageSize } from '../optics/lens';

/** Whole camera pixels, inside the frame. */
export interface PixelRect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const MAX_PICTURE_BYTES = 200 * 1024 * 1024;
const MAX_MEGAPIXELS = 100;
const MIN_SIDE = 64;

export function checkPictureSize({ width, height }: ImageSize): void {
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new Error(`the picture is ${width}x${height} pixels, over the limit of ${MAX_MEGAPIXELS} megapixels`);
  }
  if (Math.min(width, height) < MIN_SIDE) {
    throw new Error(`the picture is only ${width}x${height} pixels, too small to show a table`);
  }
}
