import { describe, expect, it } from 'vitest';
import { refusal, TestTable } from '../../../test/support/play-table';
import { roundBase } from '../../game/army/base';

const MISSING = { state: 'missing' } as const;
const [RED, RUSTY, BLUE, WHITE] = [
  [0.9, 0.1, 0, 0],
  [0.45, 0.55, 0, 0],
  [0, 0.1, 0.9, 0],
  [0, 0, 0, 1],
];
const texts = (table: TestTable) => table.state.questions.map(({ text }) => text);
const labels = (table: TestTable) => table.state.questions[0].buttons.map(({ label }) => label);
const answer = (table: TestTable, label: string) => table.press(table.state.questions[0].buttons, label);
const unitCalled = (table: TestTable, name: string) => table.state.units.find(({ profile }) => profile.name === name);
const placeOf = (table: TestTable, id: string) => table.model(id)!.footprint.center;
const pairAt = (x: number, y: number) => ({ p1: [x, y], p2: [x + 1.5, y] });

/** The skirmish, painted and under way, with each side's `Name,models,base` rows in reserve. */
async function withReserves(reserves: Record<string, string>, ruleset = 'w40k') {
  const table = await TestTable.skirmish();
  await table.do({ type: 'new-game', ruleset, keepTable: true });
  table.paint(['r1', 'r2'], RED);
  table.paint(['b1', 'b2', 'b3'], BLUE);
  for (const [side, rows] of Object.entries(reserves)) {
    await table.upload('import-army', `${side}.csv`, `Unit,Models,Base,Weapons\n${rows}`);
    await table.do({
      type: 'muster',
      army: table.armies.armies.find(({ name }) => name.toLowerCase() === side).name,
      side,
    });
  }
  if (ruleset === 'w40k') await table.nextPhase();
  return table;
}

describe('models that are set down are offered to', () => {
  it('the side that they look like, whichever is listed first', async () => {
    const table = await withReserves({ red: 'Reds,2,25,', blue: 'Blues,2,25,' });
    table.setDown(pairAt(5, 40), { paint: BLUE });
    expect(texts(table)).toEqual(['2 new models could be Blues, arriving from reserve.']);
  });

  it('the unit that has their base', async () => {
    const table = await withReserves({ red: 'Small,2,25,\nLarge,2,40,' });
    table.setDown(pairAt(5, 40), { diameterMm: 38 });
    expect(texts(table)).toEqual(['2 new models could be Large, arriving from reserve.']);
  });

  it('both units that fit: the selected one first, or else the one whose turn it is', async () => {
    const table = await withReserves({ blue: 'Blues,2,25,', red: 'Reds,2,25,' });
    table.setDown(pairAt(5, 40));
    expect(labels(table)).toEqual(['Join Reds (red)', 'Join Blues (blue)', 'Neither']);
    await table.do({ type: 'select', unit: unitCalled(table, 'Blues').id });
    expect(texts(table)).toEqual(['2 new models could be Blues or Reds.']);
    const { buttons } = table.state.questions[0];
    await table.press(buttons, 'Join Reds (red)');
    expect(await refusal(table.press(buttons, 'Join Blues (blue)'))).toBe('taken');
    expect(unitCalled(table, 'Reds').models).toEqual(['p1', 'p2']);
  });

  it('the passengers of the transport beside them, in round 1 of One Page Rules', async () => {
    const table = await withReserves({ red: 'Far,2,25,\nNear,2,25,' }, 'opr');
    table.put({ truck: [50, 5] });
    await table.do({ type: 'create-unit', side: 'red', models: ['truck'] });
    await table.do({ type: 'withdraw', unit: unitCalled(table, 'Far').id, aboard: table.state.units.at(-1).id });
    await table.do({ type: 'withdraw', unit: unitCalled(table, 'Near').id, aboard: 'unit-1' });
    table.setDown(pairAt(10, 25), { paint: RED });
    expect([table.state.turn, texts(table)]).toEqual([1, ['2 new models could be Near, disembarking.']]);
  });

  it('a unit in reserve once any has been activated', async () => {
    const table = await withReserves({ red: 'Late,2,25,' }, 'opr');
    table.setDown(pairAt(5, 40));
    expect(texts(table)).toEqual([]);
    await table.do({ type: 'end-activation', unit: 'unit-1' });
    expect(texts(table)).toEqual(['2 new models could be Late, arriving from reserve.']);
  });

  it('two units that stand shoulder to shoulder', async () => {
    const table = await withReserves({ red: 'Reds,2,25,', blue: 'Blues,2,25,' });
    table.setDown(pairAt(5, 40), { paint: RED });
    table.setDown({ q1: [8, 40], q2: [9.5, 40] }, { paint: BLUE });
    expect(table.state.questions.map(({ text, models }) => [/be (\w+)/.exec(text)[1], ...models])).toEqual([
      ['Reds', 'p1', 'p2'],
      ['Blues', 'q1', 'q2'],
    ]);
  });

  it('a whole unit that looks rather different from behind, but not to part of one', async () => {
    const table = await withReserves({});
    table.put({ b1: MISSING, b2: MISSING, b3: MISSING });
    await answer(table, 'Into reserve');
    const fromBehind = [0, 0.05, 0.35, 0.6];
    table.setDown(pairAt(5, 40), { paint: fromBehind });
    expect(texts(table)).toEqual([]);
    table.setDown({ p3: [8, 40] }, { paint: fromBehind });
    expect(texts(table)).toEqual(['3 new models could be Blue 1, arriving from reserve.']);
  });

  it('a unit of which the camera finds only most, once they have all been set down', async () => {
    const table = await withReserves({ red: 'Trio,3,25,' });
    table.hurried = true;
    table.setDown(pairAt(5, 40));
    expect(texts(table)).toEqual([]);
    table.wait(3);
    expect(texts(table)).toEqual(['2 new models could be Trio, arriving from reserve.']);
  });
});

