import { describe, expect, test } from 'vitest';
import { box, crowdedBattle, inchBase, position, unitAt } from '../../../test/support/play-positions';
import { seededRandom } from '../../../test/support/random';
import type { PlacedGame } from '../../game/game';
import { centerOf, moveFootprint, outlineOf } from '../../geometry/footprint';
import { regionContains } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import { EXACT_INCHES } from '../../geometry/tape';
import { add, apart } from '../../geometry/vector';
import type { Line, Tone } from '../../overlay/shapes';
import type { Aid } from './aid';
import { RULESETS } from '../../rules/rulesets';
import { planningOf } from '../../rules/kit/usual-planning';
import { describeMovement, judgeMove } from '../turns/moves';
import { answerAid } from './aids';

const rulesetOf = (game: PlacedGame) => RULESETS.find(({ id }) => id === game.ruleset)!;
const ask = (game: PlacedGame, aid: Omit<Aid, 'unit'>) =>
  answerAid(game, rulesetOf(game), { ...aid, unit: game.units[0].id })!;

/** The colour that a screen shades a spot in. */
function shadeOf(game: PlacedGame, aid: Omit<Aid, 'unit'>) {
  const shaded = ask(game, aid).layer.lines.filter((line): line is Line => line.holes !== undefined);
  return (...at: Point): Tone | undefined =>
    shaded.find(({ points, holes }) => regionContains([points, ...holes!], at))?.tone;
}

const withFirst = (game: PlacedGame, change: object): PlacedGame => ({
  ...game,
  units: game.units.with(0, { ...game.units[0], ...change }),
});

describe.each(RULESETS)('in $id', (ruleset) => {
  test('the ghost gives the verdicts that the unit gets once it stands there', () => {
    for (let seed = 0; seed < 3; seed++) {
      const game = crowdedBattle(ruleset.id, seed);
      const { view } = ask(game, { kind: 'ghost', at: [20 + 15 * seed, 24], degrees: 30 });
      const models = game.units[0].models.map(({ id }, i) => ({ id, footprint: view.ghost!.footprints[i] }));
      const moved = withFirst(game, { models });
      const [unit, ...enemies] = moved.units;
      expect(view.rows).toHaveLength(13);
      for (const enemy of enemies) {
        const [them, you] = view.rows.find(({ name }) => name === (enemy.name ?? enemy.id))!.lines;
        expect(them).toContain(ruleset.verdict(moved, enemy, unit).headline);
        expect(you).toContain(ruleset.verdict(moved, unit, enemy).headline);
      }
    }
  });

  test('the sight shadows agree with the verdict on a small model, away from their edges', () => {
    const random = seededRandom(5);
    const tally = { seen: 0, unseen: 0, wrong: [] as unknown[] };
    for (let seed = 0; seed < 3; seed++) {
      const crowded = crowdedBattle(ruleset.id, seed);
      const game = withFirst(crowded, { models: crowded.units[0].models.slice(0, 4) });
      const shade = shadeOf(game, { kind: 'sight' });
      for (let i = 0; i < 150; i++) {
        const center: Point = [random.between(1, 71), random.between(1, 47)];
        const round = [center, ...outlineOf(inchBase(center), 0.1)].map((at) => shade(...at) !== undefined);
        const amidModels = game.units.some(({ models }) =>
          models.some(({ footprint }) => apart(centerOf(footprint), center) < 2),
        );
        if (new Set(round).size > 1 || amidModels) continue;
        const probe = {
          id: 'probe',
          side: 'blue',
          models: [{ id: 'p', footprint: { ...inchBase(center), diameterMm: 3 } }],
        } as never;
        const verdict = ruleset.verdict({ ...game, units: [...game.units, probe] }, game.units[0], probe);
        tally[round[0] ? 'seen' : 'unseen']++;
        if (planningOf(ruleset).sees(verdict) !== round[0]) tally.wrong.push([seed, center, verdict.reason]);
      }
    }
    expect(Math.min(tally.seen, tally.unseen)).toBeGreaterThan(20);
    expect(tally.wrong).toEqual([]);
  });

  test('the reach stops at ground that is impassable, and a move across it is judged by the way round', () => {
    const plain = position(
      ruleset.id,
      [unitAt('a', 'red', [[10, 20]], { move: 6 })],
      [box('rough', 0, [12, 14], [13, 26])],
    );
    const game = { ...plain, terrain: plain.terrain.map((piece) => ({ ...piece, traits: ['impassable'] })) };
    const shade = shadeOf(game, { kind: 'reach' });
    expect([shade(3.6, 20), shade(3.4, 20), shade(11.9, 20), shade(14, 20)]).toEqual([
      'sky',
      undefined,
      'sky',
      undefined,
    ]);
    expect(moved(game, [15, 20])).toMatch(/moved up to 14\.\d″ .* counting what is in its way\. Too far: 1 model/);
  });
});

