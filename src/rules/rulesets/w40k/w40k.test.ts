import { describe, expect, it } from 'vitest';
import { box, inchBase, refusalOf } from '../../../../test/support/play-positions';
import { Position, sighted, squad } from '../../../../test/support/play-verdicts';
import type { Point } from '../../../geometry/spaces';
import { weighedAlone } from '../../doubt/weigh';
import { enterTape } from '../../referee/turns';
import { w40k } from '.';

const table = Position.of(w40k);
const INFANTRY = { rules: ['Infantry'] };
const a = (places = [[10, 20]] as Parameters<typeof squad>[2], more = {}) => squad('a', 'red', places, more);
const b = (places: Parameters<typeof squad>[2], more = {}) => squad('b', 'blue', places, more);
const up = (center: Point, elevation: number) => ({ footprint: inchBase(center), elevation });
const hull = (from: Point, to: Point, height = 2) => ({
  footprint: { shape: 'polygon', points: box('wall', 0, from, to).outline } as const,
  height,
});
const RUIN = box('ruin', 4, [28, 15], [36, 25]);

describe('measuring', () => {
  it('rounds nothing, and counts height from a base but only above a hull', () => {
    const inRange = (x: number) => table([a(), b([[x, 20]])]).on().facts.weapons.Gun;
    expect([23, 23.01, 35, 35.01].map(inRange)).toEqual(
      [
        [1, 1],
        [1, 0],
        [1, 0],
        [0, 0],
      ].map(([inRange, inHalfRange]) => ({ inRange, inHalfRange })),
    );
    expect(table([a(), b([up([15, 20], 3)])]).on().gap.distance).toBeCloseTo(5);
    expect(table([a([hull([8, 19], [10.5, 21], 3)]), b([up([15, 20], 3)])]).on().gap.distance).toBeCloseTo(4);
  });

  it('engages within 2 across and 5 up, and then allows only a Fall Back', () => {
    const at = (x: number, height: number) =>
      table([
        a(
          [
            [10, 20],
            [8, 20],
          ],
          { move: 7 },
        ),
        b([up([x, 20], height)]),
      ]);
    expect([at(13, 5), at(13.01, 0), at(11, 5.01)].map((one) => one.on().facts.fighters)).toEqual([1, 0, 0]);
    expect(at(13, 5).answers).toMatchObject({ engaged: ['b'], moves: { normal: 0, advance: 0, fallBack: 7 } });
    expect(at(20, 0).answers).toMatchObject({ engaged: [], moves: { normal: 7, advance: 13, fallBack: 0 } });
    expect(at(13, 0).lines()).toContain('Fight: engaged, 1 of 2 can fight');
  });

  it('wants a neighbour within 2 and everyone within 9, and blames few models', () => {
    const strays = (xs: number[], settings = {}) => {
      const { game } = table([a(xs.map((x): Point => [x, 20]))], [], { settings });
      return w40k.coherency.strays(game, game.units[0]);
    };
    expect([[10], [10, 13], [10, 12, 17, 19]].map((xs) => strays(xs))).toEqual([[], [], []]);
    expect(strays([10, 12, 15.01])).toEqual(['a3']);
    expect(strays([10, 11, 12, 15, 18, 21.5, 20])).toHaveLength(1);
    expect(strays([10, 12, 17, 19], { oneChain: true })).toEqual(['a3', 'a4']);
  });

  it('accuses nobody of a gap that the camera’s error could explain', () => {
    const coherent = (x: number) => table([a([sighted([10, 20]), sighted([x, 20])])]).answers.coherent;
    expect([13.05, 13.1].map(coherent)).toEqual([true, false]);
  });
});

