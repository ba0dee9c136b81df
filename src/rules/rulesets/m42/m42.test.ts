import { describe, expect, it } from 'vitest';
import { box, inchBase, position, refusalOf, unitAt, type Unit } from '../../../../test/support/play-positions';
import type { PlacedGame as Game } from '../../../game/game';
import { unitById } from '../../../game/units/units';
import type { Point } from '../../../geometry/spaces';
import type { Move } from '../../ruleset';
import { nextPhase } from '../../referee/turn-flow';
import { enterTape, makeMove } from '../../referee/turns';
import { m42 } from '.';

const WOODS = box('woods', 4, [20, 8], [44, 32]);
const HOUSE = box('building', 5, [14, 17], [17, 23]);
const PAVING = box('paved', 0, [20, 0], [40, 48]);

const red = (places: Point[] = [[10, 20]], more: Partial<Unit> = {}) => unitAt('a', 'red', places, more);
const blue = (x: number, state = {}) => unitAt('b', 'blue', [[x, 20]], { state });
const verdict = (game: Game, shooter = 'a', target = 'b') =>
  m42.verdict(game, unitById(game, shooter), unitById(game, target));
const factsOf = (units: Unit[], terrain = [], settings = {}) =>
  verdict(position('m42', units, terrain, { settings })).facts;
const play = (game: Game, ...moves: (Omit<Move, 'unit'> & { unit?: string })[]) =>
  moves.reduce((now, move) => makeMove(m42, now, { unit: 'a', ...move }).game, game);
const inAction = (units: Unit[], terrain = []) => position('m42', units, terrain, { phase: 1 });
/** The house hides the enemy from the leader, but not from the trooper. */
const peeking = (more: Partial<Unit> = {}) =>
  red(
    [
      [10, 20],
      [15, 28],
    ],
    more,
  );

describe('ranges', () => {
  it.each([
    [35.99, 24, true],
    [36, 25, false],
  ])('round down: a target at x = %s is at range %s', (x, range, inRange) => {
    expect(factsOf([red(), blue(x)])).toMatchObject({ range, inRange });
  });

  it('tell which models reach, each with its own weapon', () => {
    const unit = unitAt('a', 'red', [[10, 20], [14, 20], { footprint: inchBase([8, 20]), weaponRange: 36 }]);
    expect(verdict(position('m42', [unit, blue(38)])).modelsInRange).toEqual(['a2', 'a3']);
  });

  it('reach nothing without a weapon', () => {
    expect(factsOf([red(undefined, { weaponRange: undefined }), blue(12)]).inRange).toBe(false);
  });

  it('are drawn an inch farther out, with a second Awareness ring for the leader', () => {
    const game = position('m42', [peeking()]);
    const rings = m42.rings(game, game.units[0]).map(({ kind, distance, around }) => [kind, distance, around.length]);
    expect(rings).toEqual([
      ['weapon', 25, 2],
      ['sense', 13, 2],
      ['own-sense', 13, 1],
    ]);
  });
});

