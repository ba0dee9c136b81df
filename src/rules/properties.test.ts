import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between, footprintWithin, hullAround, pointWithin } from '../../test/support/arbitraries';
import { position, unitAt } from '../../test/support/play-positions';
import type { PlacedGame as Game } from '../game/game';
import { distanceBetween } from '../geometry/distance';
import { centerOf, type Footprint } from '../geometry/footprint';
import { pieceFrom } from '../geometry/piece';
import { toDegrees, type Point } from '../geometry/spaces';
import { TERRAIN_KINDS } from '../geometry/terrain';
import { add, rotate } from '../geometry/vector';
import { m42 } from './rulesets/m42';
import type { Ruleset } from './ruleset';
import { RULESETS } from './rulesets';
import { woods } from './rulesets/woods';

const RUNS = { numRuns: 150, unbiased: true };
const models = fc.array(fc.record({ footprint: footprintWithin(40, 24), height: between(0.8, 3) }), {
  minLength: 1,
  maxLength: 3,
});
const piece = fc.record({
  kind: fc.constantFrom(...TERRAIN_KINDS),
  outline: pointWithin(40, 24).chain(hullAround),
  height: between(0.5, 6),
});
const state = fc.record({ goneToGround: fc.boolean(), atTheDouble: fc.boolean(), fired: fc.boolean() });
const games = fc
  .tuple(models, models, fc.array(piece, { minLength: 8, maxLength: 24 }), state, fc.nat(20))
  .map(([ours, theirs, terrain, state, awareness]) => {
    const game = position('m42', [unitAt('a', 'red', ours, { awareness }), unitAt('b', 'blue', theirs)], terrain);
    // The state of both rulesets at once, which no file could hold.
    return { ...game, units: [game.units[0], { ...game.units[1], state }] };
  });

const judge = <Facts extends object>(ruleset: Ruleset<Facts>, game: Game) =>
  ruleset.verdict(game, game.units[0], game.units[1]);
const SIGHTS = ['unseen', 'ld-check', 'seen'];
const sightIn = (game: Game) => SIGHTS.indexOf(judge(m42, game).facts.sight);

function carried(game: Game, shift: Point, turn: number): Game {
  const carry = (point: Point) => add(rotate(point, turn), shift);
  const carryFootprint = (footprint: Footprint): Footprint => {
    if (footprint.shape === 'polygon') return { ...footprint, points: footprint.points.map(carry) };
    const center = carry(centerOf(footprint));
    return footprint.shape === 'round'
      ? { ...footprint, center }
      : { ...footprint, center, angleDeg: footprint.angleDeg + toDegrees(turn) };
  };
  return {
    ...game,
    terrain: game.terrain.map((one) => ({ ...one, ...pieceFrom({ ...one, outline: one.footprint[0].map(carry) }) })),
    units: game.units.map((unit) => ({
      ...unit,
      models: unit.models.map((model) => ({ ...model, footprint: carryFootprint(model.footprint) })),
    })),
  };
}

describe.each(RULESETS)('$name', (ruleset) => {
  it('measures the same from either end: the least distance between any two models', () => {
    fc.assert(
      fc.property(games, (game) => {
        const [ours, theirs] = game.units;
        const least = Math.min(
          ...ours.models.flatMap((a) => theirs.models.map((b) => distanceBetween(a.footprint, b.footprint))),
        );
        const { distance } = ruleset.verdict(game, ours, theirs).gap;
        expect(ruleset.verdict(game, theirs, ours).gap.distance).toBeCloseTo(distance, 6);
        // No piece is over 6 in high.
        expect(distance).toBeGreaterThan(least - 1e-6);
        expect(distance).toBeLessThan(Math.hypot(least, ruleset.tape.countsHeight ? 6 : 0) + 1e-6);
      }),
      RUNS,
    );
  });

  it('gives the same distance and verdict when the whole table is shifted and turned', () => {
    fc.assert(
      fc.property(games, pointWithin(100, 100), between(0, 6.28), (game, shift, turn) => {
        const [before, after] = [judge(ruleset, game), judge(ruleset, carried(game, shift, turn))];
        expect(after.gap.distance).toBeCloseTo(before.gap.distance, 6);
        expect(after.outcome).toBe(before.outcome);
      }),
      RUNS,
    );
  });
});

it('more Awareness never loses a target', () => {
  let gained = 0;
  fc.assert(
    fc.property(games, fc.nat(20), (game, more) => {
      const [ours, theirs] = game.units;
      const change =
        sightIn({ ...game, units: [{ ...ours, stats: { awareness: ours.stats.awareness + more } }, theirs] }) -
        sightIn(game);
      expect(change).toBeGreaterThanOrEqual(0);
      gained += change;
    }),
    RUNS,
  );
  expect(gained).toBeGreaterThan(0);
});

it('removing a solid that no model touches never hides a target', () => {
  let revealed = 0;
  fc.assert(
    fc.property(games, (game) => {
      const footprints = game.units.flatMap((unit) => unit.models.map((model) => model.footprint));
      const hiddenInWoods = (now: Game) => Number(judge(woods, now).facts.result === 'unseen');
      for (const removed of game.terrain.filter(({ kind }) => ['wall', 'hill', 'building'].includes(kind))) {
        // Taking away the hill under a model lowers it, which may well hide it.
        if (footprints.some((one) => distanceBetween(one, { shape: 'polygon', points: removed.footprint[0] }) === 0))
          continue;
        const without = { ...game, terrain: game.terrain.filter((one) => one !== removed) };
        const hidden = (now: Game) => Number(judge(m42, now).facts.visibility === 'hidden');
        expect(hidden(without)).toBeLessThanOrEqual(hidden(game));
        expect(hiddenInWoods(without)).toBeLessThanOrEqual(hiddenInWoods(game));
        revealed += hidden(game) - hidden(without);
      }
    }),
    { ...RUNS, numRuns: 60 },
  );
  expect(revealed).toBeGreaterThan(0);
});
