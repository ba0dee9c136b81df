import { expect, it } from 'vitest';
import { refusal, TestTable } from '../../../test/support/play-table';

const LIST = `Unit,Models,OC,Weapons,Special rules
Squad,2,2,Rifle 24,Infantry
Captain,1,1,Rifle 30; Sword melee,Infantry; Character
Carrier,1,3,Turret 36,Vehicle; Transport`;

/** The three units of the list, as `unit-1` to `unit-3`, facing `unit-4`. */
async function deployed(ruleset = 'w40k') {
  const table = await TestTable.open();
  table.put({ s1: [10, 20], s2: [10, 22], c: [12, 21], t: [10, 26], e: [36.5, 21] });
  await table.do({ type: 'new-game', ruleset, keepTable: false });
  await table.upload('import-army', 'Ours.csv', LIST);
  await table.do({ type: 'muster', army: 'Ours', side: 'red' });
  for (const [i, models] of [['s1', 's2'], ['c'], ['t']].entries())
    await table.do({ type: 'assign', unit: `unit-${i + 1}`, models });
  await table.do({ type: 'create-unit', side: 'blue', models: ['e'] });
  return table;
}

const pressFor = async (table: TestTable, unit: string, label: string) => {
  await table.do({ type: 'select', unit });
  await table.press(table.state.selection.buttons, label);
};
const unitCalled = (table: TestTable, name: string) => table.state.units.find(({ profile }) => profile.name === name);

it('attaches a leader, whose weapon then counts for the unit, and detaches it as it was', async () => {
  const table = await deployed();
  const before = ['Squad', 'Captain'].map((name) => unitCalled(table, name).profile);
  await pressFor(table, 'unit-2', 'Squad');
  await table.do({ type: 'select', unit: 'unit-1' });
  expect(table.target.details.slice(0, 2).map(({ label, text }) => `${label} ${text}`)).toEqual([
    'Rifle 24″ 0 of 2 in range and sight',
    'Rifle (Captain) 30″ 1 of 1 in range and sight, 0 in half range',
  ]);
  const resumed = await table.restarted();
  await pressFor(resumed, 'unit-1', 'Captain');
  expect(['Squad', 'Captain'].map((name) => unitCalled(resumed, name).profile)).toEqual(before);
  expect(unitCalled(resumed, 'Captain').models).toEqual(['c']);
  expect(await refusal(resumed.do({ type: 'detach', unit: 'unit-1', group: 'Captain' }))).toBe('not-attached');
});

it('leaves a wiped-out bodyguard behind', async () => {
  const table = await deployed();
  await pressFor(table, 'unit-2', 'Squad');
  await table.do({ type: 'casualties', models: ['s1', 's2'] });
  await pressFor(table, 'unit-1', 'Captain');
  expect([table.state.selection.status, unitCalled(table, 'Captain').losses]).toEqual(['It is wiped out.', 0]);
});

it.each(['w40k', 'opr'])(
  '%s: a unit that is lifted can board, and is known again when it gets out',
  async (ruleset) => {
    const table = await deployed(ruleset);
    table.put({ s1: { state: 'missing' }, s2: { state: 'missing' } });
    await table.press(table.state.questions[0].buttons, 'Aboard Carrier');
    expect([table.state.questions, unitCalled(table, 'Carrier').markers]).toEqual([[], ['Carries Squad']]);
    table.setDown({ n1: [13, 27], n2: [13, 28.5] });
    expect(table.state.questions[0].text).toBe('2 new models could be Squad, disembarking.');
    await table.press(table.state.questions[0].buttons, 'Join');
    if (ruleset === 'w40k') await table.press(table.state.questions[0].buttons, 'It is one');
    expect([table.state.questions, unitCalled(table, 'Carrier').markers]).toEqual([[], []]);
  },
);

it('adds up taps made on an old score, stops at 0, and keeps the score through undo and a restart', async () => {
  const table = await deployed();
  const scores = ({ state }: TestTable) => state.scoreboard.sides.map(({ score }) => score);
  await table.press(table.state.scoreboard.sides[1].controls, '+5');
  const [red, blue] = table.state.scoreboard.sides;
  for (const label of ['+5', '+5', '+1']) await table.press(blue.controls, label);
  await table.press(red.controls, '−1');
  expect(scores(table)).toEqual([0, 16]);
  expect(blue.controls.map(({ repeats }) => repeats)).toEqual([true, true, true]);
  await table.do({ type: 'undo' });
  expect(scores(await table.restarted())).toEqual([0, 15]);
});

it('rings only the models of the line that is tapped', async () => {
  const table = await deployed();
  await pressFor(table, 'unit-2', 'Squad');
  await table.do({ type: 'select', unit: 'unit-1' });
  const ringed = async (detail?: string) => {
    await table.do({ type: 'focus', target: 'unit-4', detail });
    return table.shapes.filter((shape) => shape.kind === 'line' && shape.fill === 0.55).length;
  };
  expect([await ringed(), await ringed('Rifle 24″')]).toEqual([1, 0]);
});
