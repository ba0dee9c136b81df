import { centerOf, outerRadius } from '../../geometry/footprint';
import { clamp } from '../../geometry/vector';
import { pixelsPerInch, tableToCamera, type Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { Crop } from '../image';

const BINS = 5;
const SAMPLES_ACROSS = 13;
/** The disc that is sampled: this share of the base, at the height of a figure's waist, so that little mat shows. */
const DISC = 0.7;
const WAIST = 0.35;

/**
 * A histogram of a miniature's colours, by lightness and two hues. Lightness is taken against the table's
 * `brightness`, so that it survives a change of exposure.
 */
export function sampleLooks(
  crop: Crop,
  camera: Camera,
  { footprint, elevation }: Detection,
  brightness: number,
): number[] {
  const center = centerOf(footprint);
  const [x, y] = tableToCamera(camera, center, elevation + WAIST);
  const reach = footprint.shape === 'oval' ? footprint.widthMm / footprint.lengthMm : 1;
  const radius = DISC * reach * outerRadius(footprint) * pixelsPerInch(camera, center);
  const histogram = new Float64Array(BINS ** 3);
  const soften = brightness / 8 + 1;
  let total = 0;
  for (let sample = 0; sample < SAMPLES_ACROSS ** 2; sample++) {
    const dx = (2 * (sample % SAMPLES_ACROSS)) / (SAMPLES_ACROSS - 1) - 1;
    const dy = (2 * Math.floor(sample / SAMPLES_ACROSS)) / (SAMPLES_ACROSS - 1) - 1;
    if (dx * dx + dy * dy > 1) continue;
    const column = clamp(Math.round(x + dx * radius) - crop.x, 0, crop.width - 1);
    const at = (clamp(Math.round(y + dy * radius) - crop.y, 0, crop.height - 1) * crop.width + column) * 4;
    const red = crop.data[at]! + soften;
    const green = crop.data[at + 1]! + soften;
    const blue = crop.data[at + 2]! + soften;
    const lightness = Math.log((red + green + blue) / 3 / (brightness + soften)) / 1.1 + 0.25;
    addSoftly(histogram, lightness, Math.log(red / green) / 0.55, Math.log((2 * blue) / (red + green)) / 0.55);
    total++;
  }
  const looks: number[] = [];
  for (const count of histogram) looks.push(count / total);
  return looks;
}

const placeOf = (coordinate: number): number => clamp(((coordinate + 1) / 2) * (BINS - 1), 0, BINS - 1.001);

/** Shares one sample among the eight nearest bins; each coordinate runs from -1 to 1. */
function addSoftly(histogram: Float64Array, lightness: number, redness: number, blueness: number): void {
  const a = placeOf(lightness);
  const b = placeOf(redness);
  const c = placeOf(blueness);
  const first = ((a | 0) * BINS + (b | 0)) * BINS + (c | 0);
  const [restA, restB, restC] = [a - (a | 0), b - (b | 0), c - (c | 0)];
  for (let i = 0; i < 2; i++) {
    for (let j = 0; j < 2; j++) {
      const weight = (i ? restA : 1 - restA) * (j ? restB : 1 - restB);
      const bin = first + (i * BINS + j) * BINS;
      histogram[bin]! += weight * (1 - restC);
      histogram[bin + 1]! += weight * restC;
    }
  }
}
