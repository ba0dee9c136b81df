import { describe, expect, it } from 'vitest';
import { box, inchBase, refusalOf } from '../../../../test/support/play-positions';
import { Position, sighted, squad } from '../../../../test/support/play-verdicts';
import type { Point } from '../../../geometry/spaces';
import { opr } from '.';

const table = Position.of(opr);
type Places = Parameters<typeof squad>[2];
const a = (places: Places = [[10, 20]], more = {}) => squad('a', 'red', places, more);
const b = (places: Places, more = {}) => squad('b', 'blue', places, more);
const up = (center: Point, elevation: number) => ({ footprint: inchBase(center), elevation });
const tall = (center: Point, height: number) => ({ footprint: inchBase(center), height });

describe('moving', () => {
  it('Advances 6, 8 if Fast and 4 if Slow, unless the list gives a move; some units never move', () => {
    const units = [{}, { rules: ['FAST'] }, { rules: ['Slow'] }, { move: 9, rules: ['Fast'] }];
    const still = [{ rules: ['Immobile'] }, { move: 9, rules: ['Artillery'] }, { state: { shaken: true } }];
    expect([...units, ...still].map((more) => table([a(undefined, more)]).answers.moves)).toEqual(
      [6, 8, 4, 9, 0, 0, 0].map((advance) => ({ advance, rush: 2 * advance, charge: 2 * advance })),
    );
  });

  it('keeps one chain of 1 in links, of 3 between levels, and everyone within 9', () => {
    const coherent = (places: Places, settings = {}) => table([a(places)], [], { settings }).answers.coherent;
    const row = (...xs: number[]) => xs.map((x): Point => [x, 20]);
    const rows = [
      row(10),
      row(10, 12),
      row(10, 12.01),
      row(10, 12, 14, 16, 18, 20),
      row(10, 12, 14, 16, 18, 19, 20.01),
    ];
    expect(rows.map((places) => coherent(places))).toEqual([true, true, false, true, false]);
    expect([{}, { oneChain: false }].map((settings) => coherent(row(10, 12, 16, 18), settings))).toEqual([false, true]);
    expect([1, 1.01, 2.9].map((height) => coherent([[10, 20], up([12.5, 20], height)]))).toEqual([false, true, false]);
  });

  it('is engaged only closer than 1, and strikes within 3, with height', () => {
    const engaged = (x: number) => table([a(), b([[x, 20]])]).answers.engaged;
    expect([11.99, 12].map(engaged)).toEqual([['b'], []]);
    const strikers = (height: number) =>
      table([
        a([
          [10, 20],
          [12, 20],
        ]),
        b([up([14, 20], height)]),
      ]).on().facts.fighters;
    expect([0, 1, 3].map(strikers)).toEqual([2, 1, 0]);
  });
});

describe('a Charge', () => {
  const ROUGH = box('rough', 0, [13, 19], [14, 21]);
  const reaches = (x: number, terrain = [], more = {}, places?: Places) =>
    table([a(places, more), b([[x, 20]])], terrain).on().facts.mayCharge;

  it('reaches as far as the move, with no need of sight, and not at all for a unit that cannot move', () => {
    expect([reaches(23), reaches(23.01), reaches(23, [{ ...ROUGH, kind: 'building', height: 5 }])]).toEqual([
      true,
      false,
      true,
    ]);
    expect(reaches(11, [], { state: { shaken: true } })).toBe(false);
    expect(refusalOf(() => table([a(), b([[24, 20]])]).after({ name: 'charge', unit: 'a', target: 'b' }))).toBe(
      'out-of-range',
    );
  });

  it('is capped at 6 over or out of difficult ground, but not for Strider or Flying', () => {
    const behind = box('woods', 3, [8, 19], [9.6, 21]);
    expect([reaches(17, [ROUGH]), reaches(17.01, [ROUGH]), reaches(18, [behind])]).toEqual([true, false, false]);
    expect(['Strider', 'Flying'].map((rule) => reaches(23, [ROUGH], { rules: [rule] }))).toEqual([true, true]);
    expect(reaches(20, [{ ...ROUGH, kind: 'ruin' }])).toBe(true);
  });

  it('may be made by a farther model whose line is clear', () => {
    expect(
      reaches(20, [ROUGH], {}, [
        [10, 20],
        [10, 22],
      ]),
    ).toBe(true);
  });

  it('only warns of a way round', () => {
    expect(
      table([a(), b([[20, 20]])], [ROUGH])
        .lines()
        .at(-1),
    ).toBe('Charge: falls short, 9.00 of 6″ over difficult ground; a way round may reach');
    expect(
      table([a(), b([[20, 20]]), squad('Wall of shields', 'red', [[15, 20]])])
        .lines()
        .at(-1),
    ).toBe('Charge: reaches, 9.00 of 12″; Wall of shields is in the way');
  });

  it('is too close to call at the very end of its reach', () => {
    expect(table([a([sighted([10, 20])]), b([sighted([23.02, 20])])]).on().closeCall.limit).toBe('a Charge of 12');
  });
});

