import fc from 'fast-check';
import { expect, it } from 'vitest';
import { boundsOf, boundsOverlap } from '../geometry/bounds';
import { outlineOf } from '../geometry/footprint';
import { apart } from '../geometry/vector';
import { labelBounds, layOutLabels } from './label-layout';
import { measureOverlay } from './measure';

const table = { width: 72, depth: 48 };
const model = (id, center, state = 'seen') => ({
  id,
  state,
  footprint: { shape: 'round', center, diameterMm: 25.4 },
  elevation: 0,
  confidence: 1,
  uncertainty: 0.05,
});
const labelsOf = (shapes) => shapes.filter(({ kind }) => kind === 'label');

it('labels each other model with its range, rounded down, and draws the 12 in ring 13 in from the base', () => {
  const models = [model('a', [30, 24]), model('b', [43.9, 24]), model('c', [30, 38]), model('d', [9, 9], 'missing')];
  const shapes = measureOverlay(table, models, { from: 'a', ring: 12 });
  expect(labelsOf(shapes).map(({ subject, text, tone }) => [subject, text, tone])).toEqual([
    ['b', '12″', 'green'],
    ['c', '13″', 'white'],
  ]);
  const ring = shapes.find(({ kind, tone }) => kind === 'line' && tone === 'green');
  for (const point of ring.points) expect(apart(point, [30, 24])).toBeCloseTo(13.5, 1);
});

it('labels all of 150 models in tight units, covering no base and no other label', () => {
  const slots = Array.from({ length: 9 * 10 }, (_, i) => [7.5 * (i % 9), 4.5 * Math.floor(i / 9)]);
  const property = fc.property(fc.shuffledSubarray(slots, { minLength: 10, maxLength: 10 }), (corners) => {
    const models = corners.flatMap(([x, y], unit) =>
      Array.from({ length: 15 }, (_, i) =>
        model(`${unit}-${i}`, [x + 1 + 1.3 * (i % 5), y + 1 + 1.3 * Math.floor(i / 5)]),
      ),
    );
    const shapes = measureOverlay(table, models, { from: '0-0', ring: 12 });
    const labels = labelsOf(
      layOutLabels(
        shapes,
        models.map(({ footprint }) => footprint),
        table,
      ),
    ).map(labelBounds);
    const bases = models.map(({ footprint }) => boundsOf(outlineOf(footprint)));
    expect(labels).toHaveLength(149);
    expect(
      labels.filter((label, i) => [...bases, ...labels.slice(0, i)].some((other) => boundsOverlap(label, other))),
    ).toEqual([]);
  });
  fc.assert(property, { numRuns: 15 });
});
