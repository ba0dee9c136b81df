import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { apart } from '../geometry/vector';
import { readPicture } from '../storage/pictures/pictures';
import { snapToCorner } from './snap';

const picture = await readPicture('demo/frames/1-deployed.jpg');
const setup = JSON.parse(readFileSync('demo/setup.json', 'utf8'));
const corners = setup.points.slice(0, 4).map(({ pixel }) => pixel);

it('snaps a click near a corner of the mat onto it', () => {
  for (const [x, y] of corners) expect(apart(snapToCorner(picture, [x + 4, y - 3], 8), [x, y])).toBeLessThan(1);
});

it('leaves a click on open mat, or along an edge, where it is', () => {
  for (const click of [[900, 560], setup.points[4].pixel]) expect(snapToCorner(picture, click, 8)).toBe(click);
});
