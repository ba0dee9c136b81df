import { describe, expect, it } from 'vitest';
import { polygonCentroid, polygonContains, signedArea } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { apart, rotate, subtract } from '../../geometry/vector';
import { loadOpenCv } from '../opencv';
import { fitRectangle, patchArea, patchesOf, traceOutline } from './patches';
import { Planes } from './planes';

/** Positive inside a shape: the depth, in inches. */
type Shape = (spot: Point) => number;

const maps = new Planes({ minX: 0, minY: 0, maxX: 16, maxY: 12 }, 5, 1);
const draw = (shape: Shape): Float32Array => maps.plane(0).map((_, cell) => shape(maps.centerOf(cell)));
const union =
  (...shapes: Shape[]): Shape =>
  (spot) =>
    Math.max(...shapes.map((shape) => shape(spot)));
const box =
  (center: Point, length: number, width: number, angle = 0): Shape =>
  (spot) => {
    const [x, y] = rotate(subtract(spot, center), -angle);
    return Math.min(length / 2 - Math.abs(x), width / 2 - Math.abs(y));
  };

describe('patchesOf', () => {
  it('parts two hulls that touch, along their edges', () => {
    const hulls = [box([5, 6], 4, 3), box([9, 6], 4, 3)];
    const edges = draw((spot) => 0.2 - Math.min(...hulls.map((hull) => Math.abs(hull(spot)))));
    const logits = draw(union(...hulls));
    expect(patchesOf(maps, logits)).toHaveLength(1);
    const areas = patchesOf(maps, logits, edges).map((patch) => patchArea(maps, patch));
    expect(areas).toHaveLength(2);
    expect(areas[0]).toBeCloseTo(areas[1]!);
  });

  it('keeps a wall, which is all edge', () => {
    const wall = draw(box([8, 6], 6, 0.4));
    expect(patchesOf(maps, wall, wall).map((patch) => patchArea(maps, patch))).toEqual([2.4]);
  });

  it('does not join the two sides of the map', () => {
    expect(patchesOf(maps, draw(union(box([0, 6], 2, 4), box([16, 6], 2, 4))))).toHaveLength(2);
  });
});

describe('fitRectangle', () => {
  it.each([0, 0.3, 0.8, 1.4])(
    'measures a hull turned by %d radians to a fraction of a cell, without its gun',
    (angle) => {
      const logits = draw(union(box([8.03, 6.07], 5.1, 3.3, angle), box([8.03, 6.07], 6.5, 0.3, angle)));
      const { length, width, corners } = fitRectangle(maps, patchesOf(maps, logits)[0]!, logits);
      expect(length).toBeCloseTo(5.1, 1);
      expect(width).toBeCloseTo(3.3, 1);
      expect(apart(polygonCentroid(corners), [8.03, 6.07])).toBeLessThan(0.03);
    },
  );
});

describe('traceOutline', () => {
  it('follows a concave patch', async () => {
    const logits = draw(union(box([8, 3], 12, 4), box([4, 6], 4, 10)));
    const outline = traceOutline(await loadOpenCv(), maps, patchesOf(maps, logits)[0]!);
    expect(polygonContains(outline, [7, 6])).toBe(false);
    expect(Math.abs(signedArea(outline)) / 72).toBeGreaterThan(0.93);
  });
});
