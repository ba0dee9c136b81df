import { describe, expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { terrainOf } from '../../geometry/piece';
import { areaOf, sharedArea } from '../../geometry/region';
import { RULESETS } from '../../rules/rulesets';

/** The skirmish's blue unit stands in it, behind `FRONT`. */
const RUIN = box('ruin', 5, [27, 12], [36, 30]);
const FRONT = { from: [27.2, 12], to: [27.2, 30] };
const FLOOR = { outline: box('ruin', 0, [33, 12], [36, 30]).outline, height: 3 };
const BUILT = { ...RUIN, walls: [{ ...FRONT, height: 5, windows: true }], floors: [FLOOR] };

describe.each(RULESETS.map(({ id }) => id))('in %s, a side', (ruleset) => {
  it('hides what is behind it only while it is solid', async () => {
    const table = await TestTable.skirmish();
    table.put({ r1: [24, 20], r2: [24, 22] });
    await table.do({ type: 'new-game', ruleset, keepTable: true });
    const id = await table.do({ type: 'add-terrain', ...RUIN });
    await table.do({ type: 'select', unit: 'unit-1' });
    const hidden = {};
    for (const as of ['solid', 'low', 'windowed', 'open']) {
      await table.do({ type: 'set-sides', id, sides: [FRONT], as });
      hidden[as] = table.target.outcome === 'unseen' || table.target.reason.includes('Hidden behind');
    }
    expect(hidden).toEqual({ solid: true, low: false, windowed: false, open: false });
  });
});

describe('a ruin that was outlined too small', () => {
  const areaNow = (table) => areaOf(table.state.terrain[0].outline);

  it('grows to a wall that is added behind it, and to a floor', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...box('ruin', 4, [5, 5], [11, 9]) });
    await table.do({ type: 'set-sides', id, sides: [{ from: [5, 5.15], to: [11, 5.15] }], as: 'solid' });
    expect(areaNow(table)).toBeCloseTo(24);
    await table.do({ type: 'set-sides', id, sides: [{ from: [5, 12], to: [11, 12] }], as: 'solid' });
    expect(areaNow(table)).toBeCloseTo(43, -0.3);
    const region = [box('ruin', 0, [9, 5], [13, 12.15]).outline];
    await table.do({ type: 'add-part', id, kind: 'floor', region, top: 5.5 });
    expect(areaNow(table)).toBeCloseTo(57.5, -0.3);
    expect(table.state.terrain[0].height).toBe(5.5);
  });

  it('keeps the bay of an L open', async () => {
    const table = await TestTable.skirmish();
    const outline = [
      [5, 5],
      [13, 5],
      [13, 7],
      [7, 7],
      [7, 13],
      [5, 13],
    ];
    const id = await table.do({ type: 'add-terrain', kind: 'ruin', height: 4, outline });
    await table.do({ type: 'set-sides', id, sides: [{ from: [5, 3], to: [13, 3] }], as: 'solid' });
    expect(areaNow(table)).toBeCloseTo(45.5, -0.3);
  });
});

it('gives heights in centimetres where the table is played in them', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'set-rule', key: 'centimetres', value: true });
  await table.do({ type: 'add-terrain', ...RUIN });
  expect(table.state.undo).toBe('Terrain is drawn: ruin, 12.7 cm high.');
  await table.do({ type: 'set-model-height', model: 'r1', height: 2 });
  expect(table.state.undo).toContain('is 5.1 cm tall');
});

describe('a wall with windows', () => {
  it('is gone round like any other', async () => {
    const table = await TestTable.skirmish();
    table.put({ r1: [26, 14], r2: [24, 14] });
    await table.nextPhase();
    await table.do({ type: 'add-terrain', ...BUILT });
    table.put({ r1: [28.5, 14] });
    expect(table.state.movement.text).toContain('counting what is in its way');
  });

  it('outlasts a turn, a layout, an undo and a restart', async () => {
    let table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...BUILT });
    await table.do({ type: 'move-terrain', id, by: [1, 0], degrees: 180 });
    const built = {
      walls: [{ from: [expect.closeTo(36.8), expect.closeTo(30)], windows: true }],
      floors: [{ height: 3 }],
    };
    await table.do({ type: 'save-layout', name: 'Town' });
    await table.do({ type: 'remove-terrain', id });
    await table.do({ type: 'use-layout', layout: 'Town', terrain: true });
    await table.do({
      type: 'set-sides',
      id: table.state.terrain[0].id,
      sides: terrainOf(table.state.terrain[0]).walls,
      as: 'open',
    });
    table = await table.restarted();
    await table.do({ type: 'undo' });
    expect(terrainOf(table.state.terrain[0])).toMatchObject(built);
  });
});

