import { describe, expect, it } from 'vitest';
import { cornerMarker, lensBoard } from '../../../scripts/printables/sheets';
import { pinhole } from '../../../test/support/pinhole';
import { layPrint } from '../../../test/support/pictures';
import { apart } from '../../geometry/vector';
import { calibrate } from '../../optics/calibrate';
import { cameraToTable } from '../../optics/camera';
import { findCornerMarkers } from './corner-markers';
import { LensMeasurement } from './lens-board';

const blank = ({ width, height }) => ({ width, height, data: new Uint8ClampedArray(width * height * 4).fill(110) });

describe('corner markers', () => {
  const table = { width: 72, depth: 48 };
  const { project, setup } = pinhole({ table, position: [33, 34, 70], k1: -0.1, roll: 0.03 });
  const corners = setup.points.slice(0, 4);

  async function photograph(ids, sideInches) {
    const picture = blank(setup.image);
    for (const [i, id] of ids.entries()) {
      const [[x, y], [cos, sin]] = [corners[i].inches, [Math.cos, Math.sin].map((f) => f((i * Math.PI) / 2))];
      layPrint(picture, await cornerMarker(id), (u, v) =>
        project([x + sideInches * (u * cos - v * sin), y + sideInches * (u * sin + v * cos)]),
      );
    }
    return picture;
  }

  it.each([3.5, 4.7, 5.5])('give the same corners when printed %d in wide, in any order', async (side) => {
    const found = await findCornerMarkers(await photograph([2, 0, 3, 1], side));
    for (const [i, pixel] of found.entries()) expect(apart(pixel, corners[i].pixel)).toBeLessThan(0.8);
  });

  it('are missed by number', async () => {
    await expect(findCornerMarkers(await photograph([0, 1, 3], 4.7))).rejects.toThrow('Marker 3 is not in view');
  });
});

it('measures a lens from the board well enough for four corners to calibrate a table', async () => {
  const table = { width: 72, depth: 48 };
  const { project, setup, focal } = pinhole({ table, position: [36, 24, 70], k1: -0.15 });
  const [measurement, board] = [new LensMeasurement(), await lensBoard()];
  let progress;
  for (let view = 0; view < 9 && !progress?.fit; view++) {
    const [column, row] = [(view % 3) - 1, Math.floor(view / 3) - 1];
    const [tiltX, tiltY] = [0.4 * Math.cos(view * 2.4), 0.4 * Math.sin(view * 2.4)];
    const picture = blank(setup.image);
    layPrint(picture, board, (u, v) => {
      const [across, down] = [(v - 3.5) * 2, (2.5 - u) * 2];
      const lift = across * Math.sin(tiltX) + down * Math.sin(tiltY) * Math.cos(tiltX);
      const x = across * Math.cos(tiltX) - down * Math.sin(tiltY) * Math.sin(tiltX);
      return project([36 + 18 * column + x, 24 + 9 * row + down * Math.cos(tiltY)], 30 + lift);
    });
    progress = await measurement.add(picture);
  }
  const { focalPx, distortion, reprojectionError } = progress.fit;
  expect(reprojectionError).toBeLessThan(0.5);
  expect(focalPx / focal).toBeCloseTo(1, 1);

  const errorWith = (lens) => {
    const { camera } = calibrate({ ...setup, points: setup.points.slice(0, 4), ...lens }, setup.image);
    return Math.max(...setup.points.map(({ pixel, inches }) => apart(cameraToTable(camera, pixel), inches)));
  };
  expect(errorWith({})).toBeGreaterThan(0.5);
  expect(errorWith({ distortion })).toBeLessThan(0.08);
});