describe('visibility', () => {
  it.each([
    ['in the open', [], 30, {}, 'visible', 'seen', 12],
    ['on paving', [PAVING], 30, {}, 'exposed', 'seen', 24],
    ['half off paving', [PAVING], 40, {}, 'visible', 'seen', 12],
    ['across two slabs', [PAVING, box('paved', 0, [40, 0], [50, 48])], 40, {}, 'exposed', 'seen', 24],
    ['on rough ground', [box('rough', 0, [28, 0], [32, 48])], 30, {}, 'obscured', 'seen', 12],
    [
      'down on rough ground',
      [box('rough', 0, [28, 0], [32, 48])],
      30,
      { goneToGround: true },
      'obscured',
      'unseen',
      12,
    ],
    [
      'down but Exposed',
      [box('rough', 0, [38, 0], [42, 48])],
      40,
      { goneToGround: true, exposed: true },
      'obscured',
      'seen',
      24,
    ],
    ['down within Awareness', [WOODS], 20, { goneToGround: true }, 'obscured', 'seen', 12],
    ['in woods within Awareness', [WOODS], 23.9, {}, 'concealed', 'seen', 12],
    ['in woods beyond it', [WOODS], 24, {}, 'concealed', 'unseen', 12],
    ['running in woods', [WOODS], 42, { atTheDouble: true }, 'concealed', 'seen', 24],
    ['marked Exposed in woods', [WOODS], 42, { exposed: true }, 'concealed', 'unseen', 24],
    ['behind woods', [WOODS], 50, {}, 'concealed', 'unseen', 12],
    ['behind a house, near', [HOUSE], 23, {}, 'hidden', 'seen', 12],
    ['behind a house, far', [HOUSE], 30, {}, 'hidden', 'unseen', 12],
    ['running behind a house', [HOUSE], 40, { atTheDouble: true }, 'hidden', 'unseen', 24],
  ])('%s', (_name, terrain, x, state, visibility, sight, awareness) => {
    expect(factsOf([red(), blue(x, state)], terrain)).toMatchObject({ visibility, sight, awareness });
  });

  it('measures Concealed from the leader and Hidden from the closest model, unless a house rule says otherwise', () => {
    const strungOut = [
      red([
        [6, 20],
        [13, 20],
      ]),
      blue(24),
    ];
    const sights = (awarenessFrom: string) =>
      [WOODS, HOUSE].map((piece) => factsOf(strungOut, [piece], { awarenessFrom }).sight);
    expect(sights('mixed')).toEqual(['unseen', 'seen']);
    expect(sights('leader')).toEqual(['unseen', 'unseen']);
    expect(sights('closest')).toEqual(['seen', 'seen']);
  });

  it('follows the other house rules', () => {
    expect(factsOf([red(), blue(42, { exposed: true })], [WOODS], { exposedReveals: true }).sight).toBe('seen');
    expect(factsOf([red(), blue(30)], [WOODS], { 'terrain.woods': 'rough' }).visibility).toBe('obscured');
    const both = [red(undefined, { rules: ['TacCom'] }), blue(30, { exposed: true, markedBy: ['c'] })];
    expect([false, true].map((capDoubling) => factsOf(both, [], { capDoubling }).awareness)).toEqual([48, 24]);
  });

  it("takes the players' ruling for one pair of units, in one direction", () => {
    const game = play(position('m42', [red(), blue(30)]), { name: 'visibility', target: 'b', value: 'hidden' });
    expect(verdict(game).facts).toMatchObject({ visibility: 'hidden', sight: 'unseen' });
    expect(verdict(game, 'b', 'a').facts.visibility).toBe('visible');
  });

  it('gives the reason in one sentence', () => {
    expect(verdict(position('m42', [red(), blue(30)], [WOODS])).reason).toBe(
      'It is Concealed in the woods and 19 in from the leader, beyond Awareness 12.',
    );
  });
});

describe('the Ld check', () => {
  const game = inAction([peeking({ leadership: 2, nerve: 3 }), blue(34)], [HOUSE]);
  const check = (value: string) => ({ name: 'check', target: 'b', value });

  it('is needed when only a trooper sees, and shows that trooper’s line', () => {
    expect(verdict(game).outcome).toBe('check');
    expect(verdict(game).sightLine[0][1]).toBeCloseTo(28);
    expect(refusalOf(() => play(game, { name: 'fire', target: 'b' }))).toBe('needs-check');
  });

  it('is waived by SquadCom only while there is a leader', () => {
    expect(factsOf([peeking({ rules: ['Squad-Com'] }), blue(34)], [HOUSE]).sight).toBe('seen');
    expect(factsOf([peeking({ rules: ['squadcom'], leader: undefined }), blue(34)]).sight).toBe('ld-check');
  });

  it('is made once a turn, and spends no shot', () => {
    const failed = play(game, check('failed'));
    expect(verdict(failed).outcome).toBe('unseen');
    expect(refusalOf(() => play(failed, check('passed')))).toBe('checked');
    const later = (phases: number) =>
      Array.from({ length: phases }).reduce<Game>((now) => nextPhase(m42, now).game, failed);
    expect([2, 3].map((phases) => verdict(later(phases)).outcome)).toEqual(['unseen', 'check']);
    expect(m42.spentModels(play(game, check('passed')).units[0])).toEqual([]);
  });

  it('is rolled with a die for each point of Leadership, any of which may pass', () => {
    const rolls = Array.from({ length: 2000 }, (_, diceSeed) =>
      makeMove(m42, { ...game, diceSeed }, { unit: 'a', ...check('roll') }),
    );
    for (const { text, game: after } of rolls.slice(0, 50)) {
      const dice = /rolls (\d), (\d) against Nerve 3/.exec(text)!.slice(1).map(Number);
      expect(verdict(after).facts.sight).toBe(Math.min(...dice) <= 3 ? 'seen' : 'unseen');
    }
    expect(rolls.filter(({ text }) => text.includes('passes')).length / rolls.length).toBeCloseTo(0.75, 1);
  });
});

