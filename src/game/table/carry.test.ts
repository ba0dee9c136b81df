import fc from 'fast-check';
import { expect, it } from 'vitest';
import { crowdedBattle } from '../../../test/support/play-positions';
import { decisionsIn } from '../game';
import { carriedFootprint, carriedGame, resizing } from './carry';

const side = fc.integer({ min: 20, max: 120 });
const numbersIn = (value: unknown): number[] =>
  JSON.stringify(value)
    .match(/-?\d+\.?\d*(e-\d+)?/g)
    .map(Number);

it('brings a game back as it was when its size is corrected and then restored', () => {
  fc.assert(
    fc.property(fc.nat(20), side, side, (seed, width, depth) => {
      const game = { ...decisionsIn(crowdedBattle('m42', seed)), objectives: [{ id: 'o', name: 'O', at: [9, 7] }] };
      const there = carriedGame(game, resizing(game.table, { width, depth }));
      expect(there.objectives[0].at).toEqual([expect.closeTo((9 * width) / 72), expect.closeTo((7 * depth) / 48)]);
      const back = numbersIn(carriedGame(there, resizing(there.table, game.table)));
      expect(numbersIn(game).filter((number, i) => Math.abs(number - back[i]) > 1e-9)).toEqual([]);
    }),
    { numRuns: 20 },
  );
});

it('turns a long base with the table, and scales only a size that the camera measured', () => {
  const quarterTurn = {
    table: { width: 60, depth: 88 },
    map: [
      [0, -2, 60],
      [2, 0, 0],
      [0, 0, 1],
    ],
  } as const;
  const oval = { shape: 'oval', center: [10, 5], lengthMm: 30, widthMm: 17.5, angleDeg: 30 } as const;
  const turned = { ...oval, center: [50, 20], angleDeg: expect.closeTo(120) };
  expect(carriedFootprint(quarterTurn, oval, { measured: false })).toEqual(turned);
  expect(carriedFootprint(quarterTurn, oval, { measured: true })).toEqual({ ...turned, lengthMm: 60, widthMm: 35 });
});
