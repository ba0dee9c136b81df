import { describe, expect, it } from 'vitest';
import { inchBase } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';

const MISSING = { state: 'missing' } as const;
const texts = (table: TestTable) => table.state.questions.map(({ text }) => text);
const answer = (table: TestTable, label: string) => table.press(table.state.questions[0].buttons, label);

describe('casualties', () => {
  it('counts a covered model, and asks only about one that is gone from plain view', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: { state: 'covered' }, b2: { state: 'covered' } });
    expect([texts(table), table.target.range]).toEqual([[], '19']);
    table.put({ b1: MISSING, b2: MISSING });
    expect([texts(table), table.target.range]).toEqual([['Blue 1: 2 models are gone from the table.'], '21']);
  });

  it('asks for a new leader when the leader falls, and needs a check until it has one', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'select', unit: 'unit-2' });
    table.put({ b1: MISSING });
    await answer(table, 'Casualty');
    expect(table.state.questions).toMatchObject([{ asksForLeader: true, models: ['b2', 'b3'] }]);
    expect(table.target.outcome).toBe('check');
    await table.do({ type: 'set-leader', model: 'b2' });
    expect([texts(table), table.target.outcome]).toEqual([[], 'target']);
    expect(table.match.hints.value.casualties).toEqual(['b1']);
  });

  it('lets the last model take over without a question', async () => {
    const table = await TestTable.skirmish();
    table.put({ r1: MISSING });
    await answer(table, 'Casualty');
    expect([texts(table), table.state.units[0].leader, table.target.outcome]).toEqual([[], 'r2', 'target']);
  });

  it('asks for no leader of a unit of one that a file gives none', async () => {
    const table = await TestTable.skirmish();
    const units = [{ id: 'u', side: 'red', models: [{ id: 'm', footprint: inchBase([10, 20]) }] }];
    await table.upload(
      'open-game',
      'one.json',
      JSON.stringify({ format: 1, ruleset: 'm42', table: { width: 72, depth: 48 }, units }),
    );
    expect([texts(table), table.state.units[0].needsLeader]).toEqual([[], false]);
  });

  it('counts a casualty once when both players confirm it', async () => {
    const table = await TestTable.skirmish();
    table.put({ b3: MISSING });
    const { buttons } = table.state.questions[0];
    await table.press(buttons, 'Casualty');
    expect(await refusal(table.press(buttons, 'Casualty'))).toBe('no-change');
    expect(table.state.units[1].losses).toBe(1);
  });

  it('keeps a model that is still there, until it is seen and goes again', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: MISSING, b2: MISSING });
    await answer(table, 'Still there');
    expect([texts(table), table.target.range]).toEqual([[], '19']);
    table.put({ b1: [30, 20] });
    table.put({ b1: MISSING });
    expect(table.state.questions[0].models).toEqual(['b1']);
  });
});

describe('newcomers', () => {
  it('lets a casualty that is put back rejoin its unit, but not a model far away', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'casualties', models: ['b3'] });
    table.put({ b3: null });
    table.setDown({ far: [60, 40] });
    expect(texts(table)).toEqual([]);
    table.setDown({ back: [28, 21] });
    await answer(table, 'Join');
    expect(table.state.units[1]).toMatchObject({ models: ['b1', 'b2', 'back'], losses: 0 });
  });

  it('gives a missing leader’s role to the model set down in its unit', async () => {
    const table = await TestTable.skirmish();
    table.put({ b1: MISSING });
    table.setDown({ again: [31, 24] });
    await answer(table, 'Join');
    expect(table.state.units[1]).toMatchObject({ models: ['b1', 'b2', 'b3'], leader: 'b1' });
    expect(table.model('b1')!.footprint).toMatchObject({ center: [31, 24] });
    expect(texts(table)).toEqual([]);
  });

  it('offers reserves once play has begun, and then asks for their leader', async () => {
    const table = await TestTable.skirmish();
    await table.upload('import-army', 'Late.csv', 'Unit,Models\nTrio,3\nPair,2');
    await table.do({ type: 'muster', army: 'Late', side: 'red' });
    table.setDown({ p1: [5, 40], p2: [7, 40] });
    expect(texts(table)).toEqual([]);
    await table.nextPhase();
    expect(texts(table)).toEqual(['2 new models could be Pair, arriving from reserve.']);
    await answer(table, 'Join');
    expect(texts(table)).toEqual(['Pair has no leader. Which model leads it?']);
  });
});

