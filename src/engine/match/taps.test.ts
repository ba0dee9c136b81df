import { describe, expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { refusal, TestTable } from '../../../test/support/play-table';
import { occasionOf, UNSETTLED } from '../../play/history/taps';

let taps = 0;
/** A tap on a phone that shows the table as it is now. */
const tapOn = (table: TestTable) => ({ id: `tap-${++taps}`, byHost: false, seen: occasionOf(table.state) });
const move = (name: string, unit = 'unit-1', more = {}) => ({ type: 'move', move: { name, unit, ...more } }) as const;
const FIRE = move('fire', 'unit-1', { target: 'unit-2' });
const next = ({ state: { turn, phase } }: TestTable) => ({ type: 'next-phase', turn, phase }) as const;
const lastLine = (table: TestTable) => table.state.log.at(-1).text;
const questions = (table: TestTable) => table.state.questions.map(({ text }) => text);

async function inActionPhase() {
  const table = await TestTable.skirmish();
  const profile = { ...table.state.units[0].profile, rules: ['TacCom'] };
  await table.do({ type: 'edit-unit', unit: 'unit-1', side: 'red', profile });
  await table.nextPhase();
  return table;
}

describe('a tap', () => {
  it('is refused in a later turn, in another game, or after minutes', async () => {
    const table = await inActionPhase();
    const tap = tapOn(table);
    await expect(table.do(FIRE, { ...tap, late: true })).rejects.toThrow('minutes ago');
    for (let phase = 0; phase < 4; phase++) await table.nextPhase();
    await expect(table.do(FIRE, tap)).rejects.toThrow('made in Turn 1 · Action, and it is now Turn 2 · Action');
    await table.do({ type: 'new-game', ruleset: 'm42', keepTable: true });
    await table.nextPhase();
    await expect(table.do(FIRE, tap)).rejects.toThrow('another game');
    await table.do(FIRE, tapOn(table));
    expect(lastLine(table)).toMatch('fires');
  });

  it('is carried out once across a restart, whichever side of it that falls on', async () => {
    const before = await inActionPhase();
    const [objective, taken, kept] = [{ type: 'add-objective', at: [5, 5] } as const, tapOn(before), tapOn(before)];
    await before.do(objective, taken);
    const table = await before.restarted();
    await table.do(objective, { ...taken, late: true });
    await table.do(FIRE, kept);
    expect([table.state.objectives.length, lastLine(table)]).toEqual([1, expect.stringMatching('fires')]);
  });

  it('on a phone cannot undo or redo what only the host may do', async () => {
    const table = await TestTable.skirmish();
    const file = JSON.stringify(await table.exported());
    const rule = table.state.settings.find(({ kind }) => kind === 'switch');
    for (const act of [
      () => table.upload('open-game', 'last-week.json', file),
      () => table.do({ type: 'new-game', ruleset: 'm42', keepTable: true }),
      () => table.do({ type: 'set-rule', key: rule.key, value: !rule.value }),
    ]) {
      await act();
      for (const type of ['undo', 'redo'] as const) {
        expect(await refusal(table.do({ type }, tapOn(table))), `${type} ${act}`).toBe('host-only');
        await table.do({ type }, { ...tapOn(table), byHost: true });
      }
    }
    await table.nextPhase();
    await table.do({ type: 'undo' }, tapOn(table));
    expect(table.state.phase).toBe(0);
  });
});

describe('a TacCom check that is pending', () => {
  async function marking() {
    const table = await inActionPhase();
    await table.do(move('mark', 'unit-1', { target: 'unit-2' }));
    return table;
  }

  it.each([
    ['the next phase', next],
    ['another action', () => move('new-action')],
  ])('is warned of before %s, and logged if the player goes on', async (_, command) => {
    const table = await marking();
    const [asked] = questions(table);
    await expect(table.do(command(table), tapOn(table))).rejects.toMatchObject({ code: UNSETTLED, message: asked });
    expect(questions(table)).toEqual([asked]);
    await table.do(command(table), { ...tapOn(table), anyway: true });
    expect(lastLine(table)).toContain(`Left unanswered: “${asked}”`);
  });

  it('holds up no script, no answer to it, and nothing that leaves it open', async () => {
    const table = await marking();
    await table.do(move('exposed', 'unit-2', { value: 'on' }), tapOn(table));
    await table.do(move('mark-check', 'unit-1', { value: 'failed' }), tapOn(table));
    expect(lastLine(table)).not.toContain('unanswered');
    await table.do({ type: 'undo' });
    await table.nextPhase();
    expect(lastLine(table)).toContain('unanswered');
  });
});

describe('in the woods', () => {
  /** Blue stands at the edge of a wood, and red outside it. */
  async function woods() {
    const table = await TestTable.skirmish();
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: true });
    await table.do({ type: 'add-terrain', ...box('woods', 4, [29.2, 5], [45, 40]) });
    return table;
  }
  const march = (table: TestTable) => table.put({ b1: [30, 25.7], b2: [30, 27.7], b3: [32, 26.7] });

  it('a fear-of-charge test is warned of before the next turn, and leaves the verdict once taken', async () => {
    const table = await woods();
    await table.do({ type: 'select', unit: 'unit-2' });
    await table.do(move('charge', 'unit-2', { target: 'unit-1' }));
    for (let phase = 0; phase < 2; phase++) await table.do(next(table), tapOn(table));
    expect(await refusal(table.do(next(table), tapOn(table)))).toBe(UNSETTLED);
    expect(table.target.notes.join()).toContain('yet to test for fear');
    await table.press(table.state.questions[0].buttons, 'Passed');
    expect(table.target.notes.join()).not.toContain('fear');
  });

  it('a unit that moves on hold is asked for its order, in a later phase and after a restart too', async () => {
    const before = await woods();
    await before.byHand();
    before.put({ b1: [30, 19.3], r1: [14, 20] });
    expect(questions(before)).toEqual([]);
    march(before);
    await before.do(next(before), tapOn(before));
    const table = await before.restarted();
    await table.do({ type: 'select', unit: 'unit-1' });
    expect(questions(table)).toEqual([expect.stringMatching(/moved 5\.7″.*What is its order/)]);
    await table.press(table.state.questions[0].buttons, 'Move');
    expect([questions(table), table.target.headline]).toEqual([[], 'Normal target']);
    for (let phase = 0; phase < 2; phase++) await table.do(next(table), tapOn(table));
    expect([table.state.turn, questions(table)]).toEqual([2, []]);
  });

  it('the players may say that it holds all the same', async () => {
    const table = await woods();
    await table.byHand();
    march(table);
    await table.press(table.state.questions[0].buttons, 'It holds');
    expect([questions(table), lastLine(table)]).toEqual([[], expect.stringMatching(/seen to move\.$/)]);
  });
});
