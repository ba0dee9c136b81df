import { expect, it } from 'vitest';
import { seededRandom } from '../../../../test/support/random';
import { cosine, directionsOf, LAYER_WIDTH } from '../reading';
import { TokenSet } from './token-set';

it.each([1, 2, 3, 4, 50])('gives the very cosines of %i tokens, also with themselves and their opposites', (count) => {
  const random = seededRandom(count);
  const features = Float32Array.from({ length: count * LAYER_WIDTH }, () => random.normal(1));
  const directions = directionsOf(features);
  const starts = Array.from({ length: count }, (_, token) => token * LAYER_WIDTH);
  const set = new TokenSet(directions, starts);
  for (const others of [directions, directions.map((value) => -value)]) {
    for (const start of starts) {
      const expected = starts.map((own) => cosine(directions, own, others, start, 1));
      expect([...set.cosinesWith(others, start)]).toEqual(expected);
    }
  }
});
