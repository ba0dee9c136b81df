import { describe, expect, it } from 'vitest';
import { facing, field, file } from '../../../test/support/play-lists';
import { refusal, type TestTable } from '../../../test/support/play-table';
import { occasionOf, OUT_OF_ORDER } from '../../play/history/taps';

const armed = (...rules: string[]) => ({
  game: 'opr',
  move: undefined,
  rules,
  weapons: [{ name: 'Rifle', range: 24 }],
});
const duel = (ours: object, x: number, theirs: object = armed()) => facing('opr', [[10, 20]], ours, [[x, 20]], theirs);
const charge = ({ target }: TestTable) => target.details.find(({ label }) => label === 'Charge')?.text;

describe('special rules in One Page Rules', () => {
  it.each([
    [armed('Highborn'), 'Advance 8″, Rush or Charge 14″.'],
    [{ ...armed('Highborn'), move: 8 }, 'Advance 8″, Rush or Charge 14″.'],
    [armed('Scurry', 'Fast'), 'Advance 10″, Rush or Charge 18″.'],
    [armed('Lustbound'), 'Advance 6″, Rush 12″, Charge 14″.'],
    [{ ...armed(), move: 5, stats: { rush: 9, charge: 15 } }, 'Advance 5″, Rush 9″, Charge 15″.'],
  ])('give %j its own moves', async (listed, status) => {
    expect((await duel(listed, 30)).table.state.selection.status).toBe(status);
  });

  it('change ranges and charges, for a unit and against it', async () => {
    expect(charge((await duel(armed('Highborn'), 24.5)).table)).toBe('reaches, 13.5 of 14″');
    expect((await duel(armed('Lustbound'), 38)).table.target.details[0].label).toBe('Rifle 28″');
    const pistol = {
      ...armed(),
      weapons: [
        { name: 'Rifle', range: 24 },
        { name: 'Pistol', range: 8 },
      ],
    };
    const { table } = await duel(pistol, 16, armed('Darkborn'));
    expect([...table.target.details.slice(0, 2).map(({ label }) => label), charge(table)]).toEqual([
      'Rifle 20″',
      'Pistol 6″',
      'reaches, 5.0 of 10″',
    ]);
  });

  it('are named once if the app does not know them, and the answer is remembered for later games', async () => {
    const { table, unit } = await duel(armed('Tough(3)', 'Swift', 'Shielded'), 20);
    await field(table, 'blue', [[22, 26]], armed());
    await table.do({ type: 'select', unit });
    const doubts = () => table.state.selection.targets.map((target) => target.doubts.map(({ rules }) => rules));
    expect(doubts()).toEqual([[['Swift', 'Shielded']], []]);
    const explain = (effect) => table.do({ type: 'explain-rules', rules: [{ name: 'Swift', effect }] });
    expect(await refusal(explain({ flight: 1 }))).toBeDefined();
    await explain({ charge: 3 });
    await table.press(table.target.doubts[0].buttons, 'No');
    await table.do({ type: 'undo' });
    expect(doubts()).toEqual([[['Shielded']], []]);
    await table.do({ type: 'redo' });
    const later = await table.restarted();
    await later.do({ type: 'new-game', ruleset: 'opr', keepTable: true });
    await field(later, 'blue', [[30, 30]], { ...armed(), name: 'Others' });
    await later.do({
      type: 'save-army',
      army: { name: 'Next', side: 'red', units: [{ ...armed('Swift', 'Shielded'), name: 'New', size: 1 }] },
    });
    await later.do({ type: 'muster', army: 'Next', side: 'red' });
    const { id } = later.state.units.at(-1);
    await later.do({ type: 'assign', unit: id, models: ['red1'] });
    await later.do({ type: 'select', unit: id });
    expect([later.state.selection.status, later.target.doubts]).toEqual(['Advance 6″, Rush 12″, Charge 15″.', []]);
  });
});

