import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readJson, scratchFolder } from '../../../test/support/app';
import { refusal, TestTable } from '../../../test/support/play-table';
import { momentAt } from '../../game/history/journal';
import { GAP_TEXT } from '../../game/history/salvage';
import { journalOf } from '../../game/history/saved-game';
import { LiveGame } from '../../play/history/live-game';
import { battlePage } from '../../play/replay/battle-page';
import { resultText } from '../../play/replay/result';
import { GameKeeper } from './game-keeper';

const textsOf = async (table: TestTable) => (await table.exported()).journal.entries.flatMap(({ text }) => text ?? []);

describe('the kept games', () => {
  it('are listed newest first, replayed without a change to the game, and opened', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'casualties', models: ['b3'] });
    const { journal } = await table.exported();
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    const old = join(table.folder, 'games', 'old.json');
    writeFileSync(old, '{"format": 1,');
    utimesSync(old, 1000, 1000);

    const later = await table.restarted();
    const { games, total } = await later.do({ type: 'list-kept', from: 0 });
    const sides = [
      { name: 'red', models: 2, losses: 0 },
      { name: 'blue', models: 2, losses: 1 },
    ];
    expect([total, games[0].summary, games[1]]).toEqual([
      2,
      { ruleset: 'm42', turn: 1, round: 'Turn', sides },
      { name: 'old.json', at: 1e6 },
    ]);
    expect(await later.do({ type: 'read-kept', name: games[0].name })).toEqual(journal);
    await expect(later.do({ type: 'open-kept', name: 'old.json' })).rejects.toThrow(/^old\.json: not valid JSON/);
    expect(await refusal(later.do({ type: 'open-kept', name: '../game.json' }))).toBe('not-found');
    expect(later.state.ruleset.id).toBe('woods');
    await later.do({ type: 'open-kept', name: games[0].name });
    expect(later.state.units.map(({ models }) => models.length)).toEqual([2, 2]);
  });

  const kept = async (table: TestTable) => (await table.do({ type: 'list-kept', from: 0 })).games;

  it('are named by their armies and score, on the battle page too', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'new-game', ruleset: 'w40k', keepTable: true });
    await table.do({ type: 'muster', army: 'Rust Covenant', side: 'red' });
    await table.do({ type: 'new-game', ruleset: 'w40k', keepTable: true });
    await table.press(table.state.scoreboard.sides[0].controls, '+5');
    const page = battlePage((await table.exported()).journal, table.match.ruleset.value);
    expect(page).toMatch(/<h1>Rust Covenant v Blue<.*Final score: Red 5, Blue 0 \(VP\)/s);
    await table.do({ type: 'new-game', ruleset: 'm42', keepTable: false });
    expect((await kept(table)).map(({ summary }) => resultText(summary.sides))).toContain('Rust Covenant 5 – 0 Blue');
  });

  it('stay three when three are opened in turn, and keep their names and what is played on', async () => {
    let table = await TestTable.skirmish();
    for (const ruleset of ['woods', 'opr']) await table.do({ type: 'new-game', ruleset, keepTable: true });
    await table.do({ type: 'new-game', ruleset: 'm42', keepTable: false });
    const games = await kept(table);
    const { name } = games.find(({ summary }) => summary.ruleset === 'm42');
    await table.do({ type: 'rename-kept', name, title: ' Club night ' });
    for (const game of [...games, ...games, { name }, { name }]) {
      table.wait(60);
      await table.do({ type: 'open-kept', name: game.name });
    }
    const datesOf = (all) => Object.fromEntries(all.map((game) => [game.name, expect.closeTo(game.at, -1)]));
    expect(Object.fromEntries((await kept(table)).map((game) => [game.name, game.at]))).toEqual(datesOf(games));

    await table.nextPhase();
    table = await table.restarted();
    await table.do({ type: 'new-game', ruleset: 'm42', keepTable: false });
    expect(await kept(table)).toMatchObject([{ name, title: 'Club night' }, {}, {}]);
    expect(momentAt(await (await table.restarted()).do({ type: 'read-kept', name })).game.phase).toBe(1);
  });

  it('never lose a game to an older copy of it that is played another way', async () => {
    const table = await TestTable.skirmish();
    const older = JSON.stringify(await table.exported());
    await table.nextPhase();
    await table.upload('open-game', 'older.json', older);
    table.wait(60);
    await table.do({ type: 'casualties', models: ['b3'] });
    await table.do({ type: 'new-game', ruleset: 'm42', keepTable: false });
    expect((await kept(table)).map(({ summary }) => summary.sides[1].losses).sort()).toEqual([0, 1]);
  });

  it('are deleted with their names, and no other file is', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    const [{ name }] = await kept(table);
    await table.do({ type: 'rename-kept', name, title: '../Final' });
    expect(readJson(join(table.folder, 'games', `${name}.title`))).toEqual({ format: 1, title: '../Final' });
    for (const command of [{ type: 'delete-kept' }, { type: 'rename-kept', title: 'x' }])
      expect(await refusal(table.do({ ...command, name: '../game.json' }))).toBe('not-found');
    await table.do({ type: 'delete-kept', name });
    expect(readdirSync(join(table.folder, 'games'))).toEqual([]);
  });

  it('give a game its steps and its undo back when New game is undone, and the new one its redo', async () => {
    let table = await TestTable.skirmish();
    const before = await textsOf(table);
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: true });
    await table.nextPhase();
    const { log } = await table.snapshot();
    table = await table.restarted();
    for (let i = 0; i < 2; i++) await table.do({ type: 'undo' });
    expect([await textsOf(table), table.state.undo]).toEqual([[...before, log[0].text], before.at(-1)]);
    await table.do({ type: 'undo' });
    table = await table.restarted();
    for (let i = 0; i < 3; i++) await table.do({ type: 'redo' });
    expect([(await table.snapshot()).log, await textsOf(table)]).toEqual([log, expect.not.arrayContaining(before)]);
  });

  it('are not needed for undo to bring the game itself back', async () => {
    let table = await TestTable.skirmish();
    const before = await table.snapshot();
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    rmSync(join(table.folder, 'games'), { recursive: true });
    table = await table.restarted();
    await table.do({ type: 'undo' });
    expect(await table.snapshot()).toEqual(before);
  });
});