describe('identities', () => {
  it('asks which model is the leader once a verdict depends on it, and again after the next move', async () => {
    const table = await TestTable.skirmish();
    const doubt = { serial: 1, unit: 'unit-2', candidates: ['b1', 'b3'] };
    table.see({ leaderDoubts: [doubt] });
    await table.do({ type: 'select', unit: 'unit-2' });
    expect(texts(table)).toEqual([]);
    await table.blindB1();
    await table.do({ type: 'select', unit: 'unit-1' });
    expect(texts(table)).toEqual([]);
    await table.do({ type: 'select', unit: 'unit-2' });
    expect(table.state.questions).toMatchObject([{ asksForLeader: true, models: ['b1', 'b3'] }]);
    await table.do({ type: 'set-leader', model: 'b1' });
    expect(texts(table)).toEqual([]);
    table.see({ leaderDoubts: [{ ...doubt, serial: 2 }] });
    expect(texts(table)).toHaveLength(1);
  });

  it('swaps unit and leadership between two models', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'swap', models: ['r1', 'b3'] });
    expect(table.state.units).toMatchObject([{ models: ['r1', 'r2'], leader: 'r1' }, { models: ['b1', 'b2', 'b3'] }]);
    expect(table.match.hints.value.units[0]).toMatchObject({ modelIds: ['b3', 'r2'], leader: 'b3' });
    expect(table.target.distance).toBe('1.0');
  });

  it('does not make a second unit of the same models', async () => {
    const table = await TestTable.skirmish();
    expect(await refusal(table.do({ type: 'create-unit', side: 'red', models: ['r1', 'r2'] }))).toBe('taken');
  });

  it('numbers units of one name, and lists base sizes once both sides have an army', async () => {
    const table = await TestTable.open();
    await table.upload('import-army', 'Twins.csv', 'Unit,Models,Base\nRifles,5,25\nRifles,5,25\nTank,1,hull');
    await table.do({ type: 'muster', army: 'Twins', side: 'red' });
    expect(table.state.units.map(({ profile }) => profile.name)).toEqual(['Rifles', 'Rifles 2', 'Tank']);
    expect(table.match.hints.value.baseSizes).toBeUndefined();
    await table.do({ type: 'muster', army: 'Twins', side: 'blue' });
    expect(table.match.hints.value.baseSizes).toEqual([{ shape: 'round', diameterMm: 25 }]);
  });
});

describe('the movement aid', () => {
  it('measures from where each model stood when the move began', async () => {
    const table = await TestTable.skirmish();
    await table.byHand();
    table.put({ r1: [10.1, 20] });
    expect(table.state.movement).toBeUndefined();
    table.put({ r1: [14.1, 20] });
    expect(table.state.movement!.text).toBe('Red 1 moved up to 4.0″ of its 6″. Out of coherency: 1 model.');
    table.put({ r1: [17.1, 20], r2: [16, 22] });
    expect(table.state.movement).toEqual({ text: 'Red 1 moved up to 7.0″ of its 6″. Too far: 1 model.', fault: true });
    await table.press(table.state.selection!.buttons, 'At The Double');
    expect(table.state.movement).toEqual({ text: 'Red 1 moved up to 7.0″ of its 12″.', fault: false });
    await table.nextPhase();
    expect(table.state.movement).toBeUndefined();
  });

  it('takes coherency from the house rules', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-rule', key: 'coherency', value: 4 });
    table.put({ r1: [14, 20] });
    expect(table.state.movement!.fault).toBe(false);
    table.put({ r1: [10, 20] });
    expect(table.state.movement).toBeUndefined();
  });
});

describe('a mixed unit', () => {
  const squad = {
    name: 'Squad',
    size: 2,
    base: roundBase(25),
    weapons: [{ name: 'Rifle', range: 12 }, { name: 'Knife' }],
    rules: [],
  };
  const hero = {
    name: 'Hero',
    size: 1,
    base: roundBase(32),
    weapons: [{ name: 'Rifle', range: 30 }],
    rules: [],
    attachedTo: 'Squad',
  };

  async function deployed() {
    const table = await TestTable.skirmish();
    await table.do({ type: 'save-army', army: { name: 'Mixed', side: 'red', units: [hero, squad] } });
    await table.do({ type: 'muster', army: 'Mixed', side: 'red' });
    table.put({ s1: [10, 26], s2: [10, 28], h: [10, 30] });
    await table.do({ type: 'assign', unit: 'unit-3', models: ['s1', 's2', 'h'], leader: 'h' });
    await table.do({ type: 'select', unit: 'unit-3' });
    return table;
  }

  it('takes in its attached leader, with the leader’s own base and weapon once it is pointed out', async () => {
    const table = await deployed();
    expect([texts(table), table.target.outcome]).toEqual([
      ['Tap the model of Squad that is the Hero, under Game, Armies.'],
      'target',
    ]);
    await table.do({ type: 'set-group', model: 'h', group: 'Hero' });
    expect([texts(table), table.target.reason]).toEqual([[], expect.stringContaining('1 of 3 models')]);
    expect(['s1', 'h'].map((id) => table.model(id)!.footprint.diameterMm)).toEqual([25, 32]);
  });

  it('leaves the table with no casualties, and comes back as the same models', async () => {
    const table = await deployed();
    await table.do({ type: 'set-group', model: 'h', group: 'Hero' });
    await table.do({ type: 'withdraw', unit: 'unit-3', aboard: 'unit-1' });
    table.put({ s1: MISSING, s2: MISSING, h: MISSING });
    expect([texts(table), table.state.units[2]]).toMatchObject([[], { models: [], waiting: 3, aboard: 'unit-1' }]);
    table.put({ x: [50, 40], y: [52, 40], z: [54, 40] });
    await table.do({ type: 'assign', unit: 'unit-3', models: ['x', 'y', 'z'], leader: 'z' });
    expect(table.state.units[2]).toMatchObject({ models: ['s1', 's2', 'h'], waiting: 0, members: { h: 'Hero' } });
  });

  it('is made at the table by attaching one unit to another', async () => {
    const table = await TestTable.skirmish();
    table.put({ r3: [10, 24] });
    await table.do({ type: 'create-unit', side: 'red', models: ['r3'] });
    expect(await refusal(table.do({ type: 'attach', unit: 'unit-3', to: 'unit-2' }))).toBe('not-friendly');
    await table.do({ type: 'attach', unit: 'unit-3', to: 'unit-1' });
    expect(table.state.units).toMatchObject([
      { models: ['r1', 'r2', 'r3'], members: { r3: 'Red 2' }, profile: { size: 3 } },
      {},
    ]);
  });
});
