import { describe, expect, it } from 'vitest';
import type { BasePeak } from './base-peaks';
import { sidesMm, snapSize } from './base-sizes';
import { withPooledSizes } from './squad-sizes';

/** The sizes given to round bases that stand in a row and were measured as `diameters`. */
function sizesOf(diameters: number[], inchesApart = 1.4): number[] {
  const peaks = diameters.map((mm, i): BasePeak => ({
    center: [i * inchesApart, 0],
    size: { lengthMm: mm, widthMm: mm, error: 0.03, shapes: { round: 0, oval: -5, rect: -5 } },
    angle: 0,
    sideAngle: 0,
    confidence: 0.9,
    centerError: 0.03,
  }));
  return withPooledSizes(peaks).map(({ size }) => sidesMm(snapSize(size))[0]);
}

describe('pooled sizes', () => {
  it("give a badly measured base its unit's size", () => {
    expect(sizesOf([32, 31.8, 29.6, 32.2, 32])).toEqual([32, 32, 32, 32, 32]);
  });

  it('ignore bases that stand far off', () => {
    expect(sizesOf([32, 31.8, 29.6, 32.2, 32], 6)).toEqual([32, 32, 28.5, 32, 32]);
  });

  it('leave a leader on the next size up, and two units that touch', () => {
    expect(sizesOf([28.5, 28.5, 32, 28.5, 28.5])).toEqual([28.5, 28.5, 32, 28.5, 28.5]);
    expect(sizesOf([25, 25, 25, 28.5, 28.5, 28.5])).toEqual([25, 25, 25, 28.5, 28.5, 28.5]);
  });
});