it.each([
  ['Few.csv', 'Unit;Models\r\nOne;5', /^Few\.csv: this is an army list, not a saved game/],
  ['Few.json', '{"format": 1, "name": "Few", "units": [{"name": "One", "size": 5}]}', /is an army list/],
  ['armies.json', readFileSync('test/saves/armies-format-1.json', 'utf8'), /is an army list/],
  ['game.json', '{"format": 1, "table": {}, "units": [{"name": "One", "models": 5}]}', /^game\.json: ruleset/],
])('tells what %s is when it is given to Open game', async (name, content, message) => {
  await expect((await TestTable.open()).upload('open-game', name, content)).rejects.toThrow(message);
});

it('begins a game with the rules last used, and leaves one that has begun alone', async () => {
  const rulesetIn = async (folder: string) =>
    (await GameKeeper.open(folder, () => undefined, undefined, undefined, 'opr')).match.ruleset.value.id;
  const [measured, played] = [await TestTable.open(), await TestTable.skirmish()];
  measured.see({ size: { width: 44, depth: 30 } });
  await Promise.all([measured.close(), played.close()]);
  expect(await Promise.all([scratchFolder(), measured.folder, played.folder].map(rulesetIn))).toEqual([
    'opr',
    'opr',
    'm42',
  ]);
});

it('sends a screen only the entries that it lacks, or all of another game', async () => {
  const table = await TestTable.skirmish();
  const after = table.state.journalEnd;
  await table.nextPhase();
  expect(await table.do({ type: 'read-journal', after })).toEqual({
    entries: [expect.objectContaining({ text: 'The Action phase begins.' })],
  });
  await table.do({ type: 'new-game', ruleset: 'm42', keepTable: true });
  expect(await table.do({ type: 'read-journal', after })).toEqual((await table.exported()).journal);
});

