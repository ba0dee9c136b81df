import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readJson } from '../../../test/support/app';
import { apart } from '../../geometry/vector';
import { calibrate } from '../../optics/calibrate';
import { cameraToTable, tableToCamera } from '../../optics/camera';
import { halvedIfFine } from './half-size';

const setup = { ...readJson('demo/setup.json'), image: { width: 1920, height: 1080 } };

it('halves a 4K camera so that each pixel stands for the middle of four, and leaves a 1080p one', () => {
  const [usual, fine] = [setup.image, { width: 3840, height: 2160 }].map((size) => calibrate(setup, size).camera);
  expect(halvedIfFine(usual)).toBe(usual);
  const half = halvedIfFine(fine);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1919 }), fc.integer({ min: 0, max: 1079 }), (x, y) => {
      expect(apart(tableToCamera(fine, cameraToTable(half, [x, y])), [2 * x + 0.5, 2 * y + 0.5])).toBeLessThan(1e-6);
    }),
  );
});
