import { describe, expect, it } from 'vitest';
import { crowdedBattle } from '../../../../test/support/play-positions';
import type { PlacedGame } from '../../../game/game';
import { verdictsNear } from '../../referee/nearby';
import { opr } from '../../rulesets/opr';
import type { Ruleset } from '../../ruleset';
import { RULESETS } from '../../rulesets';
import { verdictsFor } from '../../referee/turns';
import { w40k } from '../../rulesets/w40k';

type Counts = { seenBy: number; coverAgainst: number; weapons: Record<string, { inRange: number }> };
const SEEDS = [1, 2, 3, 4, 5, 6];

describe.each([w40k, opr] as Ruleset<Counts>[])('$name, on crowded tables', (ruleset) => {
  const games = SEEDS.map((seed) => crowdedBattle(ruleset.id, seed));
  const factsIn = (game: PlacedGame, shooter = game.units[0]) =>
    verdictsFor(ruleset, game, shooter).map(({ facts }) => facts);

  it('a unit sees another exactly when it is seen by it', () => {
    const sights = games.flatMap((game) =>
      game.units.slice(1).map((enemy, i) => {
        const sees = ruleset.verdict(game, game.units[0], enemy).facts.seenBy > 0;
        expect(ruleset.verdict(game, enemy, game.units[0]).facts.seenBy > 0, `enemy ${i}`).toBe(sees);
        return sees;
      }),
    );
    expect(new Set(sights).size).toBe(2);
  });

  it('a unit’s counts are the sums of its models’ own', () => {
    for (const game of games) {
      const [shooter] = game.units;
      const alone = shooter.models.map((model) => factsIn(game, { ...shooter, models: [model] }));
      const counts = ({ seenBy, coverAgainst, weapons }: Counts) => [seenBy, coverAgainst, weapons.Weapon.inRange];
      factsIn(game).forEach((facts, i) => {
        const sums = [0, 1, 2].map((at) => alone.reduce((sum, own) => sum + counts(own[i])[at], 0));
        expect(counts(facts)).toEqual(sums);
      });
    }
  });

  it('measuring only to the models that are seen never brings more into range', () => {
    const inRange = (game: PlacedGame) => factsIn(game).map(({ weapons }) => weapons.Weapon.inRange);
    const gains = games.flatMap((game) => {
      const usual = inRange(game);
      return inRange({ ...game, settings: { sameModel: true } }).map((count, i) => count - usual[i]);
    });
    expect([Math.max(...gains), Math.min(...gains) < 0]).toEqual([0, true]);
  });
});

it.each(RULESETS)(
  '$name: the screens are spared only what is out of range, and only in a very large game',
  (ruleset) => {
    const [usual, large] = [1, 3].map((times) => crowdedBattle(ruleset.id, 1, times));
    expect(verdictsNear(ruleset, usual, usual.units[0]).some(({ brief }) => brief)).toBe(false);
    const whole = verdictsFor(ruleset, large, large.units[0]);
    const near = verdictsNear(ruleset, large, large.units[0]);
    near.forEach((verdict, i) => {
      if (!verdict.brief) return expect(verdict.reason).toBe(whole[i].reason);
      expect(whole[i].modelsInRange).toEqual([]);
      expect(Math.abs(verdict.gap.distance - whole[i].gap.distance)).toBeLessThan(0.5);
    });
    expect(near.filter(({ brief }) => brief).length).toBeGreaterThan(near.length / 2);
  },
);
