import fc from 'fast-check';
import type { Footprint } from '../../src/geometry/footprint';
import type { Point } from '../../src/geometry/spaces';

/** Evenly spread, unlike fc.double, which crowds around zero. */
export const between = (low: number, high: number) =>
  fc.integer({ min: 0, max: 100_000 }).map((step) => low + ((high - low) * step) / 100_000);

export const pointWithin = (width: number, depth: number): fc.Arbitrary<Point> =>
  fc.tuple(between(0, width), between(0, depth));

/** Star-shaped, so simple but usually concave. */
export const hullAround = (center: Point) =>
  fc.array(between(0.6, 3), { minLength: 4, maxLength: 9 }).map((radii) =>
    radii.map((radius, i): Point => {
      const turn = (2 * Math.PI * i) / radii.length;
      return [center[0] + radius * Math.cos(turn), center[1] + radius * Math.sin(turn)];
    }),
  );

export const footprintWithin = (width: number, depth: number): fc.Arbitrary<Footprint> =>
  pointWithin(width, depth).chain((center) =>
    fc.oneof(
      fc.record({ shape: fc.constant('round'), center: fc.constant(center), diameterMm: between(20, 160) }),
      fc.record({
        shape: fc.constantFrom('oval', 'rect'),
        center: fc.constant(center),
        lengthMm: between(25, 170),
        widthMm: between(20, 105),
        angleDeg: between(-180, 180),
      }),
      fc.record({ shape: fc.constant('polygon'), points: hullAround(center) }),
    ),
  );
