import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between, footprintWithin } from '../../test/support/arbitraries';
import { distanceBetween } from './distance';
import { spot } from './footprint';
import { ringAround } from './ring';

it('lies at the given distance from the nearest footprint, near or far', () => {
  fc.assert(
    fc.property(
      fc.array(footprintWithin(8, 8), { minLength: 1, maxLength: 4 }),
      between(0.3, 40),
      (footprints, distance) => {
        const points = ringAround(footprints, distance).flat();
        expect(points.length).toBeGreaterThan(10);
        for (const point of points.filter((_, i) => i % 7 === 0)) {
          const nearest = Math.min(...footprints.map((footprint) => distanceBetween(spot(point), footprint)));
          expect(Math.abs(nearest - distance)).toBeLessThan(0.01);
        }
      },
    ),
    { numRuns: 60 },
  );
});
