import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between } from '../../../test/support/arbitraries';
import { storeysWith } from '../../../test/support/ruin-planes';
import { distanceToSegment } from '../../geometry/boundary';
import { overlapShare } from '../../geometry/region';
import { add, apart, lerp, rotate } from '../../geometry/vector';
import { withStoreys } from './storeys';

/** A ruin of 8 x 5 in in the middle of the table. `at` takes inches from its first corner. */
function site(turn = 0) {
  const at = (x, y) => add([15, 12], rotate([x - 4, y - 2.5], turn));
  const wall = ([a, b], [c, d], height) => ({ from: at(a, b), to: at(c, d), height });
  const slab = (length, width) => [at(0, 0), at(length, 0), at(length, width), at(0, width)];
  return { at, wall, slab, ruin: { kind: 'ruin', outline: slab(8, 5), height: 4 } };
}

const heightAt = (walls, point) =>
  Math.max(0, ...walls.filter(({ from, to }) => distanceToSegment(point, from, to) < 0.2).map(({ height }) => height));
const lengthOf = (walls) => walls.reduce((sum, { from, to }) => sum + apart(from, to), 0);

it('draws the sides that have walls and no others, at any angle, with their corners shut', () => {
  const sides = fc.subarray([0, 1, 2, 3], { minLength: 1 });
  fc.assert(
    fc.property(between(0, Math.PI), sides, between(0.45, 1), (turn, walled, odds) => {
      const { ruin } = site(turn);
      const truth = walled.map((side) => ({ from: ruin.outline[side], to: ruin.outline[(side + 1) % 4], height: 4 }));
      const { walls } = withStoreys(ruin, storeysWith(truth, [], odds));
      ruin.outline.forEach((corner, side) => {
        const middle = lerp(corner, ruin.outline[(side + 1) % 4], 0.5);
        expect(heightAt(walls, middle)).toBe(walled.includes(side) ? 4 : 0);
        if (!walled.includes(side) || !walled.includes((side + 3) % 4)) return;
        const ends = walls.flatMap(({ from, to }) => [from, to]).filter((end) => apart(end, corner) < 0.25);
        expect(ends).toHaveLength(2);
        expect(apart(ends[0], ends[1])).toBeLessThan(1e-6);
      });
      expect(Math.abs(lengthOf(walls) - lengthOf(truth))).toBeLessThan(1);
    }),
    { numRuns: 20 },
  );
});

it('keeps a low stretch low, a breach open and a skew wall skew', () => {
  const { at, wall, ruin } = site(0.3);
  const truth = [
    wall([0, 0], [5, 0], 4.5),
    wall([5, 0], [8, 0], 0.8),
    wall([0, 0], [0, 1.5], 3),
    wall([3, 5], [8, 2.5], 3),
  ];
  const { walls } = withStoreys(ruin, storeysWith(truth));
  const spots = [at(2, 0), at(7, 0), at(0, 0.8), at(0, 4), at(5.5, 3.75)];
  expect(spots.map((point) => heightAt(walls, point))).toEqual([4.5, 0.8, 3, 0, 3]);
});

it('gives each floor its outline and height, and a neighbour’s wall to the neighbour', () => {
  const { wall, slab, ruin } = site(1);
  const truth = [
    { outline: slab(6, 5), height: 2.8 },
    { outline: slab(3, 3), height: 5.6 },
  ];
  const { walls, floors } = withStoreys(ruin, storeysWith([wall([10, 0], [10, 5], 4)], truth));
  expect(walls).toEqual([]);
  expect(floors.map(({ height }) => height)).toEqual([2.8, 5.6]);
  floors.forEach(({ outline }, i) => expect(overlapShare(outline, truth[i].outline)).toBeGreaterThan(0.85));
});

it('runs a wall on under its floor, and ends the floor on the wall', () => {
  fc.assert(
    fc.property(between(0, Math.PI), (turn) => {
      const { at, wall, ruin } = site(turn);
      const overhanging = { outline: [at(0, -0.7), at(7, -0.7), at(7, 4), at(0, 4)], height: 3 };
      const { walls, floors } = withStoreys(ruin, storeysWith([wall([0, 0], [4.5, 0], 4)], [overhanging]));
      expect(heightAt(walls, at(6.5, 0))).toBe(4);
      expect(heightAt(walls, at(7.8, 0))).toBe(0);
      expect(overlapShare(floors[0].outline, [at(0, 0), at(7, 0), at(7, 4), at(0, 4)])).toBeGreaterThan(0.9);
    }),
    { numRuns: 10 },
  );
});

it('does not run a low wall on under a floor that it could not bear', () => {
  const { at, wall, slab, ruin } = site();
  const { walls } = withStoreys(ruin, storeysWith([wall([0, 0], [4, 0], 1)], [{ outline: slab(7, 4), height: 3 }]));
  expect(heightAt(walls, at(6, 0))).toBe(0);
});