/** What is said when the first model has gone to a spot. */
function moved(game: PlacedGame, to: Point) {
  const [unit] = game.units;
  const [{ id, footprint }] = unit.models;
  const after = withFirst(game, { models: [{ id, footprint: moveFootprint(footprint, to) }] });
  const movement = judgeMove(after, rulesetOf(game), {
    unit: unit.id,
    origins: new Map([[id, { footprint, elevation: 0 }]]),
  })!;
  return describeMovement(EXACT_INCHES, movement)!.text;
}

describe('a move', () => {
  const past = (ruleset: string, terrain: ReturnType<typeof box>, rules: string[] = [], more = {}) =>
    position(ruleset, [unitAt('a', 'red', [[10, 20]], { move: 6, rules })], [terrain], more);
  const [wood, wall] = [box('woods', 4, [12, 0], [14, 48]), box('wall', 4, [12, 0], [12.3, 48])];

  test('in M42 pays for woods as the house rule says, and cannot pass a high wall', () => {
    expect(moved(past('m42', wood), [15, 20])).toMatch(/up to 7\.9″ of its 6″.*Too far/);
    expect(moved(past('m42', wood, [], { settings: { difficultCost: 1 } }), [15, 20])).toBe(
      'a moved up to 5.0″ of its 6″.',
    );
    expect(moved(past('m42', wall), [15, 20])).toContain('No way through: 1 model');
    expect(moved(past('m42', { ...wall, height: 1 }), [15, 20])).toBe('a moved up to 5.0″ of its 6″.');
  });

  test('in One Page Rules is capped by difficult ground, but not for a Strider', () => {
    expect(moved(past('opr', wood), [16, 20])).toBe('a moved up to 6.0″ of its 12″.');
    expect(moved(past('opr', wood), [18, 20])).toContain('Difficult ground limits a move to 6″');
    expect(moved(past('opr', wood, ['Strider']), [18, 20])).toBe('a moved up to 8.0″ of its 12″.');
    const rush = shadeOf(past('opr', wood), { kind: 'reach', choice: 1 });
    expect([rush(16.3, 20), rush(16.8, 20), rush(10, 32.3)]).toEqual(['sky', undefined, 'sky']);
  });

  test('in Warhammer 40,000 goes through a wall on foot, and over it in a vehicle', () => {
    expect(moved(past('w40k', wall, ['Infantry']), [15, 20])).toBe('a moved up to 5.0″ of its 6″.');
    expect(moved(past('w40k', wall, ['Vehicle']), [15, 20])).toMatch(/up to 13\.0″.*Too far/);
    expect(moved(past('w40k', wall, ['Vehicle', 'Fly']), [15, 20])).toBe('a moved up to 5.0″ of its 6″.');
  });
});

test.each([
  ['w40k', [], 2],
  ['w40k', [], 3],
  ['w40k', ['Deep Strike'], 2],
  ['opr', ['Ambush'], 2],
])('the reserve map of %s %s in round %i is where the rules let a model arrive', (id, rules, turn) => {
  const enemies = [unitAt('b', 'blue', [[30, 24]]), unitAt('c', 'blue', [[60, 4]], { rules: ['Repel Ambushers'] })];
  const zones = [{ name: 'Blue zone', side: 'blue', region: [box('rough', 0, [0, 0], [72, 12]).outline] }];
  const game = { ...position(id, [unitAt('a', 'red', [[5, 40]], { rules }), ...enemies], [], { turn }), zones };
  const [shade, random, answers] = [shadeOf(game, { kind: 'arrival' }), seededRandom(1), new Set()];
  const mayArrive = (center: Point): boolean => {
    const there = withFirst(game, { models: [{ id: 'a1', footprint: inchBase(center) }] });
    return rulesetOf(game).answers!(there, there.units[0])['mayArrive'];
  };
  for (let i = 0; i < 300; i++) {
    const at: Point = [random.between(0, 72), random.between(0, 48)];
    const near = [0.06, -0.06].flatMap((by) => [mayArrive(add(at, [by, by])), mayArrive(add(at, [by, -by]))]);
    if (new Set(near).size > 1) continue;
    expect(shade(...at) === 'sky', String(at)).toBe(near[0]);
    answers.add(near[0]);
  }
  expect(answers.size).toBe(2);
});

