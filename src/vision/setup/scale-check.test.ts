import { expect, it } from 'vitest';
import { readJson } from '../../../test/support/app';
import { resizeSetup } from '../../optics/setup';
import { readPicture } from '../../storage/pictures/pictures';
import { loadDetector } from '../detector/load';
import { checkScale } from './scale-check';

const [picture, setup] = [await readPicture('demo/frames/1-deployed.jpg'), readJson('demo/setup.json')];
const detector = await loadDetector({ modelsFolder: 'models' });

it.each([
  [44, 30, 'fits'],
  [22, 15, 'wrong'],
  [60, 44, 'wrong'],
  [72, 48, 'wrong'],
])('tells a 44 x 30 table by its bases when it is given as %d x %d', async (width, depth, state) => {
  const verdict = await checkScale(picture, resizeSetup(setup, { width, depth }), detector);
  expect(verdict).toMatchObject({ state, likeliest: { width: 44, depth: 30 } });
});

it('has no opinion on an empty table', async () => {
  const empty = await readPicture('test/fixtures/empty-table.jpg');
  expect(await checkScale(empty, setup, detector)).toEqual({ state: 'unknown' });
});