describe('a charge', () => {
  it('needs a roll that covers the whole distance, seen or not, and only warns of a detour or a climb', () => {
    const roll = (x: number) => table([a(), b([[x, 20]])]).on().facts.chargeRoll;
    expect([18, 18.01, 23, 23.01].map(roll)).toEqual([7, 8, 12, null]);
    const walled = table([a(), b([[18, 20]])], [box('building', 5, [13, 15], [15, 25])]);
    expect([walled.on().outcome, walled.lines()]).toEqual([
      'unseen',
      ['Charge: needs 7+ on 2D6, and the building may add to it'],
    ]);
    expect(table([a(), b([up([15, 20], 3)])]).lines()).toContain(
      'Charge: needs 5+ on 2D6, and the climb may add to it',
    );
  });

  it('is barred after an Advance or a Fall Back for that turn only, and while engaged with anyone', () => {
    const start = table([a(), b([[18, 20]])]);
    for (const name of ['advanced', 'fell-back']) {
      const moved = start.after({ name, unit: 'a', value: 'on' });
      expect([4, 5].map((phases) => moved.later(phases).on().facts.mayCharge)).toEqual([false, true]);
      expect(refusalOf(() => moved.after({ name: 'charge', unit: 'a', target: 'b' }))).toBe('no-charge');
    }
    expect(table([a(), b([[18, 20]]), squad('c', 'blue', [[8, 20]])]).lines()).toContain('Charge: not while engaged');
  });

  it('is too close to call between two rolls in the Charge phase, until a tape is laid', () => {
    const moving = table([a([sighted([10, 20])]), b([sighted([18.02, 20])])]);
    expect([moving.on().closeCall, moving.lines().at(-1)]).toEqual([
      undefined,
      'Charge: needs 7+ or 8+ on 2D6, as 7.0 in is too close to call',
    ]);
    const charging = moving.later(3);
    expect(charging.on()).toMatchObject({ tag: 'charge 8+', closeCall: { limit: 'a charge roll of 7' } });
    const taped = new Position(w40k, enterTape(w40k, charging.game, 'a', 'b', 6.95).game).on();
    expect([taped.closeCall, taped.facts.chargeRoll]).toEqual([undefined, 7]);
  });
});

describe('terrain', () => {
  const seen = (terrain, target: Point = [42, 20]) =>
    table([a([{ ...up([10, 20], 0), height: 9 }]), b([target])], terrain).on().facts.seenBy;

  it('stops lines at any height if it is light or dense, and no model is within it', () => {
    const rough = { ...RUIN, kind: 'rough', height: 0 };
    const pieces = [
      RUIN,
      { ...RUIN, kind: 'woods' },
      rough,
      { ...RUIN, kind: 'paved' },
      { ...RUIN, kind: 'hill', height: 1 },
    ];
    expect(pieces.map((piece) => seen([piece]))).toEqual([0, 0, 1, 1, 1]);
    expect([seen([{ ...RUIN, category: 'exposed' }]), seen([{ ...rough, category: 'light' }])]).toEqual([1, 0]);
    expect([seen([RUIN], [36.49, 20]), seen([RUIN], [36.51, 20])]).toEqual([1, 0]);
  });

  it('takes the densest category of its features, which are no areas themselves', () => {
    const [rough, wall] = [
      box('rough', 0, [28, 15], [36, 25]),
      (height: number) => box('wall', height, [30, 22], [30.3, 24]),
    ];
    expect([seen([rough]), seen([rough, wall(1)])]).toEqual([1, 0]);
    const hidden = (terrain) =>
      table([a(), b([[33, 17]], INFANTRY)], terrain, { settings: { hiddenInLight: false } }).on().facts.hidden;
    expect([2, 2.1].map((height) => hidden([rough, wall(height)]))).toEqual([0, 1]);
    expect(seen([rough, box('wall', 0.5, [30, 15.1], [30.3, 24.9])], [34, 20])).toBe(1);
  });

  it('holds a model within a quarter inch of a lone wall, or on a building', () => {
    const wall = box('wall', 0.5, [30, 10], [30.25, 30]);
    expect([seen([wall], [31, 20]), seen([wall], [31.01, 20])]).toEqual([1, 0]);
    const hidden = (x: number) =>
      table([a(), b([[x, 20]], INFANTRY)], [{ ...RUIN, kind: 'building' }]).on().facts.hidden;
    expect([28.1, 27.5].map(hidden)).toEqual([1, 0]);
  });

  it('names and outlines what stops the line', () => {
    expect(table([a(), b([[42, 20]])], [RUIN]).on()).toMatchObject({
      headline: 'Not visible',
      reason: expect.stringContaining('stopped by the ruin'),
      obstacle: RUIN.outline,
    });
  });
});