describe('no question is raised by', () => {
  it('what stood there from the start', async () => {
    const table = await withReserves({ red: 'Reds,2,25,' });
    table.put(pairAt(5, 40));
    expect(texts(table)).toEqual([]);
  });

  it('a token, whether a unit has losses or a lone model is in reserve', async () => {
    const table = await withReserves({ red: 'Hero,1,25,' });
    await table.do({ type: 'casualties', models: ['b3'] });
    table.setDown({ token: [28, 21] }, { paint: WHITE });
    expect(texts(table)).toEqual([]);
    await table.do({ type: 'select', unit: unitCalled(table, 'Hero').id });
    expect(texts(table)).toEqual(['1 new model could be Hero, arriving from reserve.']);
  });

  it('a model that the players have just taken out of its unit', async () => {
    const table = await withReserves({});
    table.put({ r1: { arrived: true }, r2: { arrived: true } });
    await table.do({ type: 'unassign', models: ['b3'] });
    await table.do({ type: 'withdraw', unit: 'unit-1' });
    expect(texts(table)).toEqual([]);
    table.put({ r1: [5, 40], r2: [6.5, 40] });
    expect(texts(table)).toEqual(['2 new models could be Red 1, arriving from reserve.']);
  });

  it('a missing model, while a newcomer could be it', async () => {
    const table = await withReserves({});
    table.put({ b3: MISSING });
    table.setDown({ again: [31, 24] }, { paint: BLUE });
    expect(texts(table)).toEqual(['1 new model stands with Blue 1.']);
    await answer(table, 'Not theirs');
    expect(texts(table)).toEqual(['Blue 1: 1 model is gone from the table.']);
  });
});

it('asks once which of six strays is the one model in reserve', async () => {
  const table = await withReserves({ red: 'Hero,1,25,' }, 'opr');
  await table.do({ type: 'end-activation', unit: 'unit-1' });
  table.setDown(Object.fromEntries([0, 1, 2, 3, 4, 5].map((i) => [`s${i}`, [5 + 5 * i, 40]])));
  expect(texts(table)).toEqual(['6 new models. Which is Hero, arriving from reserve?']);
  const { spots } = table.state.questions[0];
  await table.do(spots.find(({ at }) => at[0] === 15).command);
  expect([texts(table), unitCalled(table, 'Hero').models]).toEqual([[], ['s2']]);
  await table.do({ type: 'undo' });
  await answer(table, 'None');
  expect(texts(table)).toEqual([]);
});

describe('Join gives each miniature the model that it fits', () => {
  /** `gun` carries the Cannon, and stands first. */
  async function battery(gun: { paint: number[]; diameterMm?: number }) {
    const table = await withReserves({ red: 'Battery,3,25,Rifle 24; 1x Cannon 48' }, 'opr');
    table.setDown({ gun: [5, 40] }, gun);
    table.setDown({ t1: [7.5, 40], t2: [9, 40] }, { paint: RED });
    await table.do({ type: 'assign', unit: unitCalled(table, 'Battery').id, models: ['gun', 't1', 't2'] });
    await table.do({ type: 'arm', model: 'gun', weapon: 'Cannon' });
    return table;
  }

  it.each([
    ['base', { paint: RED, diameterMm: 60 }],
    ['looks', { paint: RUSTY }],
  ])('by its %s, after a ride and a restart', async (_, gun) => {
    let table = await battery(gun);
    table.put({ gun: MISSING, t1: MISSING, t2: MISSING });
    await answer(table, 'Into reserve');
    table = await table.restarted();
    table.setDown({ x: [50, 10], y: [51.5, 10] }, { paint: RED });
    table.setDown({ z: [54, 10] }, gun);
    await answer(table, 'Join');
    expect([placeOf(table, 'gun'), unitCalled(table, 'Battery').carriers, texts(table)]).toEqual([
      [54, 10],
      { gun: 'Cannon' },
      [],
    ]);
  });

  it('so a rifleman does not become the missing cannon', async () => {
    const table = await battery({ paint: RED, diameterMm: 60 });
    table.put({ gun: MISSING, t1: MISSING });
    table.setDown({ back: [6, 41] }, { paint: RED });
    await table.press(table.state.questions[1].buttons, 'Join');
    expect([placeOf(table, 't1'), table.state.questions[0].models]).toEqual([[6, 41], ['gun']]);
  });

  it('and keeps the cannon if they all look the same, with no large base on a trooper', async () => {
    const table = await battery({ paint: RED });
    await table.do({ type: 'resize-model', model: 'gun', base: roundBase(60) });
    table.put({ gun: MISSING, t1: MISSING, t2: MISSING });
    await answer(table, 'Into reserve');
    table.setDown({ x: [50, 10], y: [51.5, 10], z: [53, 10] }, { paint: RED });
    await answer(table, 'Join');
    expect([texts(table), unitCalled(table, 'Battery').carriers]).toEqual([[], { gun: 'Cannon' }]);
    expect(table.model('gun')!.footprint.diameterMm).toBe(25);
  });
});
