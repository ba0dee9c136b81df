import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between } from '../../test/support/arbitraries';
import { HD, pinhole } from '../../test/support/pinhole';
import { apart } from '../geometry/vector';
import { heightNeeded, mountingAdvice } from './advice';
import { calibrate } from './calibrate';
import { cameraToTable, tableToCamera } from './camera';
import { rescaleSetup, SetupError } from './setup';

const table = { width: 72, depth: 48 };
const rig = pinhole({ table, position: [33, 34, 68], k1: -0.12, roll: 0.03 });
const spots = [0, 18, 36, 54, 72].flatMap((x) => [0, 12, 24, 36, 48].map((y) => [x, y]));
const worstError = (camera, project, height = 0) =>
  Math.max(...spots.map((spot) => apart(cameraToTable(camera, project(spot, height), height), spot)));
const withPixels = (pixels) => ({
  ...rig.setup,
  points: pixels.map((pixel, i) => ({ ...rig.setup.points[i], pixel })),
});
const pixels = rig.setup.points.map(({ pixel }) => pixel);

function errorOf(setup) {
  try {
    calibrate(setup, HD);
  } catch (error) {
    if (error instanceof SetupError) return error;
    throw error;
  }
  throw new Error('The set-up was accepted');
}

describe('calibrate', () => {
  it('recovers any usual rig: places, heights, pose and focal length', () => {
    const rigs = fc.record({
      position: fc.tuple(between(28, 44), between(18, 70), between(65, 90)),
      k1: between(-0.15, 0.03),
      roll: between(-0.1, 0.1),
    });
    const property = fc.property(rigs, (options) => {
      const { setup, project, focal } = pinhole({ table, ...options });
      const { camera, warnings } = calibrate(setup, HD);
      expect(warnings).toEqual([]);
      // The app's one-coefficient lens is not quite the test camera's, which shows at a wide lens's corners.
      expect(worstError(camera, project)).toBeLessThan(0.07);
      expect(worstError(camera, project, 3)).toBeLessThan(0.1);
      expect(camera.focalPx / focal).toBeCloseTo(1, 1);
      for (const spot of spots)
        expect(apart(cameraToTable(camera, tableToCamera(camera, spot, 2), 2), spot)).toBeLessThan(1e-6);
    });
    fc.assert(property, { numRuns: 30 });
  });

  it('leaves lens error with corners alone, unless the lens was measured', () => {
    const corners = withPixels(pixels.slice(0, 4));
    const { distortion } = calibrate(rig.setup, HD).camera;
    expect(calibrate(corners, HD).lensFitted).toBe(false);
    expect(worstError(calibrate(corners, HD).camera, rig.project)).toBeGreaterThan(0.3);
    expect(worstError(calibrate({ ...corners, distortion }, HD).camera, rig.project)).toBeLessThan(0.05);
  });

  it('forgives edge points that are on the edge but an inch from its middle', () => {
    const guessed = [
      [37, 0],
      [72, 23],
      [35, 48],
      [0, 23.2],
    ].map((spot) => rig.project(spot));
    expect(worstError(calibrate(withPixels([...pixels.slice(0, 4), ...guessed]), HD).camera, rig.project)).toBeLessThan(
      0.1,
    );
  });

  it('takes the height from a tilted view when none is given', () => {
    const { setup } = pinhole({ table, position: [36, 60, 60] });
    expect(calibrate({ ...setup, cameraHeight: undefined }, HD).camera.position[2]).toBeCloseTo(60, 0);
  });

  it('takes any four points that span the table, in any order', () => {
    const { project } = pinhole({ table, position: [33, 34, 68] });
    const points = [
      [60, 10],
      [2, 2],
      [10, 12],
      [70, 2],
    ].map((inches) => ({ inches, pixel: project(inches) }));
    expect(worstError(calibrate({ table, points }, HD).camera, project)).toBeLessThan(0.001);
  });

  it('warns when the sides are mixed up', () => {
    const turned = withPixels([1, 2, 3, 0].map((i) => pixels[i]));
    expect(calibrate(turned, HD).warnings[0].message).toMatch(/do not look like a 72 x 48 in table/);
  });
});

describe('bad points', () => {
  const [a, b, c, d] = pixels;
  it.each([
    ['crossed', [a, b, d, c], /edges cross\. Swap point 3 .* and point 4/],
    ['anticlockwise', [a, d, c, b], /clockwise\. Swap point 2 .* and point 4/],
    ['doubled', [a, b, c, c], /Move point 4 .*on top of point 3/],
    ['in a line', [a, [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2], c, d], /Move point 2 .*straight line/],
    ['inside the others', [a, b, [700, 400], d], /Move point 3 \(bottom-right corner\).*inside/],
  ])('names the corner to move when they are %s', (_name, corners, message) => {
    expect(errorOf(withPixels(corners)).message).toMatch(message);
  });

  it.each([0, 1, 2, 3, 4, 5, 6, 7])('blames the one misplaced point of eight: index %i', (index) => {
    const moved = pixels.with(index, [pixels[index][0] + 45, pixels[index][1] - 55]);
    expect(errorOf(withPixels(moved))).toMatchObject({
      points: [index],
      message: expect.stringContaining(`Move point ${index + 1} `),
    });
  });

  it('refuses inches that lie in a line', () => {
    const points = [0, 1, 2, 3].map((i) => ({ inches: [10 * i, 5], pixel: pixels[i] }));
    expect(errorOf({ table, points }).message).toMatch(/lie in a line/);
  });
});

describe('another resolution', () => {
  it('rescales a set-up to a picture of the same shape', () => {
    const image = { width: 1280, height: 720 };
    const { project } = pinhole({ table, position: [33, 34, 68], k1: -0.12, roll: 0.03, image });
    expect(worstError(calibrate(rig.setup, image).camera, project)).toBeLessThan(0.05);
  });

  it('refuses another shape, with both sizes', () => {
    expect(() => rescaleSetup(rig.setup, { width: 1600, height: 1200 })).toThrow(/1920x1080.*1600x1200/);
  });
});

describe('mounting advice', () => {
  const faults = (options) =>
    mountingAdvice(calibrate(pinhole({ table, position: [36, 24, 70], ...options }).setup, options.image ?? HD).camera)
      .filter(({ good }) => !good)
      .map(({ text }) => text)
      .join(' ');

  it('names what is wrong with a rig, and nothing for a good one', () => {
    expect(faults({ fill: 0.95 })).toBe('');
    expect(faults({ fill: 1.2 })).toMatch(/out of view\. Raise the camera to 9\d in/);
    expect(faults({ image: { width: 1280, height: 720 } })).toMatch(/only 12 pixels wide/);
    expect(faults({ position: [36, 90, 60] })).toMatch(/looks in at 48°/);
  });

  it('hangs a usual webcam 66 in over a 72x48 table', () => expect(heightNeeded(table, HD)).toBe(66));
});