describe('firing', () => {
  const squad = red([
    [10, 20],
    [10, 22],
    [2, 22],
  ]);
  const game = inAction([squad, blue(30), unitAt('c', 'blue', [[25, 22]]), unitAt('d', 'blue', [[70, 20]])]);
  const fire = (target: string, models?: string[]) => ({ name: 'fire', target, models });

  it('splits between targets, each model and each target once', () => {
    const first = play(game, fire('b', ['a1']));
    expect(refusalOf(() => play(first, fire('b', ['a2'])))).toBe('same-target');
    expect(refusalOf(() => play(first, fire('c', ['a1'])))).toBe('spent');
    expect(makeMove(m42, first, { unit: 'a', ...fire('c') }).text).toBe('a fires 2 models at c, range 14.');
  });

  it('loses the shots that have no target left', () => {
    const { game: after, text } = makeMove(m42, play(game, fire('b', ['a1'])), { unit: 'a', ...fire('c', ['a2']) });
    expect(text).toContain('1 model cannot fire');
    expect(m42.spentModels(after.units[0])).toHaveLength(3);
    expect(refusalOf(() => play(after, { name: 'new-action' }, fire('b')))).toBeUndefined();
  });

  it('is refused out of range, at friends and out of phase', () => {
    expect(refusalOf(() => play(game, fire('d')))).toBe('out-of-range');
    expect(refusalOf(() => play(game, fire('b', ['a3'])))).toBe('out-of-range');
    expect(refusalOf(() => play(game, { unit: 'b', ...fire('c') }))).toBe('friendly');
    expect(refusalOf(() => play({ ...game, phase: 0 }, fire('b')))).toBe('wrong-phase');
    expect(
      refusalOf(() => play({ ...game, phase: 0, settings: { shootInAnyPhase: true } }, fire('b'))),
    ).toBeUndefined();
  });
});

describe('TacCom', () => {
  const rules = ['TacCom'];
  const friends = [unitAt('c', 'red', [[10, 24]], { rules }), unitAt('d', 'red', [[10, 28]])];
  const game = inAction([
    red(
      [
        [10, 20],
        [10, 18],
      ],
      { rules },
    ),
    blue(30),
    ...friends,
  ]);
  const marked = play(game, { name: 'mark', target: 'b' });
  const awareness = (now: Game) => ['a', 'c', 'd'].map((unit) => verdict(now, unit).facts.awareness);

  it('costs the leader its shot, and needs the rule', () => {
    expect(refusalOf(() => play(marked, { name: 'fire', target: 'b', models: ['a1'] }))).toBe('spent');
    expect(refusalOf(() => play(game, { name: 'fire', target: 'b' }, { name: 'mark', target: 'b' }))).toBe('spent');
    expect(refusalOf(() => play(game, { unit: 'd', name: 'mark', target: 'b' }))).toBe('no-taccom');
  });

  it('helps other TacCom units from a passed check until the Reaction phase', () => {
    expect(m42.prompts(marked)).toHaveLength(1);
    expect(awareness(marked)).toEqual([12, 12, 12]);
    expect(awareness(play(marked, { name: 'mark-check', value: 'failed' }))).toEqual([12, 12, 12]);
    const active = play(marked, { name: 'mark-check', value: 'passed' });
    expect(awareness(active)).toEqual([12, 24, 12]);
    expect(awareness(nextPhase(m42, active).game)).toEqual([12, 12, 12]);
  });
});

describe('too close to call', () => {
  const measured = (x: number, terrain = []) =>
    position('m42', [red(), unitAt('b', 'blue', [{ footprint: inchBase([x, 20]), uncertainty: 0.1 }])], terrain);

  it('is said only where the error could change the verdict', () => {
    expect(verdict(measured(35.95)).closeCall).toMatchObject({
      limit: 'weapon range 24',
      distance: expect.closeTo(24.95),
    });
    expect(verdict(measured(24.05, [WOODS])).closeCall?.limit).toBe('Awareness 12');
    expect(verdict(measured(35.8)).closeCall).toBeUndefined();
    expect(verdict(measured(24.05)).closeCall).toBeUndefined();
    expect(verdict(measured(35.95, [WOODS])).closeCall).toBeUndefined();
  });

  it('is settled by the tape, for both units, and a second reading replaces the first', () => {
    const taped = enterTape(m42, measured(35.95), 'a', 'b', 25).game;
    for (const one of [verdict(taped), verdict(taped, 'b', 'a')]) {
      expect(one).toMatchObject({ outcome: 'out-of-range', closeCall: undefined, facts: { range: 25 } });
    }
    expect(verdict(enterTape(m42, taped, 'a', 'b', 24.9).game).gap.distance).toBeCloseTo(24.9);
  });
});
