import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { apart } from '../geometry/vector';
import { readPicture } from '../storage/pictures';
import { calibrate } from './calibrate';
import { snapToCorner } from './snap';
import { traceEdgeMiddles } from './table-edges';

const picture = await readPicture('demo/frames/1-deployed.jpg');
const setup = JSON.parse(readFileSync('demo/setup.json', 'utf8'));
const corners = setup.points.slice(0, 4).map(({ pixel }) => pixel);

it('snaps a click near a corner of the mat onto it', () => {
  for (const [x, y] of corners) expect(apart(snapToCorner(picture, [x + 4, y - 3], 8), [x, y])).toBeLessThan(1);
});

it('leaves a click on open mat, or along an edge, where it is', () => {
  for (const click of [[900, 560], setup.points[4].pixel]) expect(snapToCorner(picture, click, 8)).toBe(click);
});

it("finds the lens's distortion from the table's edges", () => {
  const middles = traceEdgeMiddles(picture, corners);
  const points = setup.points.map((point, i) => (i < 4 ? point : { ...point, pixel: middles[i - 4] }));
  const { distortion } = calibrate(setup, picture).camera;
  expect(Math.abs(distortion)).toBeGreaterThan(0.02);
  expect(calibrate({ ...setup, points }, picture).camera.distortion).toBeCloseTo(distortion, 2);
});

it('finds no edge where there is none', () => {
  const inner = [
    [700, 430],
    [900, 430],
    [900, 700],
    [760, 700],
  ];
  expect(traceEdgeMiddles(picture, inner)).toBeUndefined();
});