describe('the order of activations', () => {
  let taps = 0;
  /** What a player who taps this is warned of. */
  const warning = (table: TestTable, command) =>
    table.do(command, { id: `tap-${++taps}`, byHost: false, seen: occasionOf(table.state) }).then(
      () => undefined,
      ({ message }) => message,
    );

  it('warns of a unit that has played or is Shaken, a side out of turn, and a round cut short', async () => {
    const { table, unit, target } = await duel(armed(), 20);
    await table.byHand();
    const second = await field(table, 'red', [[10, 30]], armed());
    const shoot = (from, at) => warning(table, { type: 'move', move: { name: 'shoot', unit: from, target: at } });
    expect(await warning(table, { type: 'end-activation', unit })).toBeUndefined();
    expect(await shoot(unit, target)).toBe('Reds 1 has already had its activation.');
    expect(await shoot(second, target)).toBe('It is Blue’s turn, and Reds 3 is not theirs.');
    expect(await warning(table, { type: 'end-activation', unit: second })).toContain('It is Blue’s turn');
    table.put({ red1: [13, 20] });
    expect(table.state.movement).toEqual({ text: expect.stringContaining('already had its activation'), fault: true });
    await table.do({ type: 'move', move: { name: 'shaken', unit: target, value: 'on' } });
    expect(await shoot(target, unit)).toContain('Blues 2 is Shaken');
    expect(await warning(table, { type: 'end-activation', unit: target })).toBeUndefined();
    expect(await warning(table, { type: 'next-phase', turn: 1, phase: 0 })).toBe(
      'Reds 3 has not played in this round.',
    );
  });

  it('is warned of as a rule, not as a question, and logged as allowed', async () => {
    const { table, unit } = await duel(armed(), 20);
    await table.do({ type: 'end-activation', unit });
    const [next, seen] = [{ type: 'next-phase', turn: 1, phase: 0 } as const, occasionOf(table.state)];
    expect(await refusal(table.do(next, { id: 'first', byHost: false, seen }))).toBe(OUT_OF_ORDER);
    await table.do(next, { id: 'again', byHost: false, seen, anyway: true });
    expect(table.state.log.at(-1).text).toMatch(/Allowed by the players: “Blues 2 has not played in this round.”$/);
  });

  it('gives passengers theirs', async () => {
    const { table, unit, target } = await duel(armed(), 20, armed('Transport(6)'));
    const riders = await field(table, 'blue', [[22, 20]], armed());
    await table.do({ type: 'withdraw', unit: riders, aboard: target });
    await table.do({ type: 'end-activation', unit: target });
    await table.do({ type: 'end-activation', unit });
    expect(table.state.active).toBe('blue');
  });
});

it('checks how far from its transport a unit disembarks in Warhammer 40,000', async () => {
  const { table, unit } = await facing('w40k', file(2, 10), {}, [[60, 20]]);
  await table.byHand();
  const carrier = await field(table, 'red', [[20, 20]], { name: 'Carrier', rules: ['Transport'] });
  await table.do({ type: 'withdraw', unit, aboard: carrier });
  table.put({ red1: null, red2: null, x: [22, 20], y: [21.5, 21] });
  await table.do({ type: 'assign', unit, models: ['x', 'y'] });
  const answers = [22.5, 23.5, 26.5].map((x) => {
    table.put({ x: [x, 20] });
    return table.state.questions[0].buttons[0].label;
  });
  expect(answers).toEqual(['Done', 'It is one', 'Allow it']);
  await table.press(table.state.questions[0].buttons, 'Allow it');
  expect([table.state.questions, table.state.log.at(-1).text]).toEqual([
    [],
    'Reds 1 disembarks, as the players allow.',
  ]);
});

it('says so when a unit boards from too far in Warhammer 40,000, allowing its Move to a model that was lifted', async () => {
  const boarding = async (x: number, isLifted = false) => {
    const { table, unit } = await facing('w40k', [[x, 20]], {}, [[60, 20]]);
    const aboard = await field(table, 'red', [[20, 20]], { name: 'Carrier', rules: ['Transport'] });
    if (isLifted) table.put({ red1: { state: 'missing' } });
    await table.do({ type: 'withdraw', unit, aboard });
    return /A model of .* to board/.exec(table.state.log.at(-1).text)?.[0];
  };
  expect([await boarding(16), await boarding(11, true)]).toEqual([undefined, undefined]);
  expect(await boarding(15)).toMatch(/is 4.0+ in from Carrier, and each must be within 3 in/);
  expect(await boarding(9, true)).toMatch(/stood 10.0+ in from Carrier/);
});
