import { DIRECTION_LENGTH, LAYER_WIDTH } from '../reading';

/** The product of two directions fits in 17 bits, so one double holds three, and one multiplication serves them all. */
const [TOGETHER, PLACE] = [3, 2 ** 17];

/** One layer of many tokens, laid out to be compared with thousands of others. */
export class TokenSet {
  private readonly packed: Float64Array;
  private readonly cosines: Float64Array;
  private readonly other = new Float64Array(LAYER_WIDTH);

  /** Each of `starts` is where a token's layer starts in `directions`. */
  constructor(directions: Int8Array, starts: readonly number[]) {
    this.packed = new Float64Array(Math.ceil(starts.length / TOGETHER) * LAYER_WIDTH);
    this.cosines = new Float64Array(starts.length);
    starts.forEach((start, token) => {
      const [to, place] = [Math.floor(token / TOGETHER) * LAYER_WIDTH, PLACE ** (token % TOGETHER)];
      for (let i = 0; i < LAYER_WIDTH; i++) this.packed[to + i]! += directions[start + i]! * place;
    });
  }

  /** Each token's cosine with the direction at `start` in `features`. The next call overwrites them. */
  cosinesWith(features: Int8Array, start: number): Float64Array {
    const { packed, other, cosines } = this;
    other.set(features.subarray(start, start + LAYER_WIDTH));
    for (let token = 0, at = 0; token < cosines.length;) {
      // Separate sums run side by side. Destructuring them would halve the speed.
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let i = 0; i < LAYER_WIDTH; i += 4, at += 4) {
        a += packed[at]! * other[i]!;
        b += packed[at + 1]! * other[i + 1]!;
        c += packed[at + 2]! * other[i + 2]!;
        d += packed[at + 3]! * other[i + 3]!;
      }
      for (let sums = a + b + c + d, end = Math.min(token + TOGETHER, cosines.length); token < end; token++) {
        const higher = Math.round(sums / PLACE);
        cosines[token] = (sums - higher * PLACE) / DIRECTION_LENGTH ** 2;
        sums = higher;
      }
    }
    return cosines;
  }
}
