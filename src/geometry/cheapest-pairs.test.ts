import { expect, it } from 'vitest';
import { seededRandom } from '../../test/support/random';
import { cheapestPairs } from './cheapest-pairs';

const WORST = 6;

/** The most that any pairing saves, by trying every set of columns. */
function bestSaving(costs: number[][]): number {
  let best = new Map([[0, 0]]);
  for (const row of costs) {
    const next = new Map(best);
    for (const [taken, saving] of best) {
      for (const [column, cost] of row.entries()) {
        const set = taken | (1 << column);
        if (set !== taken) next.set(set, Math.max(next.get(set) ?? 0, saving + WORST - cost));
      }
    }
    best = next;
  }
  return Math.max(...best.values());
}

it('pairs as cheaply as trying everything does, with ties and with pairings that are ruled out', () => {
  for (let seed = 0; seed < 400; seed++) {
    const random = seededRandom(seed);
    const [rows, columns] = [random.between(1, 16), random.between(1, 10)];
    const cost = () => (random.chance(0.4) ? Infinity : random.between(-7, 9));
    const costs = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => (seed % 2 ? cost() : Math.round(cost()))),
    );
    const pairs = [...cheapestPairs(costs, WORST)];
    expect(new Set(pairs.map(([, column]) => column)).size).toBe(pairs.length);
    expect(pairs.reduce((sum, [row, column]) => sum + WORST - costs[row][column], 0)).toBeCloseTo(bestSaving(costs));
  }
});
