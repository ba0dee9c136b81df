import type { CameraPixel } from '../geometry/spaces';
import type { ImageSize } from './lens';

export type Axis = 'columns' | 'rows';

/** Stripes that show one bit (0 is the coarsest) of the Gray code of each of 2^bits columns or rows. */
export interface Pattern {
  readonly axis: Axis;
  readonly bits: number;
  readonly bit: number;
  readonly inverse: boolean;
}

export function isLit({ bits, bit, inverse }: Pattern, index: number): boolean {
  return (((index ^ (index >> 1)) >> (bits - 1 - bit)) & 1) !== Number(inverse);
}

/** In OpenCV's order: column bits from the coarsest, each followed by its inverse; then row bits. */
export function patternsFor(bits: Record<Axis, number>): Pattern[] {
  return (['columns', 'rows'] as const).flatMap((axis) =>
    Array.from({ length: 2 * bits[axis] }, (_, i) => ({ axis, bits: bits[axis], bit: i >> 1, inverse: i % 2 === 1 })),
  );
}

/** A pixel whose light differs by fewer grey levels between a pattern and its inverse is not lit by the projector. */
export const LEAST_CONTRAST = 6;
const LEAST_MEAN_CONTRAST = 4;
/** Stripes that keep less than this share of the contrast are blurred away, and their bit is dropped. */
const BLURRED = 0.2;

/** A cell of the pattern, as shares (0 to 1) of the 2^bits columns and rows, and its middle in the camera's picture. */
export interface SeenCell {
  readonly share: readonly [number, number];
  readonly pixel: CameraPixel;
}

/** Works out, from pictures of each pattern and its inverse, which column and row lights each camera pixel. */
export class GrayDecoder {
  /** The largest difference between a pattern and its inverse, for each pixel. */
  readonly contrast: Uint8Array;
  /** The sum of those differences. */
  private readonly totals: Uint16Array;
  private readonly axes: Record<Axis, { bits: number; codes: Uint16Array; strengths: number[] }>;

  constructor(private readonly size: ImageSize) {
    const count = size.width * size.height;
    this.contrast = new Uint8Array(count);
    this.totals = new Uint16Array(count);
    const blank = (): (typeof this.axes)[Axis] => ({ bits: 0, codes: new Uint16Array(count), strengths: [] });
    this.axes = { columns: blank(), rows: blank() };
  }

  /** Takes the grey pictures of one bit, in any order of bits. */
  add({ axis, bits, bit }: Pattern, shown: Uint8Array, inverse: Uint8Array): void {
    const [{ codes, strengths }, { contrast, totals }] = [this.axes[axis], this];
    let total = 0;
    for (let pixel = 0; pixel < codes.length; pixel++) {
      const difference = shown[pixel]! - inverse[pixel]!;
      if (difference > 0) codes[pixel]! |= 1 << (bits - 1 - bit);
      contrast[pixel] = Math.max(contrast[pixel]!, Math.abs(difference));
      totals[pixel]! += Math.abs(difference);
      if (Math.abs(difference) >= LEAST_CONTRAST) total += Math.abs(difference);
    }
    this.axes[axis].bits = bits;
    strengths[bit] = total;
  }

  /** How many bits of an axis, from the coarsest, the camera could tell. */
  sharpBits(axis: Axis): number {
    const { strengths } = this.axes[axis];
    const blurred = strengths.findIndex((strength) => strength < BLURRED * Math.max(...strengths));
    return blurred < 0 ? strengths.length : blurred;
  }

  /** The middles of cells are far more exact than single pixels, so at most `mostBits` bits are used. */
  cells(mostBits: number, isWanted: (pixel: CameraPixel) => boolean = () => true): SeenCell[] {
    const { columns, rows } = this.axes;
    const [across, down] = [Math.min(mostBits, this.sharpBits('columns')), Math.min(mostBits, this.sharpBits('rows'))];
    const sums = new Float64Array(3 * 2 ** (across + down));
    const { width } = this.size;
    const cellOf = new Int32Array(this.contrast.length).map((_, pixel) => {
      if (this.contrast[pixel]! < LEAST_CONTRAST) return -1;
      const column = fromGray(columns.codes[pixel]! >> (columns.bits - across));
      return (fromGray(rows.codes[pixel]! >> (rows.bits - down)) << across) + column;
    });
    for (let pixel = 0; pixel < cellOf.length; pixel++) {
      const cell = cellOf[pixel]!;
      // Noise gives unlit pixels codes too, but hardly ever the same as their neighbours'.
      const beside = cellOf[pixel - 1] === cell || cellOf[pixel + 1] === cell;
      if (cell < 0 || !beside || (cellOf[pixel - width] !== cell && cellOf[pixel + width] !== cell)) continue;
      if (this.totals[pixel]! < LEAST_MEAN_CONTRAST * (across + down)) continue;
      const at = 3 * cell;
      sums[at]! += pixel % width;
      sums[at + 1]! += Math.floor(pixel / width);
      sums[at + 2]!++;
    }
    const cells: SeenCell[] = [];
    for (let cell = 0; cell < sums.length / 3; cell++) {
      const count = sums[3 * cell + 2]!;
      const pixel: CameraPixel = [sums[3 * cell]! / count, sums[3 * cell + 1]! / count];
      const share = [((cell % 2 ** across) + 0.5) / 2 ** across, ((cell >> across) + 0.5) / 2 ** down] as const;
      if (count >= 4 && isWanted(pixel)) cells.push({ share, pixel });
    }
    return cells;
  }
}

function fromGray(code: number): number {
  let value = code;
  for (let shift = 1; shift < 16; shift *= 2) value ^= value >> shift;
  return value;
}
