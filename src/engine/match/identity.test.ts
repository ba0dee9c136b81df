import { describe, expect, it } from 'vitest';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';

const texts = (table: TestTable) => table.state.questions.map(({ text }) => text);
const SQUAD = 'unit-3';

/** Five TacCom models, `s1` leading, in the Action phase. They can see `unit-2` and `unit-4`. */
async function withSquad() {
  const table = await TestTable.skirmish();
  await table.upload('import-army', 'Squad.csv', 'Unit,Models,Weapons,Rules\nSquad,5,Rifle 24; 1x Launcher 36,TacCom');
  await table.do({ type: 'muster', army: 'Squad', side: 'red' });
  table.put({ s1: [14, 26], s2: [14, 28], s3: [14, 30], s4: [16, 27], s5: [16, 29], c1: [30, 30] });
  await table.do({ type: 'assign', unit: SQUAD, models: ['s1', 's2', 's3', 's4', 's5'], leader: 's1' });
  await table.do({ type: 'create-unit', side: 'blue', models: ['c1'] });
  await table.nextPhase();
  return table;
}

const aim = (table: TestTable, name: string, target: string, models?: string[]) =>
  refusal(table.do({ type: 'move', move: { name, unit: SQUAD, target, models } }));

describe('a model stays who it is', () => {
  it('so a Launcher that has fired cannot fire again after a swap', async () => {
    const table = await withSquad();
    await table.do({ type: 'arm', model: 's2', weapon: 'Launcher' });
    expect(await aim(table, 'fire', 'unit-2', ['s2'])).toBeUndefined();
    await table.do({ type: 'swap', models: ['s2', 's3'] });
    const launcher = Object.keys(table.state.units[2].carriers);
    expect(await aim(table, 'fire', 'unit-4', launcher)).toBe('spent');
    await aim(table, 'fire', 'unit-4');
    expect(table.state.log.at(-1)!.text).toContain('fires 4 models');
  });

  it.each([
    { type: 'swap', models: ['s1', 's3'] },
    { type: 'set-leader', model: 's3' },
  ])('so one action places one TacCom marker, in spite of a $type', async (change) => {
    const table = await withSquad();
    expect(await aim(table, 'mark', 'unit-2')).toBeUndefined();
    await table.do(change);
    expect(await aim(table, 'mark', 'unit-4')).toBe('spent');
  });

  it('when the camera finds one that was added by hand, also through an undo and a restart', async () => {
    let table = await withSquad();
    const model = await table.do({ type: 'add-model', at: [18, 28], base: roundBase(25) });
    await table.do({ type: 'assign', unit: SQUAD, models: [model] });
    await table.do({ type: 'resize-model', model, base: roundBase(40) });
    await aim(table, 'fire', 'unit-2', [model]);
    await table.do({ type: 'add-objective', at: [1, 1] });
    table.put({ late: [18.1, 28] });
    table.put({ late: [20, 28] });
    table = await table.restarted();
    await table.do({ type: 'undo' });
    expect(table.model(model)!.footprint).toEqual({ shape: 'round', diameterMm: 40, center: [20, 28] });
    expect([await aim(table, 'fire', 'unit-4', [model]), table.model('late')]).toEqual(['spent', undefined]);
  });

  it('so swapping two that crossed clears a false "Too far"', async () => {
    const table = await TestTable.skirmish();
    await table.byHand();
    table.put({ r1: [15.8, 22], r2: [15.8, 20] });
    expect(table.state.movement!.text).toContain('Too far: 2 models');
    await table.do({ type: 'swap', models: ['r1', 'r2'] });
    expect(table.state.movement).toEqual({ text: 'Red 1 moved up to 5.8″ of its 6″.', fault: false });
  });

  it('and a miniature whose track has the id of another model gets one of its own', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: { state: 'missing' }, again: [31, 24] });
    await table.do({ type: 'assign', unit: 'unit-2', models: ['again'] });
    table.put({ b1: [60, 40] });
    expect(['b1', 'b1.2'].map((id) => table.model(id)!.footprint.center)).toEqual([
      [31, 24],
      [60, 40],
    ]);
  });
});

describe('after a restart', () => {
  it('a wreck is still ignored, and is no false base', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'casualties', models: ['b3'] });
    const resumed = await table.restarted();
    expect([texts(resumed), resumed.match.models.value.length, resumed.match.game.value.falseBases]).toEqual([
      [],
      4,
      [],
    ]);
  });

  it('a casualty that was taken off is not looked for, and its track’s id is not given out', async () => {
    const table = await TestTable.skirmish();
    table.put({ b3: { state: 'missing' } });
    await table.do({ type: 'casualties', models: ['b3'] });
    const { match } = await table.restarted();
    expect(match.tracksToFind.map(({ id }) => id)).toEqual(['r1', 'r2', 'b1', 'b2']);
    expect(match.hints.value.usedIds).toContain('b3');
  });

  it('an open question about a leader is asked again, and an answered one is not', async () => {
    const table = await TestTable.skirmish();
    await table.blindB1();
    table.see({ leaderDoubts: [{ serial: 1, unit: 'unit-2', candidates: ['b1', 'b3'] }] });
    const resumed = await table.restarted();
    await resumed.do({ type: 'select', unit: 'unit-2' });
    expect(resumed.state.questions).toMatchObject([{ asksForLeader: true, models: ['b1', 'b3'] }]);
    await resumed.press(resumed.state.questions[0].buttons, 'The star is right');
    const again = await resumed.restarted();
    await again.do({ type: 'select', unit: 'unit-2' });
    expect(texts(again)).toEqual([]);
  });

  it('a special weapon is asked for again, but not once its carrier has fallen', async () => {
    const table = await (await withSquad()).restarted();
    expect(texts(table)).toEqual(['Tap the model of Squad that carries the Launcher, under Game, Armies.']);
    await table.do({ type: 'arm', model: 's2', weapon: 'Launcher' });
    await table.do({ type: 'casualties', models: ['s2'] });
    expect(texts(await table.restarted())).toEqual([]);
  });
});

it('tells the tracker the coherency house rule', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'set-rule', key: 'coherency', value: 5 });
  expect(table.match.hints.value.coherency).toBe(5);
});