test('rings tell within from wholly within, of a unit or of one model', () => {
  const units = [
    unitAt(
      'a',
      'red',
      [
        [10, 20],
        [10, 22],
      ],
      { move: 5 },
    ),
    unitAt('near', 'red', [[16, 22]]),
    unitAt('astride', 'blue', [
      [16.5, 20],
      [14, 20],
      [18, 20],
    ]),
    unitAt('far', 'blue', [[10, 29.1]]),
  ];
  const game = position('w40k', units);
  const rows = (aid: object) =>
    ask(game, { kind: 'rings', radius: 6, ...aid }).view.rows.map(({ name, lines }) => `${name}: ${lines}`);
  expect(rows({})).toEqual(['astride: Within: 2 of 3 models, 1 wholly', 'near: Wholly within']);
  expect(rows({ model: 'a1' })).toEqual([
    'astride: Within: 2 of 3 models, 1 wholly',
    'a: Wholly within',
    'near: Within',
  ]);
  expect(ask(game, { kind: 'rings' }).view.choices).toEqual([
    'Move + average charge 12″',
    'Move + longest charge 17″',
    expect.stringMatching(/^Move \+ .* 29″$/),
    'Aura 6″',
  ]);
});

test('the ghost of one model tells who could charge it, and that it would stray', () => {
  const game = position('w40k', [
    unitAt('a', 'red', [
      [10, 20],
      [10, 22],
    ]),
    unitAt('b', 'blue', [[30, 20]]),
  ]);
  const { notes, rows } = ask(game, { kind: 'ghost', model: 'a1' as never, at: [18, 20] }).view;
  expect(rows[0].lines[0]).toContain('Charge needs 11+, or 5+ after its move');
  expect(notes.map(({ text }) => text)).toEqual([
    '1 could see it, 1 shoot it and 1 charge it. It could shoot 1.',
    'A move of 8.0″ (Advance: 12″)',
    expect.stringContaining('Out of coherency'),
  ]);
});

