import type { ImageSize } from '../optics/lens';
import type { PixelRect } from '../protocol/frames';

export type { PixelRect };

/** Rows of RGBA bytes, top to bottom. */
export interface Picture extends ImageSize {
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Part of a camera frame, whose top-left pixel is the frame's pixel (x, y). */
export interface Crop extends Picture, PixelRect {}

export const wholeCrop = ({ width, height, data }: Picture): Crop => ({ x: 0, y: 0, width, height, data });

export function cropPicture(picture: Picture, rect: PixelRect): Crop {
  if (rect.width === picture.width && rect.height === picture.height) return wholeCrop(picture);
  const data = new Uint8Array(rect.width * rect.height * 4);
  for (let row = 0; row < rect.height; row++) {
    const start = ((rect.y + row) * picture.width + rect.x) * 4;
    data.set(picture.data.subarray(start, start + rect.width * 4), row * rect.width * 4);
  }
  return { ...rect, data };
}
