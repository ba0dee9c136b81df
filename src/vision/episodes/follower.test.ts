import { beforeAll, describe, expect, it } from 'vitest';
import { blind, COLOURS, counter, die, figure, paintedGame, plate } from '../../../test/support/painted-table';
import { seededRandom } from '../../../test/support/random';
import { centerOf, moveFootprint, turnFootprint } from '../../geometry/footprint';
import { add, apart } from '../../geometry/vector';
import { loadDetector } from '../detector/load';

const { red, blue, gold, white, black } = COLOURS;
let real, detector;
beforeAll(async () => {
  real = await loadDetector({ modelsFolder: 'models' });
  detector = blind(real);
});

const squadAt = (corner, colour, count = 4) =>
  Array.from({ length: count }, (_, i) => figure(add(corner, [2 * (i % 2), 2 * Math.floor(i / 2)]), colour));
const box = (x, y, width, depth) => [
  [x, y],
  [x + width, y],
  [x + width, y + depth],
  [x, y + depth],
];

describe('a model that the detector never finds', () => {
  it.each([
    ['a bare base', (at) => counter(at, black)],
    ['a counter', (at) => counter(at, gold, 25)],
    ['a figure on a clear base', (at) => figure(at, red, { base: null })],
    ['a large figure', (at) => figure(at, blue, { diameterMm: 60 })],
  ])('is followed from move to move: %s', async (_, at) => {
    const { show } = await paintedGame(detector, [[at([6, 6])]]);
    for (const place of [
      [12.3, 9.4],
      [12.9, 9.4],
      [24, 15],
      [6, 6],
    ]) {
      const models = await show([at(place)], 0.5);
      expect(models).toMatchObject([{ id: 'm1', state: 'seen' }]);
      expect(apart(centerOf(models[0].footprint), place)).toBeLessThan(Math.min(0.3, models[0].uncertainty));
    }
  });

  it('is found at its new angle', async () => {
    const oval = (center, angleDeg) => plate({ shape: 'oval', center, lengthMm: 75, widthMm: 42, angleDeg }, blue);
    const { show } = await paintedGame(detector, [[oval([6, 6], 0)]]);
    const [{ footprint }] = await show([oval([15, 10], 60)]);
    expect(footprint).toMatchObject({ lengthMm: 75, widthMm: 42, angleDeg: 60 });
    expect(apart(footprint.center, [15, 10])).toBeLessThan(0.2);
  });

  it('keeps its outline if it is a hull', async () => {
    const hull = { shape: 'polygon', points: box(4, 4, 5, 3) };
    const moved = moveFootprint(turnFootprint(hull, 30), [18, 12]);
    const { show } = await paintedGame(detector, [[plate(hull, blue)]]);
    const [{ footprint, state }] = await show([plate(moved, blue)]);
    const errors = moved.points.map((corner) => Math.min(...footprint.points.map((point) => apart(point, corner))));
    expect([state, Math.max(...errors) < 0.3]).toEqual(['seen', true]);
  });

  it('is followed from the moment that a player points it out', async () => {
    const { show, tell, summary } = await paintedGame(detector, [], { others: [counter([8, 8], gold)] });
    expect(summary()).toEqual([]);
    tell({ pointedOut: [{ footprint: counter([8.2, 8], gold).footprint, elevation: 0 }] });
    await show([counter([8, 8], gold)], 0.2);
    await show([counter([20, 12], gold)]);
    expect(summary()).toEqual(['m1 seen 20,12']);
  });
});