describe('Hidden', () => {
  const inRuin = (more = INFANTRY, x = 10) => table([a([[x, 20]]), b([[30, 20]], more)], [RUIN]);

  it('is seen only from within 15, and is for Infantry, Beasts and Swarm in any letter case', () => {
    expect([14, 13.99].map((x) => inRuin(INFANTRY, x).on().headline)).toEqual(['Can shoot', 'Hidden']);
    const rules = ['INFANTRY', 'beasts', 'Swarm', 'Monster'];
    expect(rules.map((rule) => inRuin({ rules: [rule] }).on().facts.hidden)).toEqual([1, 1, 1, 0]);
  });

  it('ends when the unit shoots, for that player’s turn and the next', () => {
    const shot = inRuin().after({ name: 'shoot', unit: 'b', target: 'a' });
    expect([1, 5, 9, 10].map((phases) => shot.later(phases).on().facts.seenBy)).toEqual([1, 1, 1, 0]);
  });

  it('asks what a unit in terrain is, if its list does not say', () => {
    const unknown = inRuin({ rules: [] });
    expect(unknown.on().notes.join()).toContain('whether it is Infantry');
    const { move } = w40k
      .targetControls(unknown.game, unknown.unit('a'), unknown.on(), [])
      .find(({ label }) => label === 'Infantry');
    expect(unknown.after(move).on().headline).toBe('Hidden');
  });
});

describe('shooting', () => {
  const weapons = [
    { name: 'Rifle', range: 24 },
    { name: 'Mortar', range: 48, count: 1, rules: ['indirect fire'] },
    { name: 'Axe', range: 0 },
  ];
  const line = [...[10, 13, 16, 22].map((x): Point => [x, 20]), { footprint: inchBase([8, 20]), weapon: 'Mortar' }];

  it('counts each weapon’s carriers, and names the models', () => {
    const position = table([a(line, { weapons }), b([[35, 20]])]);
    expect(position.lines()).toEqual([
      'Rifle 24″: 4 of 4 in range and sight, 1 in half range',
      'Mortar 48″: 1 of 1 in range and sight, 0 in half range',
      'Cover: none',
      'Charge: needs 12+ on 2D6',
    ]);
    expect(table([a(line, { weapons }), b([[39, 20]])]).on().details[0].models).toEqual(['a3', 'a4']);
  });

  it('gives a counted weapon only to the model that names it, however small the unit', () => {
    const { facts } = table([a([[10, 20]], { weapons }), b([[20, 20]])]).on();
    expect(facts.weapons).toEqual({ Rifle: { inRange: 1, inHalfRange: 1 }, Mortar: { inRange: 0, inHalfRange: 0 } });
  });

  it('lets Indirect Fire past terrain and Hidden, under either setting, but not past a Lone Operative’s limit', () => {
    const mortars = (more, x: number, settings = {}) =>
      table([a(line, { weapons }), b([[x, 20]], more)], [RUIN], { settings }).on().facts.weapons.Mortar.inRange;
    expect([mortars({}, 42), mortars({}, 42, { sameModel: true }), mortars(INFANTRY, 35)]).toEqual([1, 1, 1]);
    const lone = (rule: string) => mortars({ rules: [rule] }, 27);
    expect(['Lone Operative', 'Lone Operative 18', 'lone operative (17.5")'].map(lone)).toEqual([0, 1, 0]);
    expect(table([a(line, { weapons }), b([[42, 20]])], [RUIN]).on()).toMatchObject({
      outcome: 'check',
      headline: 'Indirect only',
    });
  });

  it('takes Lone Operative from a character while it leads a squad, and gives it back when the squad is dead', () => {
    const groups = [{ name: 'Spy', size: 1, attached: true, rules: ['Lone Operative'] }];
    const { game } = table([
      a(),
      b(
        [
          [30, 20],
          [32, 20],
        ],
        { groups, rules: ['Infantry'] },
      ),
    ]);
    const [spy, trooper] = [{ ...game.units[1].models[0], group: 'Spy' }, game.units[1].models[1]];
    const headline = (models) => w40k.verdict(game, game.units[0], { ...game.units[1], models }).headline;
    expect([headline([spy, trooper]), headline([spy])]).toEqual(['Can shoot', 'Lone Operative']);
  });

  it('gives cover only if every model has it, judged from each firer', () => {
    const rough = box('rough', 0, [19, 19], [21, 21]);
    const cover = (places: Point[], more, terrain = [rough]) =>
      table(
        [
          a([
            [10, 20],
            [20, 10],
          ]),
          b(places, more),
        ],
        terrain,
      ).on().facts.coverAgainst;
    expect([
      cover([[20, 20]], INFANTRY),
      cover(
        [
          [20, 20],
          [22, 20],
        ],
        INFANTRY,
      ),
    ]).toEqual([2, 0]);
    expect([cover([[20, 20]], { rules: ['Vehicle'] }), cover([[25, 20]], { rules: ['Stealth'] })]).toEqual([0, 2]);
    expect(cover([[20, 20]], {}, [box('hill', 0.8, [18, 18], [19, 22])])).toBe(1);
  });

  it('doubts a shot into a melee, unless the target is large', () => {
    const into = (more) => table([a(), b([[20, 20]], more), squad('c', 'red', [[22, 20]])]).on();
    expect(into({})).toMatchObject({
      outcome: 'check',
      reason: expect.stringContaining('engaged with c'),
      facts: { inMelee: true },
    });
    expect(into({ rules: ['Vehicle'] })).toMatchObject({ outcome: 'target', facts: { inMelee: true } });
  });

  it('is too close to call when the nearest model is, and otherwise says how many are', () => {
    expect(table([a([sighted([10, 20])]), b([sighted([35.02, 20])])]).on().closeCall.limit).toBe('Gun range 24');
    const some = table([a([sighted([10, 20]), sighted([12, 20])]), b([sighted([35.02, 20])])]);
    expect([some.on().closeCall, some.lines()[0]]).toEqual([
      undefined,
      expect.stringMatching(/1 of 2 .* 1 too close to call/),
    ]);
  });

  it('follows the players’ word on sight and cover', () => {
    const [blocked, pair] = [table([a([[20, 20]]), b([[42, 20]])], [RUIN]), { unit: 'a', target: 'b' }];
    expect(refusalOf(() => blocked.after({ name: 'shoot', ...pair }))).toBe('unseen');
    const ruled = blocked
      .after({ name: 'sight', ...pair, value: 'yes' })
      .after({ name: 'cover', ...pair, value: 'no' });
    expect(ruled.on()).toMatchObject({ outcome: 'target', facts: { seenBy: 1, coverAgainst: 0 } });
    expect([ruled.on('a', 'b').outcome, ruled.after({ name: 'sight', ...pair, value: 'camera' }).on().outcome]).toEqual(
      ['unseen', 'unseen'],
    );
  });
});

