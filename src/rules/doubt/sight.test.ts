import { describe, expect, it } from 'vitest';
import { box, crowdedBattle, inchBase, position } from '../../../test/support/play-positions';
import { squad } from '../../../test/support/play-verdicts';
import { seededRandom } from '../../../test/support/random';
import type { PlacedGame } from '../../game/game';
import { asChecked } from '../../game/table/terrain';
import { movePiece } from '../../geometry/piece';
import { rotate } from '../../geometry/vector';
import { makeMove, verdictsFor } from '../referee/turns';
import { RULESETS } from '../rulesets';
import { m42 } from '../rulesets/m42';
import { w40k } from '../rulesets/w40k';
import { allowsShot, graveDoubts } from './trial';
import { headlineOf, weighed, weighedAlone } from './weigh';

describe.each(RULESETS)('in $id', (ruleset) => {
  const duel = (terrain, { uncertainty = undefined, from = [10, 20], to = [30, 20] } = {}) =>
    position(
      ruleset.id,
      [
        squad('a', 'red', [{ footprint: inchBase(from), uncertainty }], { awareness: 6 }),
        squad('b', 'blue', [{ footprint: inchBase(to), uncertainty }]),
      ],
      terrain,
    );
  const judge = (game: PlacedGame) => weighedAlone(ruleset, game, game.units[0], game.units[1]);
  const grave = (game: PlacedGame) => graveDoubts(judge(game));
  const gap = (half: number) => [
    box('building', 5, [18, 10], [22, 20 - half]),
    box('building', 5, [18, 20 + half], [22, 30]),
  ];
  const guessed = (piece, uncertainty = 0.25) => ({ ...piece, uncertainty });

  it('doubts a gap narrower than the camera’s error, shows its line, and takes either answer', () => {
    const game = duel(gap(0.01), { uncertainty: 0.15 });
    const [{ text, line, controls }] = grave(game);
    expect(headlineOf(judge(game))).toMatch(/\? Check by eye$/);
    expect([text, line![0][1], line![1][1]]).toEqual([
      expect.stringContaining('grazes the building'),
      expect.closeTo(20, 0),
      expect.closeTo(20, 0),
    ]);
    const answered = controls!.map(({ move }) => judge(makeMove(ruleset, game, move).game as PlacedGame));
    expect(answered.map((verdict) => [verdict.outcome, graveDoubts(verdict)])).toEqual([
      ['target', []],
      ['unseen', []],
    ]);
  });

  it('asks nothing of a position written by hand, a wide gap, a solid wall or a target out of range', () => {
    expect(judge(duel(gap(0.01))).doubts ?? []).toEqual([]);
    expect(
      grave(
        duel(
          gap(2).map((one) => guessed(one)),
          { uncertainty: 0.15 },
        ),
      ),
    ).toEqual([]);
    expect(grave(duel([guessed(box('wall', 5, [20, 10], [20.3, 30]), 0.8)]))).toEqual([]);
    expect(grave(duel(gap(0.01), { uncertainty: 0.15, to: [50, 20] }))).toEqual([]);
  });

  it('opens no gap between walls that meet, nor at corners that only touch', () => {
    const walls = [box('wall', 5, [20, 10], [20.3, 20]), box('wall', 5, [20, 20], [20.3, 30])];
    expect(
      grave(
        duel(
          walls.map((one) => guessed(one)),
          { uncertainty: 0.1 },
        ),
      ),
    ).toEqual([]);
    const corners = [box('building', 5, [12, 20], [20, 28]), box('building', 5, [20, 12], [28, 20])];
    for (const far of [25, 25.5, 26, 27]) {
      const base = { shape: 'round', diameterMm: 32 };
      const units = [14, far].map((at, i) =>
        squad('ab'[i], 'rb'[i], [{ footprint: { ...base, center: [at, at] } }], { awareness: 0 }),
      );
      expect(judge(position(ruleset.id, units, corners)).outcome).toBe('unseen');
    }
  });

  it('doubts a line that a guessed outline only just stops', () => {
    const game = duel([guessed(box('building', 5, [18, 10], [22, 20.6]), 0.5)]);
    expect([judge(game).outcome, grave(game)[0].tag]).toEqual(['unseen', 'check by eye']);
  });

  it('doubts a guessed height, until the piece is checked', () => {
    const game = duel([guessed(box('wall', 1.55, [20, 10], [20.3, 30]))], { to: [20.9, 20] });
    expect(grave(game)).toMatchObject([
      { text: expect.stringContaining('height of the wall'), cure: { by: 'checking' } },
    ]);
    expect(grave({ ...game, terrain: game.terrain.map(asChecked) })).toEqual([]);
  });

  it('doubts a model’s height where that is an estimate', () => {
    const game = duel([box('hill', 1.7, [25, 10], [29, 30])]);
    const withError = (heightError: number) => ({
      ...game,
      units: game.units.with(1, {
        ...game.units[1],
        models: [{ ...game.units[1].models[0], height: 1.6, heightError }],
      }),
    });
    expect(grave(withError(0.8))[0].text).toContain('The height of b');
    expect(grave(withError(0.05))).toEqual([]);
  });

  it('doubts a shot out of a ruin whose walls nobody has checked, whether it is given one there or not', () => {
    const wall = { from: [13, 15], to: [13, 25], height: 5 };
    for (const walls of [[], [wall]]) {
      const game = duel([guessed({ ...box('ruin', 5, [5, 15], [13, 25]), walls }, 0.15)]);
      expect(grave(game)[0].text).toContain('Nobody has checked the walls of the ruin');
      expect(grave({ ...game, terrain: game.terrain.map(asChecked) })).toEqual([]);
    }
  });

  it('is not sure and wrong when each piece is off by up to its uncertainty', () => {
    let [sure, wrong] = [0, 0];
    const random = seededRandom(5).next;
    for (let seed = 0; seed < 8; seed++) {
      const truth = crowdedBattle(ruleset.id, seed);
      const terrain = truth.terrain.map((piece) => ({
        ...movePiece(piece, rotate([0.28, 0], 2 * Math.PI * random())),
        uncertainty: 0.3,
      }));
      const [seen, [shooter]] = [{ ...truth, terrain }, truth.units];
      const real = verdictsFor(ruleset, truth, shooter);
      weighed(ruleset, seen, shooter, verdictsFor(ruleset, seen, shooter)).forEach((verdict, i) => {
        if (graveDoubts(verdict).length > 0) return;
        sure++;
        if (allowsShot(verdict) !== allowsShot(real[i])) wrong++;
      });
    }
    expect([wrong, sure > 75]).toEqual([0, true]);
  });
});

