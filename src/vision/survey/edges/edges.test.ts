import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between } from '../../../../test/support/arbitraries';
import { distanceToBoundary } from '../../../geometry/boundary';
import { spot } from '../../../geometry/footprint';
import { convexHull } from '../../../geometry/hull';
import { polygonContains } from '../../../geometry/polygon';
import { add, apart, rotate } from '../../../geometry/vector';
import { apparentPlace } from '../../../optics/camera';
import { Planes } from '../../detector/planes';
import { boxRound, cornersOf, fitBox } from './box';
import { fitPatch } from './patch';
import { EdgePicture } from './picture';

const MAT = [90, 120, 70];
const MIDDLE = [10, 10];

/** A grainy mat with outlines painted on it, the first uppermost. */
function painted(layers) {
  const rgb = new Planes({ minX: 0, minY: 0, maxX: 20, maxY: 20 }, 20, 3);
  for (let cell = 0; cell < rgb.rows * rgb.columns; cell++) {
    const colour = layers.find(([outline]) => polygonContains(outline, rgb.centerOf(cell)))?.[1] ?? MAT;
    colour.forEach((value, channel) => (rgb.plane(channel)[cell] = value + 6 * Math.sin(cell * cell * 0.37)));
  }
  return new EdgePicture(rgb, [MIDDLE], 10);
}

const worstOf = (found, truth) => Math.max(...found.map((at) => distanceToBoundary(spot(at), [truth])));
const ring = (radiusAt, middle = MIDDLE) =>
  Array.from({ length: 60 }, (_, i) => add(middle, rotate([radiusAt((i * Math.PI) / 30), 0], (i * Math.PI) / 30)));

it('finds a building’s ground and height from its roof and its near walls', () => {
  fc.assert(
    fc.property(between(0, Math.PI), between(0.8, 1.25), between(-0.3, 0.3), (angle, misjudged, slip) => {
      const [position, box] = [[-6, -2, 50], { middle: MIDDLE, angle, sides: [3, 2, 3, 2] }];
      const ground = cornersOf(box);
      const roof = ground.map((corner) => apparentPlace({ position }, corner, 4));
      const picture = painted([
        [roof, [170, 160, 150]],
        [convexHull([...ground, ...roof]), [100, 85, 80]],
      ]);
      const guess = { ...box, angle: angle + slip / 4, sides: box.sides.map((reach) => reach + slip) };
      const fit = fitBox(picture, boxRound(cornersOf(guess)), { height: 4 * misjudged }, position);
      expect(worstOf(fit.outline, ground)).toBeLessThan(0.2);
      expect(Math.abs(fit.height - 4)).toBeLessThan(0.4);
      expect(fit.support).toBeGreaterThan(0.8);
    }),
    { numRuns: 8 },
  );
});

it('pulls a wood onto its edge, and past a miniature that stands across it', () => {
  const wood = ring((turn) => 4 + 0.5 * Math.cos(3 * turn));
  const base = ring(() => 0.8, [14.5, 10]);
  const guess = ring((turn) => 4.2 + 0.2 * Math.cos(3 * turn), [10.3, 9.8]);
  const picture = painted([
    [base, [220, 220, 230]],
    [wood, [95, 70, 45]],
  ]);
  const { outline, support } = fitPatch(picture, guess, (at) => apart(at, [14.5, 10]) > 0.8);
  expect(worstOf(guess, wood)).toBeGreaterThan(0.6);
  expect(worstOf(outline, wood)).toBeLessThan(0.2);
  expect(support).toBeGreaterThan(0.75);
});

it('finds no support on the bare mat', () => {
  const [picture, guess] = [painted([]), ring(() => 4)];
  expect(fitPatch(picture, guess, () => true).support).toBeLessThan(0.2);
  expect(fitBox(picture, boxRound(guess), { height: 3 }, [0, 0, 50]).support).toBeLessThan(0.2);
});