describe('sight', () => {
  const WOODS = box('woods', 3, [15, 10], [25, 30]);
  const seen = (units, terrain = [], settings = {}) => table(units, terrain, { settings }).on().facts.seenBy;

  it('goes into and out of woods and over them, but not through', () => {
    const pairs: [Places, Places][] = [
      [[[10, 20]], [[30, 20]]],
      [[[10, 20]], [[25.4, 20]]],
      [[[14.6, 20]], [[30, 20]]],
      [[tall([10, 20], 3.1)], [tall([30, 20], 3.1)]],
    ];
    expect(pairs.map(([ours, theirs]) => seen([a(ours), b(theirs)], [WOODS]))).toEqual([0, 1, 1, 1]);
  });

  it('follows the house rule for each kind, and a piece’s own trait before that', () => {
    const [units, ruin] = [[a(), b([[30, 20]])], { ...WOODS, kind: 'ruin' }];
    const settings = [{}, { ruinsBlock: true }, { 'terrain.ruin': 'solid' }, { 'terrain.ruin': 'forest' }];
    expect(settings.map((one) => seen(units, [ruin], one))).toEqual([1, 0, 0, 0]);
    expect(seen(units, [{ ...WOODS, kind: 'wall' }], { 'terrain.wall': 'cover' })).toBe(1);
    const { game } = table(units, [WOODS]);
    const open = { ...game, terrain: [{ ...game.terrain[0], traits: ['difficult-cover'] }] };
    expect(opr.verdict(open, open.units[0], open.units[1]).facts.seenBy).toBe(1);
  });

  it('is stopped by the perimeter of any other unit, up to its top, as the house rule has it', () => {
    const units = (side: string, height = 1.4) => [
      a(),
      b([tall([30, 20], height)]),
      squad('z', side, [
        [20, 19],
        [20, 21],
      ]),
    ];
    expect([seen(units('red')), seen(units('blue')), seen(units('red', 1.45))]).toEqual([0, 0, 1]);
    expect(['models', 'none'].map((unitsBlock) => seen(units('red'), [], { unitsBlock }))).toEqual([1, 1]);
    const inLine = [
      a(),
      b([[30, 20]]),
      squad('z', 'red', [
        [20, 19.7],
        [20, 20.3],
      ]),
    ];
    expect(['models', 'none'].map((unitsBlock) => seen(inLine, [], { unitsBlock }))).toEqual([0, 1]);
    expect(table(units('red')).on()).toMatchObject({
      headline: 'No line of sight',
      reason: expect.stringContaining('stopped by z'),
    });
  });

  it('is stopped only by the models of a unit that the target stands among, and never by its own', () => {
    const ring = squad('z', 'red', [
      [28, 18],
      [28, 22],
      [32, 20],
    ]);
    expect(seen([a(), b([[30, 20]]), ring])).toBe(1);
    expect(
      table([
        a([
          [10, 20],
          [12, 20],
        ]),
        b([
          [30, 20],
          [32, 20],
        ]),
      ]).on().facts,
    ).toMatchObject({ seenBy: 2, coverAgainst: 0 });
  });

  it('is not needed by an Indirect weapon, and each model measures its own 9 in', () => {
    const weapons = [{ name: 'Lobber', range: 30, rules: ['Indirect'] }];
    const position = table(
      [
        a(
          [
            [10, 20],
            [8, 20],
          ],
          { weapons },
        ),
        b([[20, 20]]),
      ],
      [box('building', 4, [14, 10], [16, 30])],
    );
    expect(position.lines()[0]).toBe('Lobber 30″: 2 of 2 in range, firing indirectly, 1 over 9″');
  });

  it('measures to any model, or with the house rule only to those that are seen', () => {
    const units = [
      a(),
      b([
        [30, 20],
        [36, 30],
      ]),
    ];
    const inRange = (sameModel: boolean) =>
      table(units, [box('building', 4, [27, 17], [28, 23])], { settings: { sameModel } }).on().facts.weapons.Gun
        .inRange;
    expect([false, true].map(inRange)).toEqual([1, 0]);
  });
});

