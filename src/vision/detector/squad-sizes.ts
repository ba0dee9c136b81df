import { apart } from '../../geometry/vector';
import { SURE } from '../../tracking/observation';
import type { BasePeak } from './base-peaks';

/** Inches: models of one unit stand about this close. */
const SQUAD_REACH = 4;
/** As a share. Two standard sizes differ by twice this or more, so another unit's bases count for little. */
const ALIKE = 0.06;

/**
 * One base seen alone is often mistaken for the next size, 28.5 mm for 32. A unit shares a size, so each estimate is
 * averaged with those of like bases near it.
 */
export function withPooledSizes(peaks: readonly BasePeak[]): BasePeak[] {
  const sure = peaks.filter(({ confidence }) => confidence >= SURE);
  return peaks.map((peak) => {
    const { center, size } = peak;
    let [total, length, width] = [1 / size.error, 0, 0];
    for (const other of sure) {
      if (other === peak || apart(center, other.center) > SQUAD_REACH) continue;
      const longer = Math.log(other.size.lengthMm / size.lengthMm);
      const wider = Math.log(other.size.widthMm / size.widthMm);
      const weight = Math.exp(-(longer ** 2 + wider ** 2) / (2 * ALIKE) ** 2) / other.size.error;
      total += weight;
      length += weight * longer;
      width += weight * wider;
    }
    const lengthMm = size.lengthMm * Math.exp(length / total);
    return { ...peak, size: { ...size, lengthMm, widthMm: size.widthMm * Math.exp(width / total) } };
  });
}