describe('an id', () => {
  it('stays with its own side and size when units move at once', async () => {
    const units = (y) => [[figure([5, y], red)], [figure([15, y], blue)], [figure([25, y], red, { diameterMm: 50 })]];
    const { show, summary } = await paintedGame(detector, units(5));
    await show([figure([25, 12], red), figure([5, 12], blue), figure([15, 12], red, { diameterMm: 50 })]);
    expect(summary()).toEqual(['m1 seen 25,12', 'm2 seen 5,12', 'm3 seen 15,12']);
  });

  it('does not go to the model that takes its spot', async () => {
    const { show, summary } = await paintedGame(detector, [[figure([10, 10], red)], [figure([14, 10], blue)]]);
    await show([figure([10, 10], blue)]);
    expect(summary()).toEqual(['m1 missing 10,10', 'm2 seen 10,10']);
  });

  it('does not go to a twin that nobody touched', async () => {
    const twin = figure([13, 10], red);
    const { show, summary } = await paintedGame(detector, [[figure([10, 10], red)]], { others: [twin] });
    await show([twin]);
    expect(summary()).toEqual(['m1 missing 10,10']);
  });

  it('goes to no die, token or tape, and comes back with its model a minute later', async () => {
    const { show, summary } = await paintedGame(detector, [[figure([10, 10], red)]]);
    const tape = plate({ shape: 'rect', center: [18, 6], lengthMm: 300, widthMm: 19, angleDeg: 10 }, gold);
    const clutter = [die([10.2, 10], white), die([12, 11], red), counter([7, 12], blue, 25), tape];
    await show(clutter, 60);
    expect(summary()).toEqual(['m1 missing 10,10']);
    await show([...clutter, figure([22, 14], red)]);
    expect(summary()).toEqual([expect.stringMatching(/^m1\?? seen 22,14$/)]);
  });

  it('is doubtful when two units that look the same could have landed either way', async () => {
    const { show, summary } = await paintedGame(detector, [[figure([10, 6], red)], [figure([10, 14], red)]]);
    await show([figure([7, 10], red), figure([13, 10], red)]);
    expect(summary().map((line) => line.slice(0, 8))).toEqual(['m1? seen', 'm2? seen']);
  });

  it('is kept by a model that moves in a gap of the video', async () => {
    const { show, interrupt, summary } = await paintedGame(detector, [[counter([10, 10], gold)]]);
    interrupt();
    await show([counter([20, 5], gold)]);
    expect(summary()).toEqual(['m1 seen 20,5']);
  });
});

describe('out of view', () => {
  const floor = { kind: 'ruin', outline: box(18, 6, 6, 5), height: 3 };
  async function carried(things, way, after) {
    const game = await paintedGame(detector, [things], { terrain: [floor] });
    await game.show(things, 0.3, { hand: way[0] });
    for (const hand of way.slice(1)) await game.show(after, 0.3, { hand });
    return { ...game, models: await game.show(after, 2) };
  }

  it('puts a model where the hand went, as doubtful, and finds it when it comes out', async () => {
    const way = [
      [8, 8],
      [21, 9.5],
    ];
    const { models, show, summary } = await carried([figure([8, 8], red)], way, []);
    expect(models).toMatchObject([{ state: 'covered', doubtful: true }]);
    expect(apart(centerOf(models[0].footprint), [21, 9])).toBeLessThan(models[0].uncertainty);
    await show([figure([26, 14], red)]);
    expect(summary()).toEqual(['m1 seen 26,14']);
  });

  it('misses one that the hand took off the table, and offers the hidden spots near it', async () => {
    const { models } = await carried([figure([16.5, 9], red)], [[16.5, 9]], []);
    expect(models).toMatchObject([{ state: 'missing' }]);
    expect(apart(models[0].likelySpots[0], [18.5, 9])).toBeLessThan(1.5);
  });

  it('keeps a model that a roof is put over, and sees it again when that is taken off', async () => {
    const model = figure([21, 8], red);
    const { show, summary } = await paintedGame(detector, [[model]]);
    await show([model], 15, { roofs: [floor] });
    await show([model], 2, { roofs: [floor], light: ([x]) => (x > 21 ? 0.6 : 1) });
    await show([model], 2, { roofs: [floor] });
    expect(summary()).toEqual(['m1? covered 21,8']);
    await show([model]);
    expect(summary()).toEqual(['m1 seen 21,8']);
  });
});

