import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between } from '../../../test/support/arbitraries';
import { statureOf } from './stature';

const round = (diameterMm: number) => ({ shape: 'round', center: [0, 0], diameterMm }) as const;

it('takes a larger base for a taller model, and says how far out it may be', () => {
  fc.assert(
    fc.property(between(10, 200), between(0, 50), (mm, more) => {
      const [smaller, larger] = [statureOf(round(mm)), statureOf(round(mm + more))];
      expect(larger.height).toBeGreaterThanOrEqual(smaller.height);
      expect(smaller.heightError).toBeGreaterThan(0.2 * smaller.height);
    }),
  );
});

it('goes by the most telling keyword', () => {
  const heights = [['Swarm'], [], ['VEHICLE', 'Walker'], ['Vehicle', 'Towering']].map(
    (words) => statureOf(round(60), words).height,
  );
  expect(heights).toEqual([0.8, 2.6, 3, 6]);
});

it('follows a figure’s lean, which says nothing under the camera', () => {
  const seen = (reach: number, perInch: number) => statureOf(round(80), [], { reach, rim: 1.57, perInch });
  expect(seen(4.5, 0.8).height).toBeGreaterThan(statureOf(round(80)).height + 0.5);
  expect(seen(1.57, 0.8).height).toBeLessThan(2.8);
  expect(seen(1.57, 0.02)).toEqual(statureOf(round(80)));
});
