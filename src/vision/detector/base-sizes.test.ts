import { describe, expect, it } from 'vitest';
import type { BaseSize } from '../../geometry/footprint';
import { snapSize, type SizeEstimate } from './base-sizes';

function seen(shape: BaseSize['shape'], lengthMm: number, widthMm = lengthMm): SizeEstimate {
  return { lengthMm, widthMm, error: 0.04, shapes: { round: 0, oval: 0, rect: 0, [shape]: 8 } };
}

describe('snapSize', () => {
  it.each([
    [24, 25],
    [27.6, 28.5],
    [31, 32],
    [43, 40],
    [150, 160],
  ])('takes a round %d mm for %d mm', (mm, diameterMm) => {
    expect(snapSize(seen('round', mm))).toEqual({ shape: 'round', diameterMm });
  });

  it('tells ovals, rectangles and squares from rounds', () => {
    expect(snapSize(seen('oval', 72, 44))).toEqual({ shape: 'oval', lengthMm: 75, widthMm: 42 });
    expect(snapSize(seen('rect', 52, 24))).toEqual({ shape: 'rect', lengthMm: 50, widthMm: 25 });
    expect(snapSize(seen('rect', 25))).toEqual({ shape: 'rect', lengthMm: 25, widthMm: 25 });
  });

  it("prefers an army list's size, even one that is not standard", () => {
    expect(snapSize(seen('round', 28), [{ shape: 'round', diameterMm: 25 }])).toMatchObject({ diameterMm: 25 });
    expect(snapSize(seen('round', 31.5), [{ shape: 'round', diameterMm: 30 }])).toMatchObject({ diameterMm: 30 });
  });

  it('does not force a base that is plainly not in the list', () => {
    expect(snapSize(seen('round', 59), [{ shape: 'round', diameterMm: 25 }])).toMatchObject({ diameterMm: 60 });
  });

  it("snaps from further away when a monster's limbs make the estimate rough", () => {
    expect(snapSize({ ...seen('round', 205), error: 0.1 })).toEqual({ shape: 'round', diameterMm: 160 });
  });

  it('keeps the measured size of a base that is like no standard one', () => {
    expect(snapSize(seen('rect', 150.2, 99.8))).toEqual({ shape: 'rect', lengthMm: 150, widthMm: 100 });
  });
});