it('keeps a verdict’s colour where only its cover is unsure, and lets the players say', () => {
  const units = [squad('a', 'red', [[10, 20]]), squad('b', 'blue', [[30, 20]])];
  const game = position('w40k', units, [{ ...box('building', 5, [27, 10], [29, 19.4]), uncertainty: 0.3 }]);
  const verdict = weighedAlone(w40k, game, game.units[0], game.units[1]);
  expect([headlineOf(verdict), verdict.doubts]).toMatchObject([
    'Can shoot',
    [{ minor: true, text: 'Check by eye whether it has cover.' }],
  ]);
  const ruled = makeMove(w40k, game, verdict.doubts![0].controls![1].move).game as PlacedGame;
  expect(weighedAlone(w40k, ruled, ruled.units[0], ruled.units[1])).toMatchObject({
    doubts: [],
    facts: { coverAgainst: 1 },
  });
});

it('counts only the models that have the grazing line, once the players say that it is clear', () => {
  const units = [
    squad('a', 'red', [
      [10, 20],
      [10, 17],
      [10, 15],
    ]),
    squad('b', 'blue', [[30, 20]]),
  ];
  const game = position('w40k', units, [{ ...box('building', 5, [18, 5], [22, 20.6]), uncertainty: 0.3 }]);
  const { controls } = weighedAlone(w40k, game, game.units[0], game.units[1]).doubts![0];
  expect(controls!.map(({ label }) => label)).toEqual(['Not seen', 'Seen by 1']);
  const ruled = makeMove(w40k, game, controls![1].move).game as PlacedGame;
  expect(w40k.verdict(ruled, ruled.units[0], ruled.units[1]).headline).toBe('1 of 3 can shoot');
});

it('in M42 doubts only the level of a unit behind a hairline gap that is within Awareness, since Hidden is then seen too', () => {
  const units = [
    squad('a', 'red', [{ footprint: inchBase([10, 20]), uncertainty: 0.15 }], { awareness: 30 }),
    squad('b', 'blue', [[30, 20]]),
  ];
  const game = position('m42', units, [
    box('building', 5, [18, 10], [22, 19.99]),
    box('building', 5, [18, 20.01], [22, 30]),
  ]);
  expect(weighedAlone(m42, game, game.units[0], game.units[1])).toMatchObject({
    outcome: 'target',
    doubts: [{ minor: true, controls: [{ label: 'Obscured' }, { label: 'Hidden' }] }],
  });
});
