import { expect, it } from 'vitest';
import { seededRandom } from '../../../test/support/random';
import { outlineOf, type Footprint } from '../footprint';
import { circled } from '../nearest';
import { areaOf, cutAway } from '../region';
import type { Point } from '../spaces';
import { trimmedBy } from './trim';

it('trims a base as the general cut does, by sides, corners and thin walls', () => {
  const random = seededRandom(3).next;
  const wall = (): Point[][] => {
    const center: Point = [2 * random() - 1, 2 * random() - 1];
    const [lengthMm, widthMm, angleDeg] = [20 + 150 * random(), 3 + 20 * random(), 180 * random()];
    return [[...outlineOf({ shape: 'rect', center, lengthMm, widthMm, angleDeg })]];
  };
  for (let i = 0; i < 300; i++) {
    const base: Footprint = { shape: 'oval', center: [0, 0], lengthMm: i % 3 ? 32 : 60, widthMm: 32, angleDeg: i };
    const solids = i % 2 ? [wall()] : [wall(), wall()];
    const general = cutAway(outlineOf(base), solids)[0]?.[0] ?? [];
    expect(areaOf(trimmedBy(circled(base), solids) ?? [])).toBeCloseTo(areaOf(general), 2);
  }
});
