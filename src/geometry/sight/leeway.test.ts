import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between, hullAround, pointWithin } from '../../../test/support/arbitraries';
import { box } from '../../../test/support/play-positions';
import { distanceToBoundary } from '../boundary';
import { boundsOf } from '../bounds';
import { spot } from '../footprint';
import { convexHull } from '../hull';
import { areaOf, sharedArea } from '../region';
import { nudged } from './leeway';

const rectangle = (from, to) => box('wall', 1, from, to).outline;

it('grows round a convex outline and shrinks within it, by no more than twice the error', () => {
  const outlines = pointWithin(40, 24)
    .chain(hullAround)
    .map(convexHull)
    .filter((hull) => areaOf(hull) > 1);
  fc.assert(
    fc.property(outlines, between(0.05, 0.5), fc.boolean(), (hull, error, reversed) => {
      const outline = reversed ? hull.toReversed() : hull;
      const [[grown], [shrunk]] = [error, -error].map((by) => nudged([outline], by));
      expect(sharedArea(grown, outline)).toBeCloseTo(areaOf(outline), 2);
      expect(areaOf(grown)).toBeGreaterThan(areaOf(outline));
      expect(areaOf(shrunk)).toBeLessThan(areaOf(outline));
      expect(areaOf(shrunk)).toBeGreaterThan(0);
      for (const corner of grown) expect(distanceToBoundary(spot(corner), [outline])).toBeLessThan(2.001 * error);
    }),
  );
});

it('shortens a thin wall without losing it, and leaves an end that is held', () => {
  const wall = [rectangle([0, 0], [10, 0.3])];
  const { minX, maxX, minY, maxY } = boundsOf(nudged(wall, -0.5, ([x]) => x === 0)[0]);
  expect([minX, maxX, maxY - minY]).toEqual([0, 9.5, expect.closeTo(0.06)]);
});

it('closes in on a yard as the piece grows', () => {
  const [, yard] = nudged([rectangle([0, 0], [10, 10]), rectangle([3, 3], [7, 7])], 0.5);
  expect(areaOf(yard)).toBeCloseTo(9);
});
