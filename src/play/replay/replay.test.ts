import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { longBattle } from '../../../test/support/long-battle';
import { duel } from '../../../test/support/play-duel';
import { position, unitAt } from '../../../test/support/play-positions';
import { TestTable } from '../../../test/support/play-table';
import { momentAt } from '../../game/history/journal';
import { journalOf } from '../../game/history/saved-game';
import { CENTIMETRES, HIDE_RANGES } from '../../game/table-rules';
import { m42 } from '../../rules/rulesets/m42';
import { RULESETS } from '../../rules/rulesets';
import { battlePage } from './battle-page';
import { frameOf } from './frame';
import { Timeline, timelineOf } from './timeline';

afterEach(() => void vi.useRealTimers());

const journalIn = async (table: TestTable) => journalOf(await table.exported());
const framesOf = async (table: TestTable, ruleset = m42) =>
  timelineOf(await journalIn(table)).steps.map((step) => frameOf(step, ruleset));
const count = (text: string, part: string) => text.split(part).length - 1;

/** Red advances and fires, and blue loses a model and falls back. */
async function played() {
  const table = await TestTable.skirmish();
  await table.byHand();
  await table.nextPhase();
  table.put({ r1: { state: 'missing' } });
  table.put({ r1: [14, 20] });
  table.put({ r2: [15, 22] });
  await table.press(table.target.buttons, 'Fire 2');
  table.put({ b3: { state: 'missing' } });
  await table.do({ type: 'casualties', models: ['b3'] });
  table.put({ b1: [45, 20], b2: [45, 22] });
  return table;
}

describe('a replay', () => {
  it('has a step for each action and for each unit’s move', async () => {
    const table = await played();
    table.put({ r1: [14, 23] });
    await table.do({ type: 'undo' });
    expect((await framesOf(table)).slice(4).map(({ text }) => text)).toEqual([
      'The Action phase begins.',
      'Red 1 moved up to 5.0″.',
      expect.stringMatching(/^Red 1 fires.* Blue 1/),
      'Blue 1 loses 1 model.',
      'Blue 1 moved up to 15.0″.',
      '1 model of Red 1 moved 3.0″.',
      'Undone: Blue 1 loses 1 model.',
    ]);
  });

  it('counts a second move after a pause as another step, but not a nudge', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const table = await TestTable.skirmish();
    await table.byHand();
    for (const [seconds, x] of [
      [0, 14],
      [2, 15],
      [60, 22],
    ]) {
      vi.advanceTimersByTime(1000 * seconds);
      table.put({ r1: [x, 20] });
    }
    expect((await framesOf(table)).slice(4).map(({ text }) => text.slice(-5))).toEqual(['5.0″.', '7.0″.']);
  });

  it('gives a move in centimetres where the players measure so', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-rule', key: CENTIMETRES.key, value: true });
    table.put({ r1: [15, 20] });
    expect((await framesOf(table)).at(-1)!.text).toMatch(/moved 12\.7\scm/);
  });

  it('draws a trail from where each model stood', async () => {
    const move = (await framesOf(await played())).find(({ text }) => text.startsWith('Red 1 moved'))!;
    const shafts = move.shapes.filter((shape) => shape.points?.length === 2 && shape.points[0][0] === 10);
    expect(shafts.map(({ points }) => points.flat())).toEqual([
      [10, 20, 13.5, 20],
      [10, 22, 14.5, 22],
    ]);
  });

  it('shows a shot’s verdict as it stood, and any unit’s at any step', async () => {
    const table = await played();
    const { steps } = timelineOf(await journalIn(table));
    const shot = frameOf(
      steps.find(({ entry }) => entry?.action?.type === 'move')!,
      m42,
    );
    expect(shot.selection).toMatchObject({ unit: 'unit-1', focus: 'unit-2', spent: [] });
    expect(shot.selection!.targets).toMatchObject([{ distance: '14.0', outcome: 'target', reason: shot.grounds }]);
    const rangeAt = (index: number) => frameOf(steps.at(index)!, m42, 'unit-2').selection!.targets[0].distance;
    expect([2, -1].map(rangeAt)).toEqual(['19.0', '29.0']);
  });

  it('gives away no range that a house rule hides', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-rule', key: HIDE_RANGES.key, value: true });
    await table.do({ type: 'declare', unit: 'unit-1', target: 'unit-2' });
    const frames = timelineOf(await journalIn(table)).steps.map((step) => frameOf(step, m42, 'unit-1'));
    expect(frames.slice(-2).map(({ selection }) => selection!.targets.length)).toEqual([0, 1]);
    expect(frames.at(-2)!.shapes.filter(({ text }) => /24|19/.test(text))).toEqual([]);
  });

  it('gives none away at a step from before that rule, while it is on', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-rule', key: HIDE_RANGES.key, value: true });
    const before = timelineOf(await journalIn(table)).steps.at(-2)!;
    const [open, hidden] = [false, true].map((hides) => frameOf(before, m42, 'unit-1', hides));
    expect([open, hidden].map(({ selection }) => selection!.targets.length)).toEqual([1, 0]);
    expect(hidden.shapes.filter(({ text }) => /24|19/.test(text))).toEqual([]);
  });

  it('keeps the verdict that was given when the rules have changed since', async () => {
    const revised = { ...m42, verdict: (...units) => ({ ...m42.verdict(...units), reason: 'Revised.' }) };
    const shot = (await framesOf(await played(), revised)).find(({ grounds }) => grounds)!;
    expect([shot.grounds, shot.selection!.targets[0].reason]).toEqual([
      expect.stringContaining('in range'),
      'Revised.',
    ]);
  });

  it('is the same however the journal arrives, and each step is the journal’s own moment', async () => {
    const journal = await journalIn(await longBattle(duel, { turns: 2, units: 4, size: 3 }));
    const { steps } = timelineOf(journal);
    fc.assert(
      fc.property(fc.nat(journal.entries.length), fc.nat(steps.length - 1), (cut, index) => {
        const pieced = new Timeline(journal.start).add(journal.entries.slice(0, cut)).add(journal.entries.slice(cut));
        expect(pieced.steps.map(({ entries }) => entries)).toEqual(steps.map(({ entries }) => entries));
        const { game, places } = momentAt(journal, steps[index].entries);
        expect(pieced.steps[index].after).toEqual({ game, places });
      }),
      { numRuns: 15 },
    );
  });

  it.each([...RULESETS, duel])('shows every step of a game of $name, and makes its page', async (ruleset) => {
    const table = await longBattle(ruleset, { turns: 2, units: 2, size: 3 });
    const frames = await framesOf(table, ruleset);
    expect(frames.filter(({ text }) => / moved /.test(text))).toHaveLength(4);
    expect(frames.at(-1)!.heading).toContain(`${ruleset.flow.round} 2`);
    const page = battlePage(await journalIn(table), ruleset);
    expect([count(page, '<svg'), count(page, 'Red Warriors moved up to'), count(page, 'NaN')]).toEqual([3, 2, 0]);
  });
});

