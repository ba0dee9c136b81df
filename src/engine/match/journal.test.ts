import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';
import { boardAt, momentAt, shortened } from '../../game/history/journal';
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
  expect(momentAt(shortened(journal, shot)).game).toEqual(momentAt(journal).game);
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
  ['was edited', (saved) => ({ ...saved, turn: 4 }), 4],
  [
    'has a damaged journal',
    (saved) => ({ ...saved, journal: { ...saved.journal, entries: saved.journal.entries.slice(3) } }),
    1,
  ],
])('gives way to the game in a file that %s', async (_name, change, turn) => {
  const table = await played();
  await table.close();
  const path = join(table.folder, 'game.json');
  writeFileSync(path, JSON.stringify(change(JSON.parse(readFileSync(path, 'utf8')))));
  const { state } = await table.restarted();
  expect([state.turn, state.units.length, state.undo]).toEqual([turn, 2, undefined]);
});
