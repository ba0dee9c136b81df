import { describe, expect, it } from 'vitest';
import { overheadCamera } from '../../../test/support/pinhole';
import { box, inchBase } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { boardAt, momentAt } from '../../game/history/journal';
import { centerOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apparentPlace } from '../../optics/camera';

const camera = overheadCamera();
const floor = (height: number, from: Point, to: Point) => ({ outline: box('ruin', 0, from, to).outline, height });
const RUIN = {
  ...box('ruin', 7, [4, 16], [14, 26]),
  walls: [{ from: [14, 10], to: [14, 32], height: 7 }],
  floors: [floor(3, [4, 16], [14, 26]), floor(6, [4, 16], [7, 19])],
};
const seenOn = (at: Point, height: number) => apparentPlace(camera, at, height);
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));
const where = ({ footprint, elevation }) => [...centerOf(footprint), elevation];

async function skirmish(ruleset = 'm42') {
  const table = await TestTable.skirmish();
  table.see({ camera });
  await table.do({ type: 'new-game', ruleset, keepTable: true });
  await table.do({ type: 'select', unit: 'unit-1' });
  return table;
}

async function upstairs() {
  const table = await skirmish();
  table.put({ r1: seenOn([10, 20], 3), r2: seenOn([10, 22], 3) });
  await table.nextPhase();
  return { table, id: await table.do({ type: 'add-terrain', ...RUIN }) };
}

describe('a base that is seen on a floor', () => {
  it('is on it from when the floor is accepted, which is no move, and follows its height', async () => {
    const { table, id } = await upstairs();
    expect([where(table.model('r1')), table.state.movement]).toEqual([near(10, 20, 3), undefined]);
    await table.do({ type: 'change-part', id, part: table.state.terrain[0].parts[1], top: 4 });
    expect(seenOn(centerOf(table.model('r1').footprint), 4)).toEqual(near(...seenOn([10, 20], 3)));
    expect(table.model('r1').elevation).toBe(4);
    for (let i = 0; i < 2; i++) await table.do({ type: 'undo' });
    expect(where(table.model('r1'))).toEqual(near(...seenOn([10, 20], 3), 0));
  });

  it('is on the highest, from move to move, in a replay and after a restart', async () => {
    const { table } = await upstairs();
    table.put({ r1: seenOn([6, 18], 6) });
    const replayed = boardAt(momentAt((await table.exported()).journal)).miniatures.get('r1');
    for (const model of [table.model('r1'), replayed, (await table.restarted()).model('r1')])
      expect(where(model)).toEqual(near(6, 18, 6));
  });

  it('is on it when added or placed by a tap, and comes down with the floor', async () => {
    const { table, id } = await upstairs();
    const added = await table.do({
      type: 'add-model',
      at: seenOn([12, 24], 3),
      base: { shape: 'round', diameterMm: 32 },
    });
    await table.do({ type: 'move-model', model: 'b1', to: seenOn([12, 18], 3) });
    expect([added, 'b1'].map((model) => where(table.model(model)))).toEqual([near(12, 24, 3), near(12, 18, 3)]);
    await table.do({ type: 'change-part', id, part: table.state.terrain[0].parts[1] });
    expect([added, 'b1'].map((model) => table.model(model).elevation)).toEqual([0, 0]);
  });
});

it('leaves a base on the ground where no floor is seen, whatever the camera guessed', async () => {
  const table = await skirmish();
  await table.do({ type: 'add-terrain', ...RUIN, floors: [floor(3, [4, 16], [8, 26])] });
  const monster = { shape: 'round', center: seenOn([7.8, 24], 3), diameterMm: 100 };
  table.put({ r1: { footprint: inchBase([12, 20]), elevation: 2.5 }, r2: { footprint: monster } });
  expect([where(table.model('r1')), table.model('r2').elevation]).toEqual([near(...seenOn([12, 20], 2.5), 0), 0]);
});

it('keeps a model that went out of view under its floor, also once its place is confirmed', async () => {
  const { table } = await upstairs();
  table.put({ r1: { footprint: inchBase([9, 20]), state: 'covered', doubtful: true, uncertainty: 1 } });
  expect(where(table.model('r1'))).toEqual(near(9, 20, 0));
  await table.do({ type: 'confirm-places', models: ['r1'] });
  table.put({ r1: { doubtful: undefined } });
  expect(where(table.model('r1'))).toEqual(near(9, 20, 0));
});