describe('an objective', () => {
  const objectives = [{ id: 'o', name: 'Mast', at: [30, 20] }];
  const edge = 30 + 20 / 25.4 + 3.5;
  const totals = (units, terrain = []) => table(units, terrain, { objectives }).objective.totals;

  it('counts each model’s OC within 3 of a 40 mm disc, on its hill, and none for the battle-shocked', () => {
    const mixed = a([[edge, 20], [edge + 0.01, 20], { footprint: inchBase([30, 22]), oc: 5 }], { oc: 2 });
    expect(totals([mixed, b([[28, 20]], { state: { battleShocked: true } })])).toEqual([7, 0]);
    const onHill = (height: number) => totals([a([[33, 20]])], [box('hill', height, [29, 19], [31, 21])]);
    expect([onHill(5), onHill(5.01)]).toEqual([
      [1, 0],
      [0, 0],
    ]);
  });

  it('is the first terrain area that it lies in', () => {
    const [small, units] = [box('rough', 0, [29, 19], [31, 21]), [a([[35, 24]]), b([[27, 20]])]];
    expect([totals(units, [RUIN, small]), totals(units, [small, RUIN])]).toEqual([
      [1, 0],
      [0, 0],
    ]);
  });

  it('is lost when its holder leaves, unless secured, and then only to a greater sum', () => {
    const held = table([a([[30, 22]]), b([[60, 20]])], [], { objectives }).later();
    expect([held.game.objectives[0].heldBy, held.withUnitAt('a', [[5, 5]]).objective.holder]).toEqual([
      'red',
      undefined,
    ]);
    const secured = held.after({ name: 'secure', objective: 'o', value: 'on' });
    expect(secured.withUnitAt('b', [[30, 17]]).later().objective.holder).toBe('red');
    const lost = secured
      .withUnitAt('a', [[5, 5]])
      .later()
      .withUnitAt('b', [[30, 17]])
      .later();
    expect([lost.objective.holder, lost.withUnitAt('b', [[60, 20]]).objective.holder]).toEqual(['blue', undefined]);
  });

  it('is too close to call only if a doubtful model could change the holder, and the players then say', () => {
    const near = (oc: number) => table([a([[30, 22]], { oc }), b([sighted([edge + 0.02, 20])])], [], { objectives });
    expect([1, 2].map((oc) => near(oc).objective.doubtful)).toEqual([true, false]);
    const ruled = near(1).after({ name: 'hold', objective: 'o' });
    expect(ruled.objective).toMatchObject({ holder: undefined, doubtful: false });
    expect([ruled.later().game.objectives[0].heldBy, ruled.later().objective.holder]).toEqual([undefined, 'red']);
  });
});

