import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between, footprintWithin } from '../../test/support/arbitraries';
import { distanceBetween } from './distance';
import { spot } from './footprint';
import { clipOutlines, offsetOutlines } from './offset';
import { signedArea } from './polygon';
import { tableCorners } from './spaces';

const base = (x) => ({ shape: 'round', center: [x, 0], diameterMm: 25.4 });

it('puts every point of a ring at the asked distance from the nearest footprint', () => {
  const footprints = fc.array(footprintWithin(20, 20), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(footprints, between(0.5, 37), (unit, distance) => {
      const ring = offsetOutlines(unit, distance).flat();
      expect(ring.length).toBeGreaterThan(10);
      const errors = ring.map((point) => Math.min(...unit.map((f) => distanceBetween(f, spot(point)))) - distance);
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.01);
    }),
    { numRuns: 40 },
  );
});

it('joins rings that meet and keeps the others apart', () => {
  expect(offsetOutlines([base(0), base(5)], 3)).toHaveLength(1);
  expect(offsetOutlines([base(0), base(5)], 1)).toHaveLength(2);
});

it('cuts a ring at the table edge', () => {
  const [quarter] = clipOutlines(offsetOutlines([base(0)], 9.5), tableCorners({ width: 30, depth: 22 }));
  expect(Math.abs(signedArea(quarter))).toBeCloseTo((Math.PI * 100) / 4, 0);
});