describe('the page of a battle', () => {
  it('maps each turn with its moves and casualties, and leaves out what was undone', async () => {
    const table = await played();
    for (let i = 0; i < 3; i++) await table.nextPhase();
    await table.do({ type: 'casualties', models: ['r2'] });
    await table.do({ type: 'undo' });
    const [, first, second] = battlePage(await journalIn(table), m42).split('<section');
    expect(first).toContain('Red 1 moved up to 5.0″. Blue 1 moved up to 15.0″. Crosses mark the 1 model that fell.');
    expect(first).toMatch(/<li>Red 1 fires[^<]*<small>[^<]*in range/);
    expect([count(second, '<svg'), count(second, 'moved'), count(second, 'loses'), count(second, 'fell')]).toEqual([
      1, 0, 0, 0,
    ]);
  });

  it('keeps every name as text, and fetches nothing', async () => {
    const name = `"'><img src=x>&amp;`;
    const table = await TestTable.skirmish();
    await table.do({
      type: 'edit-unit',
      unit: 'unit-1',
      side: name,
      profile: { ...table.state.units[0].profile, name },
    });
    await table.nextPhase();
    table.put({ r1: [14, 20] });
    const page = battlePage(await journalIn(table), m42);
    expect(page).not.toMatch(/<img|<script|https?:|&amp;/);
    // The title, the heading, the side, the unit, its label on two maps, the caption and the log.
    expect(count(page, '&#34;&#39;&#62;&#60;img src=x&#62;&#38;amp;')).toBe(8);
  });

  it('has the whole log of a game with no journal, and a map of its last turn', () => {
    const log = [1, 2].map((turn) => ({ turn, phase: 'Action', text: `Shot ${turn}.` }));
    const game = position('m42', [unitAt('a', 'red', [[5, 5]])], [], { turn: 2, log });
    const [, first, second] = battlePage(journalOf(game), m42).split('<section');
    expect(first).toMatch(/does not say where the models stood[^]*Shot 1/);
    expect(second).toMatch(/<svg[^]*Shot 2/);
  });
});