describe('reserves', () => {
  const zones = { blue: box('paved', 0, [0, 36], [72, 48]).outline };
  const mayArrive = (at: Point, turn = 2, more = {}) =>
    table([a([at], more), b([[40, 5]])], [], { turn, zones }).answers.mayArrive;

  it('come from round 2, wholly on the table and within 6 of an edge, and more than 8 from the enemy', () => {
    expect([1, 2, 5].map((turn) => mayArrive([5.5, 20], turn))).toEqual([false, true, true]);
    const spots: Point[] = [
      [5.51, 20],
      [0.5, 20],
      [0.49, 20],
      [31, 5],
      [30.99, 5],
    ];
    expect(spots.map((at) => mayArrive(at))).toEqual([false, true, false, false, true]);
  });

  it('keep out of the enemy’s zone before round 3, unless they Deep Strike', () => {
    const deep = { rules: ['deep strike'] };
    expect([mayArrive([3, 35.6]), mayArrive([3, 35.6], 3), mayArrive([30, 40], 2, deep)]).toEqual([false, true, true]);
  });

  it('are checked when they are set down, and the players can allow a fault', () => {
    const waiting = table([a([]), b([[40, 5]])], [], { turn: 2 }).later();
    const prompts = (position) => w40k.prompts(position.game);
    expect(prompts(waiting)).toEqual([]);
    expect(prompts(waiting.withUnitAt('a', [[3, 20]]))[0].text).toBe('a may arrive there.');
    const wrong = waiting.withUnitAt('a', [[35, 5]]);
    expect(prompts(wrong)[0].text).toContain('4.00 in from b, and must be more than 8');
    expect(prompts(wrong.after(prompts(wrong)[0].controls[0].move))).toEqual([]);
  });
});

describe('going to ground', () => {
  const ruin = box('ruin', 4, [20, 15], [30, 25]);
  const behind = (height: number, x: number, settings = {}) =>
    table([a([[x, 20]]), b([[24, 20]], INFANTRY)], [ruin, box('wall', height, [22, 20], [22.3, 24])], {
      settings,
    }).on();

  it('takes 3 in off the detection range behind dense terrain, and not behind light', () => {
    expect(
      [behind(4, 9.5), behind(4, 11), behind(1.5, 9.5), behind(4, 9.5, { goneToGround: 0 })].map(
        ({ facts }) => facts.seenBy,
      ),
    ).toEqual([0, 1, 1, 1]);
    expect(behind(4, 9.5).reason).toBe('It is Gone to Ground behind dense terrain, and seen only from within 12 in.');
  });

  it('hides a model in light terrain too', () => {
    expect(table([a([[5, 20]]), b([[24, 20]], INFANTRY)], [{ ...ruin, category: 'light' }]).on().headline).toBe(
      'Hidden',
    );
  });
});

it('says so where a position lists a weapon that would reach, and gives it to no model', () => {
  const weapons = [
    { name: 'Rifle', range: 24 },
    { name: 'Gun', range: 36, count: 1 },
  ];
  const doubtsAt = (x: number) => {
    const { game } = table([
      a(
        [
          [10, 20],
          [10, 22],
        ],
        { weapons },
      ),
      b([[x, 20]]),
    ]);
    return weighedAlone(w40k, game, game.units[0], game.units[1]).doubts!.map(({ text }) => text);
  };
  expect([20, 39, 60].map(doubtsAt)).toEqual([[], ['No model is said to carry the Gun, which would reach it.'], []]);
});