it('searches for terrain again when a piece has come, and not for what came and went', async () => {
  const { show, events } = await paintedGame(detector, []);
  const piece = plate({ shape: 'polygon', points: box(10, 8, 5, 4) }, black);
  const searches = () => events.filter(({ type }) => type === 'terrain').length;
  await show([piece], 0.5);
  await show([], 4);
  expect(searches()).toBe(1);
  await show([piece], 2);
  expect(searches()).toBe(2);
});

it('takes neither a player who hides most of the table, nor their shadow, for a moved camera', async () => {
  const squad = squadAt([3, 3], red);
  const { show, events, summary } = await paintedGame(detector, [squad]);
  const before = summary();
  await show([...squad, plate({ shape: 'rect', center: [19, 10], lengthMm: 600, widthMm: 560, angleDeg: 0 }, blue)], 1);
  await show(squad, 2, { light: ([x, y]) => (Math.sin(x / 2 + y / 3) > 0 ? 0.55 : 1) });
  await show(squad);
  expect(events.flatMap(({ status }) => status?.state ?? [])).toEqual(['live']);
  expect(summary()).toEqual(before);
});

it.each([0, 1, 2, 3])('follows random game %i, with an arm, dice and casualties', async (seed) => {
  const random = seededRandom(seed);
  const colours = [red, blue, gold];
  const units = colours.map((colour, i) => squadAt([4 + 9 * i, 4], colour));
  const { show } = await paintedGame(seed % 2 ? real : detector, units);
  for (let turn = 0; turn < 6; turn++) {
    const mover = turn % 3;
    const [from, to] = [units[mover][0].footprint.center, [9 * mover + random.between(2, 6), random.between(3, 14)]];
    await show(units.flat(), 0.2, { hand: from });
    units[mover] = squadAt(to, colours[mover], units[mover].length - Number(random.chance(0.3)));
    await show(units.flat(), 0.2, { hand: to });
    const models = await show([...units.flat(), die([random.between(2, 28), 18.5], white)]);
    for (const [i, unit] of units.entries()) {
      const standing = models.slice(4 * i, 4 * i + 4).filter(({ state }) => state === 'seen');
      const errors = unit.map(({ footprint }) =>
        Math.min(...standing.map((model) => apart(model.footprint.center, footprint.center))),
      );
      expect([standing.length, Math.max(...errors) < 0.3]).toEqual([unit.length, true]);
    }
  }
});

describe('a hand', () => {
  const restsIn = (events) => events.flatMap(({ type, place }) => (type === 'rest' ? [place] : []));

  it('that rests for a second is reported once, at its fingertips, and one that reaches across is not', async () => {
    const squad = squadAt([6, 6], red);
    const { show, events } = await paintedGame(detector, [squad]);
    for (const y of [16, 12, 8, 4, 4, 8, 12, 16]) await show(squad, 0.3, { hand: [11, y] });
    await show(squad, 1);
    expect(restsIn(events)).toEqual([]);
    await show(squad, 3, { hand: [11, 8] });
    expect(restsIn(events).map((place) => apart(place, [11, 7]) < 1.5)).toEqual([true]);
  });

  it.each([
    ['plainly', []],
    ['by cover', [{ kind: 'building', outline: box(10, 5, 4, 4), height: 3 }]],
  ])('that takes a model off the table has lifted it %s', async (lifted, terrain) => {
    const squad = squadAt([6, 6], red);
    const { show } = await paintedGame(detector, [squad], { terrain });
    await show(squad, 0.3, { hand: [8, 8] });
    expect((await show(squad.slice(0, 3), 3)).at(-1)).toMatchObject({ state: 'missing', lifted });
  });

  it('that also moves its unit may have put it anywhere', async () => {
    const squad = squadAt([6, 6], red);
    const { show } = await paintedGame(detector, [squad]);
    await show(squad, 0.3, { hand: [8, 8] });
    const missing = (await show(squadAt([16, 8], red, 3), 3)).filter(({ state }) => state === 'missing');
    expect(missing.map(({ lifted }) => lifted)).toEqual([undefined]);
  });
});
