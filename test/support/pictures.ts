import type { Picture } from '../../src/protocol/frames';

/** Each new pixel is read, bilinearly, from the place in `picture` that `source` gives for it. */
export function warped(picture: Picture, { width, height }, source: (x: number, y: number) => readonly number[]) {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  const [from, row] = [picture.data, 4 * picture.width];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const place = source(pixel % width, Math.floor(pixel / width));
    const x = Math.min(picture.width - 1.001, Math.max(0, place[0]));
    const y = Math.min(picture.height - 1.001, Math.max(0, place[1]));
    const [across, down] = [x % 1, y % 1];
    for (let channel = 0, at = Math.floor(y) * row + 4 * Math.floor(x); channel < 3; channel++, at++) {
      const upper = from[at] + (from[at + 4] - from[at]) * across;
      const lower = from[at + row] + (from[at + row + 4] - from[at + row]) * across;
      data[4 * pixel + channel] = upper + (lower - upper) * down;
    }
  }
  return { width, height, data };
}

export function resized(picture: Picture, size) {
  const scale = picture.width / size.width;
  return warped(picture, size, (x, y) => [(x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5]);
}

export const relit = (picture: Picture, gain: number) => ({
  ...picture,
  data: new Uint8ClampedArray(picture.data).map((level, i) => (i % 4 === 3 ? level : level * gain)),
});

/** Paints black `squares` on white paper into `picture`. `toPixel` says where a spot of the print appears. */
export function layPrint(picture: Picture, squares, toPixel: (u: number, v: number) => readonly number[]) {
  const extent = (axis) => Math.max(...squares.map((square) => square[axis] + square.side));
  const [width, height] = [extent('x'), extent('y')];
  const step = (0.3 * width) / Math.hypot(...toPixel(0, 0).map((from, i) => toPixel(width, 0)[i] - from));
  const [sums, counts] = [0, 1].map(() => new Float32Array(picture.width * picture.height));
  const margin = 0.15 * width;
  for (let v = -margin; v < height + margin; v += step) {
    const inRow = squares.filter(({ y, side }) => v >= y && v < y + side);
    for (let u = -margin; u < width + margin; u += step) {
      const [x, y] = toPixel(u, v).map(Math.round);
      if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) continue;
      sums[y * picture.width + x] += inRow.some(({ x, side }) => u >= x && u < x + side) ? 25 : 225;
      counts[y * picture.width + x]++;
    }
  }
  for (const [pixel, count] of counts.entries()) {
    if (count > 0) picture.data.fill(sums[pixel] / count, 4 * pixel, 4 * pixel + 3);
  }
}
