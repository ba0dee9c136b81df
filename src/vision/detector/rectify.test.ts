import { describe, expect, it } from 'vitest';
import type { Point } from '../../geometry/spaces';
import { calibrate } from '../../optics/calibrate';
import { cameraToTable, type Camera } from '../../optics/camera';
import { cropPicture, wholeCrop, type Crop } from '../image';
import { pixelsUnder, rectify, UNSEEN } from './rectify';

/** A tilted view of a 12x8 table, at about 20 pixels an inch times `zoom`. */
function tiltedCamera(zoom: number): Camera {
  const corners = [
    [40, 20, 0, 0],
    [280, 25, 12, 0],
    [300, 185, 12, 8],
    [20, 180, 0, 8],
  ] as const;
  const points = corners.map(([u, v, x, y]) => ({ pixel: [u * zoom, v * zoom] as const, inches: [x, y] as const }));
  return calibrate({ table: { width: 12, depth: 8 }, points }, { width: 320 * zoom, height: 200 * zoom }).camera;
}

function paint(camera: Camera, colourAt: (spot: Point, column: number) => number[]): Crop {
  const { width, height } = camera.image;
  const data = new Uint8ClampedArray(width * height * 4);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      data.set([...colourAt(cameraToTable(camera, [column, row]), column), 255], 4 * (row * width + column));
    }
  }
  return wholeCrop({ width, height, data });
}

const MIDDLE = { minX: 4, minY: 2.4, maxX: 8, maxY: 5.6 };
/** Red and green rise by 3 for each rectified pixel, so a shift of half a pixel would show. */
const ramps = ([x, y]: Point): number[] => [(x - 3.9) * 60, (y - 2.3) * 60, 77];

describe('rectify', () => {
  it.each([1, 3])('puts each spot of the table in its own pixel, at zoom %i', (zoom) => {
    const camera = tiltedCamera(zoom);
    const view = rectify(paint(camera, ramps), camera, MIDDLE);
    for (const channel of [0, 1, 2]) {
      const errors = view.plane(channel).map((value, cell) => Math.abs(value - ramps(view.centerOf(cell))[channel]!));
      expect(Math.max(...errors)).toBeLessThan(1.4);
    }
  });

  it('averages stripes that are finer than its pixels', () => {
    const camera = tiltedCamera(3);
    const stripes = paint(camera, (_, column) => [200 * (column % 2), 0, 0]);
    const red = rectify(stripes, camera, MIDDLE).plane(0);
    expect(Math.max(...red) - Math.min(...red)).toBeLessThan(90);
  });

  it('reads nothing outside pixelsUnder', () => {
    const camera = tiltedCamera(1);
    const frame = paint(camera, ramps);
    const part = cropPicture(frame, pixelsUnder(camera, MIDDLE));
    expect(part.width).toBeLessThan(frame.width / 2);
    expect(rectify(part, camera, MIDDLE).data).toEqual(rectify(frame, camera, MIDDLE).data);
  });

  it("is grey beyond the camera's picture", () => {
    const camera = tiltedCamera(1);
    const view = rectify(paint(camera, ramps), camera, { minX: -9, minY: 0, maxX: -8, maxY: 1 });
    expect(new Set(view.data)).toEqual(new Set([UNSEEN]));
  });
});
