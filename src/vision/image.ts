import type { Picture, PixelRect } from '../protocol/frames';

export type { Picture, PixelRect };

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

/** One byte for each pixel. */
export function greyOf({ data }: Picture): Uint8Array {
  const grey = new Uint8Array(data.length / 4);
  for (let i = 0; i < grey.length; i++) grey[i] = (data[4 * i]! + 2 * data[4 * i + 1]! + data[4 * i + 2]! + 2) >> 2;
  return grey;
}