describe('the ghost and the rings agree with the rules', () => {
  const notesAt = (game: PlacedGame, at: Point) =>
    ask(game, { kind: 'ghost', at })
      .view.notes.map(({ text }) => text)
      .join(' ');
  const lone = (ruleset: string, terrain, mover = {}, enemy = {}, place: object = [10, 20]) =>
    position(
      ruleset,
      [unitAt('a', 'red', [place], { move: 6, ...mover }), unitAt('b', 'blue', [[36, 20]], enemy)],
      terrain,
    );

  test.each(RULESETS)('no move ends in impassable terrain in $id', ({ id }) => {
    const open = lone(id, [box('rough', 0, [12, 17], [18, 23])]);
    const game = { ...open, terrain: [{ ...open.terrain[0], traits: ['impassable'] }] };
    expect([notesAt(game, [14, 20]), moved(game, [14, 20])]).toEqual([
      expect.stringContaining('cannot end a move there'),
      expect.stringContaining('No way through'),
    ]);
    expect(`${notesAt(game, [11.5, 20])} ${moved(game, [11.55, 20])}`).not.toMatch(/cannot|No way/);
  });

  test('nor does a hull’s on a building, which a model on foot may climb', () => {
    const terrain = [box('building', 2, [12, 16], [20, 24])];
    const hull = { footprint: { shape: 'polygon', points: box('wall', 0, [9, 19], [11, 21]).outline } };
    const [driving, walking] = [lone('m42', terrain, {}, {}, hull), lone('m42', terrain)];
    expect(`${notesAt(driving, [14, 20])} ${moved(driving, [14, 20])}`).toMatch(
      /cannot end a move there.*No way through/,
    );
    expect(`${notesAt(walking, [14, 20])} ${moved(walking, [14, 20])}`).not.toMatch(/cannot|No way/);
  });

  test('a ghost is seen as the move that takes it there would leave it', () => {
    const woods = box('woods', 4, [17, 17], [23, 23]);
    expect([3, 6, 14].map((move) => notesAt(lone('m42', [woods], { move }), [19, 20]).slice(0, 26))).toEqual([
      '0 could see it, 0 shoot it',
      '1 could see it, 1 shoot it',
      '0 could see it, 0 shoot it',
    ]);
    const edge = ask(lone('woods', [woods], { move: 20 }), { kind: 'ghost', at: [22.5, 20] });
    expect(edge.view.rows[0].lines[0]).toContain('Normal target');
    expect([15, 20].map((x) => notesAt(lone('opr', []), [x, 20]).match(/It could shoot (\d)/)![1])).toEqual(['1', '0']);
    expect(notesAt(lone('w40k', [], { move: 30 }), [34, 20])).toContain('may not end a move within 2″');
  });

  test('a ring in centimetres reaches what it says in M42', () => {
    const units = [unitAt('a', 'red', [[10, 20]], { weaponRange: 6 }), unitAt('b', 'blue', [[17.89, 20]])];
    const game = position('m42', units, [], { settings: { centimetres: true } });
    expect(ask(game, { kind: 'rings', radius: 16 / 2.54 }).view.rows).toEqual([]);
    const { choices, rows } = ask(game, { kind: 'rings' }).view;
    expect([choices[0], rows[0].range]).toEqual(['Weapon 17.8 cm', '17.5 cm']);
  });
});

test('a ghost that is put down is as doubtful as the unit would be', () => {
  const units = [unitAt('a', 'red', [[10, 25]]), unitAt('b', 'blue', [[30, 20]])];
  const game = position('w40k', units, [{ ...box('building', 5, [18, 10], [22, 20.4]), uncertainty: 0.3 }]);
  const { notes, rows } = ask(game, { kind: 'ghost', at: [10, 20] }).view;
  expect([notes[0].text, rows[0].lines[1]]).toEqual([
    expect.stringContaining('Unsure of 1'),
    'You: Can shoot? Check by eye',
  ]);
});

describe.each(RULESETS)('a climb in $id', (ruleset) => {
  const ruin = {
    ...box('ruin', 4, [10, 14], [20, 26]),
    floors: [{ outline: box('ruin', 0, [14, 14], [20, 26]).outline, height: 3 }],
  };
  const standing = (at: Point, elevation: number) =>
    position(
      ruleset.id,
      [
        unitAt('a', 'red', [{ footprint: inchBase(at), elevation }], { move: 6 }),
        unitAt('b', 'blue', [{ footprint: inchBase([40, 20]) }]),
      ],
      [ruin],
    );
  const isShaded = (game: PlacedGame, tone: Tone, at: Point) =>
    ask(game, { kind: 'reach' }).layer.lines.some(
      (line) => line.tone === tone && line.holes && regionContains([line.points], at),
    );

  test('is counted by Reach, going down and going up', () => {
    const [upstairs, downstairs] = [standing([19, 20], 3), standing([12, 20], 0)];
    expect([22.3, 22.8].map((x) => isShaded(upstairs, 'sky', [x, 20]))).toEqual([true, false]);
    expect(isShaded(upstairs, 'pink', [15, 17])).toBe(true);
    expect([15.3, 15.8].map((x) => isShaded(downstairs, 'pink', [x, 20]))).toEqual([true, false]);
  });

  test('is counted by the ghost, which comes down where its floor ends', () => {
    const ghostAt = (x: number) => ask(standing([19, 20], 3), { kind: 'ghost', at: [x, 20] }).view;
    expect(ghostAt(16).notes[1].text).toMatch(/^A move of 3.0″ /);
    expect(ghostAt(21).notes[1].text).toMatch(/^A move of 5.0″, with a climb of 3.0″ /);
    expect(ghostAt(21).rows[0].range).toMatch(/^18(.00)?″$/);
  });
});