describe('cover', () => {
  const RUIN = box('ruin', 3, [20, 15], [30, 25]);
  const cover = (theirs: Places, terrain = [RUIN], others = []) =>
    table([a(), b(theirs), ...others], terrain).on().facts.coverAgainst;

  it('needs more than half of the models wholly inside, at any height, or behind something', () => {
    expect([
      cover([
        [21, 20],
        [19, 20],
      ]),
      cover([[21, 20], up([23, 20], 5), [19, 20]]),
      cover([
        [21, 20],
        [20.4, 22],
        [19, 20],
      ]),
    ]).toEqual([0, 1, 0]);
    const low = squad('z', 'red', [tall([17, 19], 0.7), tall([17, 21], 0.7)]);
    expect([
      cover(
        [
          [19, 20],
          [19, 21],
        ],
        [],
        [low],
      ),
      cover(
        [
          [21, 20],
          [22, 20],
        ],
        [{ ...RUIN, kind: 'rough' }],
      ),
    ]).toEqual([1, 0]);
  });

  it('needs over half of a lone model’s footprint, in one piece or two, or of its volume', () => {
    expect([20, 20.02].map((x) => cover([[x, 20]]))).toEqual([0, 1]);
    const halves = [box('ruin', 3, [19, 15], [30, 19.9]), box('woods', 3, [19, 20.1], [30, 25])];
    expect([cover([[22, 20]], halves), cover([[22, 20]], halves.slice(1))]).toEqual([1, 0]);
    expect([0.6, 0.9].map((height) => cover([[20, 20]], [box('wall', height, [19, 15], [19.3, 25])]))).toEqual([0, 1]);
  });

  it('is called for the shot when it holds against more than half of the models that see', () => {
    const wall = box('wall', 1.1, [19, 19], [19.3, 21]);
    const call = (places: Point[]) => table([a(places), b([[20, 20]])], [wall]).lines()[1];
    expect(
      call([
        [10, 20],
        [20, 10],
      ]),
    ).toBe('Cover: not in cover (covered against 1 of 2 models)');
    expect(
      call([
        [10, 20],
        [8, 20],
        [20, 10],
      ]),
    ).toBe('Cover: in cover (covered against 2 of 3 models)');
  });
});

describe('a marker', () => {
  const objectives = [{ id: 'o', name: 'Well', at: [30, 20] }];
  const at = (units, terrain = [], more = {}) => table(units, terrain, { objectives, ...more });

  it('counts units within 3 of its point, or of its rim, on the solid under it', () => {
    const totals = (x: number, terrain = [], settings = {}) =>
      at(
        [
          a([
            [x, 20],
            [x + 2, 20],
          ]),
        ],
        terrain,
        { settings },
      ).objective.totals[0];
    expect([totals(33.5), totals(33.51), totals(33.9, [], { markerMm: 25.4 }), totals(30)]).toEqual([1, 0, 1, 1]);
    expect([2, 3].map((height) => totals(32, [box('building', height, [29, 19], [31, 21])]))).toEqual([1, 0]);
  });

  it('is seized at the round’s end, kept when all have left, and lost to nobody when contested', () => {
    const score = ({ game }) => opr.scoreboard(game).sides.map((side) => side.score);
    const near = at([a([[30, 22]]), b([[60, 20]]), squad('c', 'red', [[5, 5]])]);
    expect([near.objective.text, score(near), score(near.later())]).toEqual([
      'Red seizes it at the round’s end',
      [0, 0],
      [1, 0],
    ]);
    expect(
      near
        .later()
        .withUnitAt('a', [[5, 9]])
        .later().objective.text,
    ).toBe('Red holds it');
    const contested = near
      .later()
      .withUnitAt('b', [[30, 17]])
      .withUnitAt('c', [[28, 20]]);
    expect([contested.objective.text, contested.objective.totals, score(contested.later())]).toEqual([
      'Contested',
      [2, 1],
      [0, 0],
    ]);
    expect(contested.after({ name: 'shaken', unit: 'b', value: 'on' }).later().objective.holder).toBe('red');
  });

  it('is not seized by a unit in the round of its Ambush, but is in the next', () => {
    const landed = at([a([], { rules: ['Ambush'] }), b([[60, 20]])])
      .later()
      .withUnitAt('a', [[30, 22]]);
    expect(opr.prompts(landed.game)[0].text).toBe('a may arrive there.');
    expect([1, 2].map((rounds) => landed.later(rounds).game.objectives[0].heldBy)).toEqual([undefined, 'red']);
  });
});

it('Ambush is from round 2, wholly on the table, over 9 from enemies and over 12 from those that repel it', () => {
  const may = (at: Places[number], { turn = 2, ours = ['Ambush'], theirs = [] } = {}) =>
    table([a([at], { rules: ours }), b([[30, 20]], { rules: theirs })], [], { turn }).answers.mayArrive;
  expect([may([20, 20]), may([19.99, 20]), may(up([20, 20], 1)), may([0.4, 20])]).toEqual([false, true, true, false]);
  expect([may([5, 20], { turn: 1 }), may([5, 20], { ours: [] })]).toEqual([false, false]);
  expect([17, 16.99].map((x) => may([x, 20], { theirs: ['repel ambushers'] }))).toEqual([false, true]);
});
