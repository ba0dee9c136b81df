import { describe, expect, it } from 'vitest';
import { readJson } from '../../test/support/app';
import { warped } from '../../test/support/pictures';
import { apart } from '../geometry/vector';
import { readPicture } from '../storage/pictures/pictures';
import { calibrate } from './calibrate';
import { findEdges, findTable } from './find-table';
import { traceEdgeMiddles } from './table-edges';

const load = async (photo, setup) => ({ picture: await readPicture(photo), setup: readJson(setup) });
const fixture = (name) => load(`test/fixtures/tables/${name}/photo.jpg`, `test/fixtures/tables/${name}/setup.json`);
// The last two have a thin rim close beside the mat's own edge.
const TABLES = {
  demo: await load('demo/frames/1-deployed.jpg', 'demo/setup.json'),
  tilted: await fixture('medium-tilted'),
  gridded: await fixture('small-overhead'),
};
const cornersOf = ({ points }) => points.slice(0, 4).map(({ pixel }) => pixel);

describe.each(Object.entries(TABLES))('the %s table', (_name, { picture, setup }) => {
  it('gives away the lens’s distortion by its edges', () => {
    const middles = traceEdgeMiddles(picture, cornersOf(setup));
    const points = setup.points.map((point, i) => (i < 4 ? point : { ...point, pixel: middles[i - 4] }));
    const { distortion } = calibrate(setup, picture).camera;
    expect(Math.abs(distortion)).toBeGreaterThan(0.015);
    expect(calibrate({ ...setup, points }, picture).camera.distortion).toBeCloseTo(distortion, 2);
  });

  it('is found with no click', () => {
    const found = findTable(picture);
    for (const [i, corner] of cornersOf(setup).entries()) expect(apart(found[i], corner)).toBeLessThan(4);
  });
});

it('moves clicks that are too far off for an edge to join them', () => {
  const { picture, setup } = TABLES.demo;
  const corners = cornersOf(setup);
  const clicks = corners.map(([x, y], i) => [x + (i % 3 ? -7 : 7), y + (i < 2 ? 7 : -7)]);
  expect(traceEdgeMiddles(picture, clicks)).toBeUndefined();
  const found = findEdges(picture, clicks);
  for (const [i, corner] of corners.entries()) expect(apart(found[i], corner)).toBeLessThan(3);
});

it('finds a corner that lies outside the picture', () => {
  const { picture, setup } = TABLES.tilted;
  const [left, size] = [230, { width: 1920 - 2 * 230, height: 1080 }];
  const [x, y] = cornersOf(setup)[3];
  expect(x).toBeLessThan(left);
  const found = findTable(warped(picture, size, (u, v) => [u + left, v]));
  expect(apart(found[3], [x - left, y])).toBeLessThan(6);
});

it('finds no edge, and no table, where there is none', () => {
  const { picture } = TABLES.demo;
  const inner = [
    [700, 430],
    [900, 430],
    [900, 700],
    [760, 700],
  ];
  expect(findEdges(picture, inner)).toBeUndefined();
  expect(findTable(warped(picture, { width: 960, height: 540 }, (x, y) => [x + 480, y + 270]))).toBeUndefined();
  expect(findTable({ width: 64, height: 64, data: new Uint8Array(4 * 64 * 64) })).toBeUndefined();
});
