import { describe, expect, it } from 'vitest';
import { centerOf } from '../../geometry/footprint';
import { pieceFrom } from '../../geometry/piece';
import { tableCorners } from '../../geometry/spaces';
import type { Terrain, TerrainKind } from '../../geometry/terrain';
import { apart } from '../../geometry/vector';
import { apparentPlace, type Camera } from '../../optics/camera';
import type { BasePeak } from './base-peaks';
import { elevationAt, placeBase, standOnFloors } from './place-base';

const camera = { position: [22, 15, 30] } as unknown as Camera;
const piece = (kind: TerrainKind, height: number): Terrain[] => [
  { kind, height, outline: tableCorners({ width: 8, depth: 8 }) },
];
const peak = (changes: Partial<BasePeak>): BasePeak => ({
  center: [4, 4],
  size: { lengthMm: 32, widthMm: 32, error: 0.02, shapes: { round: 0, oval: -9, rect: -9 } },
  angle: 0,
  sideAngle: 0,
  confidence: 0.9,
  centerError: 0.03,
  ...changes,
});

describe('elevationAt', () => {
  it("takes a hill's known height for a model on top, and none for one at its foot", () => {
    expect(elevationAt(camera, [4, 4], 1.1, piece('hill', 2))).toBe(2);
    expect(elevationAt(camera, [4, 4], 0.1, piece('hill', 2))).toBe(0);
  });

  it("tells a ruin's upper floor from its ground floor", () => {
    expect(elevationAt(camera, [4, 4], 3, piece('ruin', 5))).toBe(3);
    expect(elevationAt(camera, [4, 4], 0.6, piece('ruin', 5))).toBe(0.1);
  });

  it('does not lift a model that stands in the open, or in trees', () => {
    expect(elevationAt(camera, [14, 4], 2, piece('hill', 2))).toBe(0);
    expect(elevationAt(camera, [4, 4], 3, piece('woods', 4))).toBe(0.1);
  });
});

describe('placeBase', () => {
  it('undoes the shift and the magnification of a raised base, and is less sure of it', () => {
    const raised = placeBase(peak({ center: apparentPlace(camera, [4, 4], 3) }), camera, 3);
    expect(apart(centerOf(raised.footprint), [4, 4])).toBeLessThan(1e-9);
    expect(raised.footprint).toMatchObject({ diameterMm: 28.5 });
    expect(raised.uncertainty).toBeGreaterThan(3 * placeBase(peak({}), camera, 0).uncertainty);
  });

  it("takes a rectangle's angle from its sides, turned to lie along its long axis", () => {
    const size = { lengthMm: 50, widthMm: 25, error: 0.02, shapes: { round: 0, oval: 0, rect: 9 } };
    const { footprint } = placeBase(peak({ size, angle: 1.2, sideAngle: -Math.PI / 9 }), camera, 0);
    expect(footprint).toMatchObject({ shape: 'rect', angleDeg: expect.closeTo(70) });
  });
});

describe('with floors that are known', () => {
  const ruin = { ...piece('ruin', 5)[0], floors: [{ outline: tableCorners({ width: 5, depth: 8 }), height: 3 }] };

  it('a base is on the one that it is seen on, and on no other, whatever the network says', () => {
    expect(elevationAt(camera, apparentPlace(camera, [4, 4], 3), 0, [ruin])).toBe(3);
    expect(elevationAt(camera, [7, 4], 2, [ruin])).toBe(0.1);
  });

  it('standOnFloors corrects its place and size, and takes down one that nothing holds up', () => {
    const size = { ...peak({}).size, lengthMm: 32, widthMm: 32 };
    const found = [
      placeBase(peak({ center: apparentPlace(camera, [4, 4], 3), size }), camera, 0),
      placeBase(peak({ center: [30, 4] }), camera, 2),
    ];
    expect(standOnFloors(camera, found, [pieceFrom(ruin)])).toMatchObject([
      { elevation: 3, footprint: { center: [expect.closeTo(4), expect.closeTo(4)], diameterMm: 28.5 } },
      { elevation: 0, footprint: { center: [expect.closeTo(30), expect.closeTo(4)] } },
    ]);
  });
});