describe('a long journal', () => {
  /** Some 200,000 characters of moves. The copy of its folder is what a crash would leave. */
  async function crashed() {
    const table = await TestTable.skirmish();
    for (let i = 1; i <= 600; i++) {
      table.put({ r1: [10 + (i % 7), 20 - i / 77], r2: [10 + (i % 7), 22 + i / 77] });
      if (i % 60 === 0) await table.nextPhase();
    }
    const { journal } = await table.exported();
    const folder = scratchFolder();
    await table.keeper.caughtUp();
    await vi.waitFor(() => cpSync(table.folder, folder, { recursive: true }));
    return { table, journal, folder };
  }

  it('is not written again at each save, survives a crash, and is in one file once the app closes', async () => {
    const { table, journal, folder } = await crashed();
    expect(statSync(join(folder, 'game.json')).size).toBeLessThan(JSON.stringify(journal).length / 2);
    expect((await (await TestTable.open(folder)).exported()).journal).toEqual(journal);
    await table.close();
    expect(JSON.parse(readFileSync(join(table.folder, 'game.json'), 'utf8')).journal).toEqual(journal);
    // The save before still names the parts, until there are two more.
    const resumed = await TestTable.open(table.folder);
    expect(readdirSync(join(table.folder, 'journal'))).not.toEqual([]);
    for (let i = 0; i < 2; i++) await resumed.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    await resumed.close();
    const left = readFileSync(join(table.folder, 'game.json.previous'));
    await TestTable.open(table.folder);
    expect(left.includes('"parts":["')).toBe(false);
    expect(readdirSync(join(table.folder, 'journal'))).toEqual([]);
  });

  it('costs only the history when a part of it is lost, and says so', async () => {
    const { table, folder } = await crashed();
    rmSync(join(folder, 'journal'), { recursive: true });
    const resumed = await TestTable.open(folder);
    expect(resumed.notices.get('game-history')).toMatch(/earlier steps are lost.*no such file/);
    expect([resumed.state.turn, resumed.state.undo]).toEqual([table.state.turn, undefined]);
    expect(resumed.match.tracksToFind).toEqual(table.match.tracksToFind);
  });

  const partsIn = (folder: string) =>
    JSON.parse(readFileSync(join(folder, 'game.json'), 'utf8')).journal.parts.map((name) =>
      join(folder, 'journal', name),
    );
  const misspell = (path: string) => writeFileSync(path, readFileSync(path, 'utf8').replace('"table"', '"tablf"'));

  it('loses nothing to a changed letter in a part, and says so', async () => {
    const { journal, folder } = await crashed();
    misspell(partsIn(folder)[0]);
    const resumed = await TestTable.open(folder);
    expect(resumed.notices.get('game-history')).toMatch(/\.json: it has changed since it was written.*nothing is lost/);
    expect((await resumed.exported()).journal).toEqual(journal);
  });

  it('keeps the steps before a part whose copy is damaged too, and every part’s file', async () => {
    const { table, journal, folder } = await crashed();
    const parts = partsIn(folder);
    for (const ending of ['', '.copy']) misspell(parts[1] + ending);
    let resumed = await TestTable.open(folder);
    const { entries } = JSON.parse(readFileSync(parts[0], 'utf8'));
    expect(resumed.notices.get('game-history')).toContain(`have the first ${entries.length} steps`);
    expect((await resumed.exported()).journal.entries.slice(0, -1)).toEqual(journal.entries.slice(0, entries.length));
    expect([resumed.state.turn, resumed.state.undo]).toEqual([table.state.turn, GAP_TEXT]);
    expect(resumed.match.tracksToFind).toEqual(table.match.tracksToFind);
    for (let i = 0; i < 3; i++) {
      await resumed.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
      resumed = await resumed.restarted();
    }
    expect(parts.filter((path) => !existsSync(path))).toEqual([]);
  });

  it('keeps its beginning at the limit, where it refuses more steps but not a new game', async () => {
    const journal = journalOf(await (await TestTable.skirmish()).exported());
    const running = new LiveGame(journal, () => ({ at: Date.now() }), 2 ** 20);
    const { game } = running.moment.value;
    const take = (turn) =>
      running.take({ action: { type: 'next-phase' }, text: 'é'.repeat(200_000) }, { ...game, turn });
    [2, 3, 4].forEach(take);
    for (const more of [() => take(5), () => running.travel('undo')])
      expect(more).toThrow(/history has reached 1 MB\. Start a new game/);
    const { entries } = journalOf(JSON.parse(JSON.stringify(running.saved())));
    expect([entries.slice(0, journal.entries.length), running.moment.value.game.turn]).toEqual([journal.entries, 4]);
    running.replace({ kind: 'action' }, journal, game);
    take(2);
    expect(running.moment.value.game.turn).toBe(2);
  });
});
