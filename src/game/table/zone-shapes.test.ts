import fc from 'fast-check';
import { expect, test } from 'vitest';
import { between } from '../../../test/support/arbitraries';
import { boundsContain, growBounds, tableBounds } from '../../geometry/bounds';
import { gapBetween } from '../../geometry/distance';
import { areaOf, overlapShare } from '../../geometry/region';
import type { Zone } from '../game';
import { measuresOf, ZONE_SHAPES, zonesFor, type ZonePlan } from './zone-shapes';

const SIDES = ['red', 'blue'] as const;
const outlines = (zones: Zone[] | string) => (zones as Zone[]).map(({ region }) => region[0]);

test('zones have the measures that were given', () => {
  const of = (plan: ZonePlan) => outlines(zonesFor(plan, { width: 60, depth: 44 }, SIDES));
  expect(of({ shape: 'strips', measures: [12] }).map(areaOf)).toEqual([720, 720]);
  expect(areaOf(of({ shape: 'strips', measures: [12], atEnds: true })[0])).toBe(528);
  expect(areaOf(of({ shape: 'stepped', measures: [20, 10, 15] })[0])).toBe(750);
  expect(of({ shape: 'diagonal', measures: [30, 20], mirrored: true })[0]).toEqual([
    [60, 0],
    [30, 0],
    [60, 20],
  ]);
  const [a, b] = of({ shape: 'quarters', measures: [9] }).map((points) => ({ shape: 'polygon', points }) as const);
  expect(gapBetween(a, b).distance).toBeCloseTo(9 * Math.SQRT2);
  expect(zonesFor({ shape: 'strips', measures: [23] }, { width: 60, depth: 44 }, SIDES)).toContain('overlap');
});

test('any plan is refused, or gives two equal zones on the table that do not overlap; the usual measures are never refused', () => {
  const measures = fc.array(between(0, 40), { minLength: 3, maxLength: 3 });
  const plans = fc.record({
    shape: fc.constantFrom(...ZONE_SHAPES),
    measures,
    atEnds: fc.boolean(),
    mirrored: fc.boolean(),
  });
  fc.assert(
    fc.property(plans, between(20, 96), between(20, 60), (plan, width, depth) => {
      const table = { width, depth };
      const usual = measuresOf(plan.shape, table, plan.atEnds).map(({ usual }) => usual);
      expect(zonesFor({ ...plan, measures: usual }, table, SIDES)).toHaveLength(2);
      const zones = zonesFor(plan, table, SIDES);
      if (typeof zones === 'string') return;
      const [first, second] = outlines(zones);
      expect(areaOf(first)).toBeCloseTo(areaOf(second));
      expect(overlapShare(first, second)).toBeLessThan(1e-4);
      expect([...first, ...second].every((corner) => boundsContain(growBounds(tableBounds(table), 1e-5), corner))).toBe(
        true,
      );
    }),
    { numRuns: 300 },
  );
});
