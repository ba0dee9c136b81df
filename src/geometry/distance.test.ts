import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between, footprintWithin } from '../../test/support/arbitraries';
import { distanceBetween, gapBetween, wholeInches } from './distance';
import { footprintContains, outlineOf, spot } from './footprint';
import { edgesOf } from './polygon';
import { add, apart, lerp, rotate, shareAlongSegment } from './vector';

const round = (x, y, diameterMm = 25.4) => ({ shape: 'round', center: [x, y], diameterMm });
const long = (shape, x, y, angleDeg) => ({ shape, center: [x, y], lengthMm: 101.6, widthMm: 50.8, angleDeg });
// prettier-ignore
const horseshoe = { shape: 'polygon', points: [[0, 0], [6, 0], [6, 6], [5, 6], [5, 1], [1, 1], [1, 6], [0, 6]] };

/** Every vertex against every edge of finely sampled outlines. */
function slowDistance(a, b) {
  const [first, second] = [outlineOf(a, 1e-4), outlineOf(b, 1e-4)];
  const rim = (outline) =>
    outline.length > 20
      ? outline
      : edgesOf(outline).flatMap(([p, q]) => Array.from({ length: 2000 }, (_, i) => lerp(p, q, i / 2000)));
  if (rim(first).some((p) => footprintContains(b, p)) || rim(second).some((p) => footprintContains(a, p))) return 0;
  const oneWay = (points, outline) =>
    edgesOf(outline).reduce(
      (least, [p, q]) => Math.min(least, ...points.map((v) => apart(v, lerp(p, q, shareAlongSegment(v, p, q))))),
      Infinity,
    );
  return Math.min(oneWay(first, second), oneWay(second, first));
}

describe('distanceBetween', () => {
  it.each([
    ['two round bases', round(0, 0), round(13, 0), 12],
    ['touching bases', round(0, 0), round(1, 0), 0],
    ['one base on another', round(0, 0), round(0, 0, 60), 0],
    ['an oval end on', long('oval', 0, 0, 0), round(10, 0), 7.5],
    ['an oval side on', long('oval', 0, 0, 90), round(10, 0), 8.5],
    ['two ovals in line', long('oval', 0, 0, 0), long('oval', 16, 0, 0), 12],
    ['the corner of a rectangle', long('rect', 0, 0, 0), round(5, 5), 4.5],
    ['rectangles that cross', long('rect', 0, 0, 0), long('rect', 0, 0, 90), 0],
    ['a base in the notch of a hull', horseshoe, round(3, 4), 1.5],
    ['a base wholly inside a hull', horseshoe, round(3, 0.5, 10), 0],
  ])('measures %s', (_name, a, b, expected) => {
    expect(distanceBetween(a, b)).toBeCloseTo(expected, 6);
  });

  it('agrees with brute force to 0.001 in', () => {
    fc.assert(
      fc.property(footprintWithin(14, 14), footprintWithin(14, 14), (a, b) => {
        expect(Math.abs(distanceBetween(a, b) - slowDistance(a, b))).toBeLessThan(0.001);
      }),
      { numRuns: 200 },
    );
  });

  it('is symmetric, and unchanged by moving and turning the whole table', () => {
    const property = fc.property(footprintWithin(30, 30), footprintWithin(30, 30), between(0, 360), (a, b, degrees) => {
      const move = (point) => add(rotate(point, (degrees * Math.PI) / 180), [17, -4]);
      const moved = (f) =>
        f.points
          ? { ...f, points: f.points.map(move) }
          : { ...f, center: move(f.center), angleDeg: f.angleDeg + degrees };
      expect(distanceBetween(b, a)).toBeCloseTo(distanceBetween(a, b), 6);
      expect(distanceBetween(moved(a), moved(b))).toBeCloseTo(distanceBetween(a, b), 6);
    });
    fc.assert(property, { numRuns: 500 });
  });

  it('gives a line whose ends lie on the two footprints', () => {
    fc.assert(
      fc.property(footprintWithin(20, 20), footprintWithin(20, 20), (a, b) => {
        const { from, to, distance } = gapBetween(a, b);
        expect(apart(from, to)).toBeCloseTo(distance, 6);
        expect(distanceBetween(spot(from), a)).toBeCloseTo(0, 4);
        expect(distanceBetween(spot(to), b)).toBeCloseTo(0, 4);
      }),
    );
  });
});

describe('wholeInches', () => {
  it('rounds down, but not for rounding error', () => {
    expect([15.6, 12.999, 12 - 1e-9, 11.9999, 0].map(wholeInches)).toEqual([15, 12, 12, 11, 0]);
  });
});