it('moves a whole unit down a storey and up again, with one tap each', async () => {
  const { table } = await upstairs();
  const labels = () => table.state.selection.buttons.map(({ label }) => label).filter((label) => /storey/.test(label));
  expect(labels()).toEqual(['Down a storey']);
  await table.press(table.state.selection.buttons, 'Down a storey');
  expect([table.model('r1').elevation, table.model('r2').elevation, labels()]).toEqual([0, 0, ['Up a storey']]);
  expect(where(table.model('r2'))).toEqual(near(10, 22, 0));
  expect(await refusal(table.do({ type: 'change-storey', unit: 'unit-1', way: 'down' }))).toBe('no-floor');
  await table.press(table.state.selection.buttons, 'Up a storey');
  expect(where(table.model('r2'))).toEqual(near(10, 22, 3));
});

describe('a climb', () => {
  async function climbing(ruleset: string, rules: string[] = []) {
    const table = await skirmish(ruleset);
    await table.do({
      type: 'edit-unit',
      unit: 'unit-1',
      side: 'red',
      profile: { ...table.state.units[0].profile, rules },
    });
    table.put({ r1: [16, 20], r2: [16, 21.5] });
    await table.do({ type: 'add-terrain', ...RUIN });
    await table.do({ type: 'end-move' });
    table.put({ r1: seenOn([12, 20], 3), r2: seenOn([12, 21.5], 3) });
    return table;
  }

  it.each(['m42', 'woods', 'w40k', 'opr'])(
    'counts toward a move in %s, up the outside of a wall too',
    async (ruleset) => {
      expect((await climbing(ruleset)).state.movement.text).toMatch(/moved up to 7\b.*counting a climb of 3\b/);
    },
  );

  it.each([
    ['w40k', 'Fly'],
    ['opr', 'Flying'],
  ])('is free in %s for a unit with %s', async (ruleset, keyword) => {
    expect((await climbing(ruleset, [keyword])).state.movement.text).toMatch(/moved up to 4\b/);
  });

  it('is not counted again along a floor, and its start outlasts a restart', async () => {
    const table = await climbing('w40k');
    await table.do({ type: 'end-move' });
    table.put({ r1: seenOn([10, 20], 3), r2: seenOn([10, 21.5], 3) });
    const again = await table.restarted();
    expect(again.state.movement.text).toMatch(/moved up to 2\b[^,]*$/);
  });
});

describe('a model’s height', () => {
  const placed = (table, id) =>
    table.match.game.value.units.flatMap(({ models }) => models).find((one) => one.id === id);

  it('is estimated, so that a Towering walker is seen over a block, until it is typed', async () => {
    let table = await skirmish('w40k');
    await table.do({ type: 'add-terrain', ...box('hill', 1.6, [20, 10], [22, 32]) });
    await table.do({
      type: 'edit-unit',
      unit: 'unit-2',
      side: 'blue',
      profile: { ...table.state.units[1].profile, rules: ['Towering'] },
    });
    expect([placed(table, 'b1').height > 4, table.target.outcome]).toEqual([true, 'target']);
    expect([placed(table, 'r1'), table.state.fixed]).toMatchObject([{ height: 1.4, heightError: 0.4 }, []]);
    await table.do({ type: 'set-model-height', model: 'b1', height: 2 });
    table = await table.restarted();
    expect([placed(table, 'b1').height, placed(table, 'b1').heightError]).toEqual([2, undefined]);
    await table.do({ type: 'undo' });
    expect(placed(table, 'b1').heightError).toBeGreaterThan(1);
  });

  it('is not estimated with no camera', async () => {
    expect(Object.keys(placed(await TestTable.skirmish(), 'r1')).filter((key) => /height/.test(key))).toEqual([]);
  });

  it('is exact where the list gives it', async () => {
    const table = await skirmish();
    await table.do({
      type: 'edit-unit',
      unit: 'unit-1',
      side: 'red',
      profile: { ...table.state.units[0].profile, height: 2 },
    });
    expect(placed(table, 'r1')).not.toHaveProperty('heightError');
  });
});

it('wants the size of a unit’s large base until it is given', async () => {
  const table = await skirmish();
  table.put({ b3: { footprint: { shape: 'round', center: [36, 21], diameterMm: 90 } } });
  const unsized = () => table.match.models.value.filter((model) => model.unsized).map(({ id }) => id);
  expect(unsized()).toEqual(['b3']);
  await table.do({ type: 'resize-models', models: ['b3'], base: { shape: 'round', diameterMm: 100 } });
  expect([unsized(), table.model('b3').footprint.diameterMm]).toEqual([[], 100]);
});
