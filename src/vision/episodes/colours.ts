import { moveFootprint, centerOf, outerRadius } from '../../geometry/footprint';
import { clamp } from '../../geometry/vector';
import { apparentPlace, type Camera } from '../../optics/camera';
import type { Looks } from '../../tracking/looks';
import type { Detection } from '../../tracking/observation';
import type { Planes } from '../detector/planes';
import { cellsUnder } from './stencils';

const BINS = 5;
/** What is sampled: this share of the base, at the height of a figure's waist, so that little mat shows. */
const SAMPLED = 0.75;
const WAIST = 0.3;
/** What looks like the ground may be a part of the model all the same. */
const GROUND_WEIGHT = 0.1;

const placeOf = (coordinate: number): number => clamp(((coordinate + 1) / 2) * (BINS - 1), 0, BINS - 1.001);

/** Histograms of colours, by lightness and two hues. Lightness is taken against the table's `brightness`. */
export class Colours {
  private readonly bins = new Int32Array(8);
  private readonly shares = new Float32Array(8);

  constructor(private readonly brightness: number) {}

  of(picture: Planes, cells: readonly number[], weightOf: (cell: number) => number = () => 1): Looks {
    if (cells.length === 0) return [];
    const histogram = new Float64Array(BINS ** 3);
    const total = cells.reduce((sum, cell) => sum + weightOf(cell), 0);
    for (const cell of cells) {
      this.share(picture, cell);
      const weight = weightOf(cell) / total;
      for (let i = 0; i < 8; i++) histogram[this.bins[i]!]! += this.shares[i]! * weight;
    }
    return Array.from(histogram);
  }

  /** `isModel` says from 0 to 1 for each cell whether it shows the model, and not the ground beside or through it. */
  ofModel(picture: Planes, camera: Camera, { footprint, elevation }: Detection, isModel?: Float32Array): Looks {
    const waist = moveFootprint(footprint, apparentPlace(camera, centerOf(footprint), elevation + WAIST));
    const cells = cellsUnder(picture, waist, (SAMPLED - 1) * outerRadius(footprint));
    return this.of(picture, cells, isModel && ((cell) => GROUND_WEIGHT + isModel[cell]!));
  }

  /** From 0 to 1: how much better a cell's colour fits the models than the ground. */
  foreignness(picture: Planes, cell: number, models: Looks, ground: Looks): number {
    this.share(picture, cell);
    // A colour that is in neither is more likely a new thing's than the ground's.
    let [inModels, inGround] = [3e-3, 1e-3];
    for (let i = 0; i < 8; i++) {
      inModels += (models[this.bins[i]!] ?? 0) * this.shares[i]!;
      inGround += (ground[this.bins[i]!] ?? 0) * this.shares[i]!;
    }
    return inModels ** 2 / (inModels ** 2 + inGround ** 2);
  }

  /** Shares one cell among the eight nearest bins. */
  private share({ data, columns, rows }: Planes, cell: number): void {
    const soften = this.brightness / 8 + 1;
    const red = data[cell]! + soften;
    const green = data[cell + columns * rows]! + soften;
    const blue = data[cell + 2 * columns * rows]! + soften;
    const a = placeOf(Math.log((red + green + blue) / 3 / (this.brightness + soften)) / 1.1 + 0.25);
    const b = placeOf(Math.log(red / green) / 0.55);
    const c = placeOf(Math.log((2 * blue) / (red + green)) / 0.55);
    const first = ((a | 0) * BINS + (b | 0)) * BINS + (c | 0);
    const pastA = a - (a | 0);
    const pastB = b - (b | 0);
    const pastC = c - (c | 0);
    for (let i = 0; i < 8; i++) {
      this.bins[i] = first + ((i >> 2) * BINS + ((i >> 1) & 1)) * BINS + (i & 1);
      this.shares[i] = (i & 4 ? pastA : 1 - pastA) * (i & 2 ? pastB : 1 - pastB) * (i & 1 ? pastC : 1 - pastC);
    }
  }
}