describe('a surveyed piece', () => {
  it('is checked by its height, unless it is a ruin, and loses its walls if it is none', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...BUILT, uncertainty: 0.6 });
    await table.do({ type: 'edit-terrain', id, height: 4 });
    await table.do({ type: 'set-sides', id, sides: [FRONT], as: 'solid' });
    expect(table.state.terrain[0].unchecked).toBe(true);
    await table.do({ type: 'edit-terrain', id, kind: 'woods' });
    expect(table.state.terrain[0]).toMatchObject({ unchecked: true, parts: [] });
    await table.do({ type: 'edit-terrain', id, height: 3 });
    expect(table.state.terrain[0]).not.toHaveProperty('unchecked');
  });

  it('hands its walls and its doubt on when it is split', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...BUILT, uncertainty: 0.6 });
    await table.do({
      type: 'split-terrain',
      id,
      into: [box('wall', 2, [27, 12], [30, 30]), box('ruin', 4, [30, 12], [36, 30])],
    });
    expect(table.state.terrain.map(terrainOf)).toMatchObject([
      { kind: 'ruin', walls: [{ windows: true }], floors: [], uncertainty: 0.6 },
      { kind: 'ruin', walls: [], floors: [FLOOR], uncertainty: 0.6 },
    ]);
  });

  it('refuses to move a wall that another screen has moved', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...BUILT });
    const drag = { type: 'move-side', id, wall: FRONT, to: { from: [28.2, 12], to: [28.2, 30] } };
    await table.do(drag);
    expect(await refusal(table.do(drag))).toBe('stale');
  });
});

describe('accepted pieces', () => {
  const shared = ({ state: { terrain } }) => sharedArea(terrain[0].outline, terrain[1].outline);

  it('do not lie on each other where the outlines of offers overlap', async () => {
    const table = await TestTable.skirmish();
    table.survey([RUIN, box('ruin', 4, [34, 14], [42, 20]), box('ruin', 4, [28, 24], [31, 28])]);
    await table.do({ type: 'settle-terrain', accept: true });
    expect([table.state.terrain.length, table.state.offers, shared(table)]).toEqual([2, [], 0]);
    expect(areaOf(table.state.terrain[1].outline)).toBeCloseTo(36, 1);
    expect(table.state.undo).toContain('Left out, since accepted terrain is there: 1 piece');
  });

  it.each([
    [0, 1],
    [1, 0],
  ])('may be a ruin on a hill, whichever is accepted first', async (...order) => {
    const table = await TestTable.skirmish();
    table.survey(order.map((i) => [RUIN, box('hill', 1, [20, 10], [35, 34])][i]));
    await table.do({ type: 'settle-terrain', accept: true });
    expect(shared(table)).toBeCloseTo(8 * 18);
  });

  it('take the walls and floors of what is added to them, which are then to be checked', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...BUILT });
    const back = { from: [39.8, 12], to: [39.8, 30], height: 4 };
    await table.do({ type: 'edit-terrain', id, outline: box('ruin', 5, [27, 12], [40, 30]).outline, walls: [back] });
    const piece = table.match.game.value.terrain.find((one) => one.id === id);
    expect(terrainOf(piece)).toMatchObject({ walls: [{ height: 5 }, { height: 4 }], floors: [FLOOR] });
    expect(piece.unchecked).toBe(true);
  });

  it('keep their ground from a tap and from Add to it, but not from what is drawn', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'add-terrain', ...RUIN });
    const id = await table.do({ type: 'add-terrain', ...box('woods', 4, [34, 14], [42, 20]), keepClear: true });
    expect(shared(table)).toBe(0);
    const { outline } = box('woods', 4, [20, 14], [44, 20]);
    await table.do({ type: 'edit-terrain', id, outline, keepClear: true });
    expect([shared(table), areaOf(table.state.terrain[1].outline)]).toEqual([0, expect.closeTo(48, 1)]);
    expect(
      await refusal(table.do({ type: 'add-terrain', ...box('ruin', 4, [28, 24], [31, 28]), keepClear: true })),
    ).toBe('occupied');
    await table.do({ type: 'edit-terrain', id, outline });
    expect(shared(table)).toBeCloseTo(54);
  });
});
