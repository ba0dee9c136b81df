import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';
import { boardAt, momentAt } from '../../game/history/journal';
import { GAP_TEXT } from '../../game/history/salvage';
import { journalOf } from '../../game/history/saved-game';
import { m42 } from '../../rules/rulesets/m42';
import { verdictsFor } from '../../rules/referee/turns';

async function played() {
  const table = await TestTable.skirmish();
  await table.byHand();
  await table.nextPhase();
  table.put({ r1: [14, 20] });
  table.put({ r1: [14.05, 20] });
  await table.press(table.target.buttons, 'Fire 2');
  table.put({ b1: [40, 20], b2: [40, 22], b3: [42, 21] });
  return table;
}

it('rebuilds each step, with the verdict as it stood', async () => {
  const journal = journalOf(await (await played()).exported());
  const shot = journal.entries.findIndex(({ action }) => action?.type === 'move');
  const distanceAt = (steps: number) => {
    const { game } = boardAt(momentAt(journal, steps));
    return verdictsFor(m42, game, game.units[0])[0].gap.distance;
  };
  expect(journal.entries[shot]).toMatchObject({
    revision: momentAt(journal, shot).revision,
    action: { move: { name: 'fire' } },
  });
  expect([shot - 2, shot, journal.entries.length].map(distanceAt)).toEqual(
    [19, 14.95, 24.95].map((d) => expect.closeTo(d)),
  );
});

it('holds no place in a state that undo can reach', async () => {
  const { game, past } = momentAt(journalOf(await (await played()).exported()));
  expect([past.length, JSON.stringify([game, past])]).toEqual([5, expect.not.stringContaining('center')]);
});

it('undoes and redoes across restarts, a new game too', async () => {
  let table = await played();
  const before = await table.snapshot();
  await table.do({ type: 'undo' });
  const { revision } = table.state;
  table = await table.restarted();
  expect([table.state.revision, table.state.undo]).toEqual([revision, 'The Action phase begins.']);
  await table.do({ type: 'redo' });
  await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
  table = await table.restarted();
  await table.do({ type: 'undo' });
  expect(await table.snapshot()).toEqual(before);
});

it('comes along with a game that is opened from a file', async () => {
  const saved = await (await played()).exported();
  const later = await TestTable.open();
  await later.upload('open-game', 'copy.json', JSON.stringify(saved));
  expect(journalOf(await later.exported()).entries.slice(0, saved.journal.entries.length)).toEqual(
    saved.journal.entries,
  );
});

it.each([
  ['was edited', (text) => JSON.stringify({ ...JSON.parse(text), turn: 4 }), 4, 'fire'],
  [
    'has a misspelt kind of step',
    (text) => text.replace(/"kind":"action"(?!.*"kind":"action")/, '"kind":"actiom"'),
    1,
    'next-phase',
  ],
  ['has a misspelt field in a step', (text) => text.replace('"path":["phase"]', '"path":["phaze"]'), 1, 'set-rule'],
  ['has lost the start of its journal', (text) => text.replace('"start":', '"stard":'), 1, undefined],
])(
  'gives way to the game in a file that %s, says so, and keeps the steps that hold',
  async (_name, change, turn, last) => {
    const table = await played();
    await table.close();
    const path = join(table.folder, 'game.json');
    const changed = change(readFileSync(path, 'utf8'));
    writeFileSync(path, changed);
    const resumed = await table.restarted();
    const { state, notices } = resumed;
    expect([state.turn, state.units.length, state.undo]).toEqual([turn, 2, last && GAP_TEXT]);
    const { action } =
      (await resumed.exported()).journal.entries.findLast(({ text }) => text && text !== GAP_TEXT) ?? {};
    expect(action?.move?.name ?? action?.type).toBe(last);
    expect(notices.get('game-history')).toMatch(/history is damaged.*is kept as .*game\.json\.damaged-/);
    const kept = readdirSync(table.folder).find((name) => name.includes('damaged'))!;
    expect(readFileSync(join(table.folder, kept), 'utf8')).toBe(changed);
    await resumed.nextPhase();
    expect((await resumed.restarted()).notices.get('game-history')).toBeUndefined();
  },
);

it('keeps the first line of a long log', async () => {
  const saved = await (await played()).exported();
  const log = Array.from({ length: 6000 }, (_, i) => ({ turn: 1, phase: 'Action', text: `Line ${i}` }));
  const later = await TestTable.open();
  await later.upload('open-game', 'long.json', JSON.stringify({ ...saved, log, journal: undefined }));
  const kept = (await (await later.restarted()).exported()).log;
  expect([kept.length, kept[0].text]).toEqual([6001, 'Line 0']);
});

it('is opened, resumed and kept when it is larger than any other file may be', async () => {
  const saved = await (await played()).exported();
  const entries = [{ kind: 'table', at: 1, revision: 0, text: 'a'.repeat(21 * 2 ** 20) }, ...saved.journal.entries];
  let table = await TestTable.open();
  await table.upload('open-game', 'large.json', JSON.stringify({ ...saved, journal: { ...saved.journal, entries } }));
  table = await table.restarted();
  await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
  table = await table.restarted();
  await table.do({ type: 'undo' });
  expect(table.match.history.journal.value.entries[0].text.length).toBe(21 * 2 ** 20);
});
