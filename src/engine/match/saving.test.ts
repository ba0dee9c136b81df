import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { refusal, TestTable } from '../../../test/support/play-table';
import { factsFrom } from '../../rules/lists/known';
import { readGameFile } from '../../storage/games/game-file';

// A test cannot fill the disk, and root may write anywhere, so those two faults are put in at the write itself.
vi.mock('atomically', { spy: true });
afterEach(() => void vi.mocked(writeFile).mockReset());
const failWith = (code: string) => vi.mocked(writeFile).mockRejectedValue(Object.assign(new Error(code), { code }));

const gamePath = ({ folder }: TestTable) => join(folder, 'game.json');

async function reopened(table: TestTable) {
  await table.close();
  return TestTable.open(table.folder);
}

describe('the saved game', () => {
  it('resumes with its units, corrections, log and the places that models moved to', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'lift-model', model: 'b1', elevation: 3 });
    table.put({ r2: [14, 22] });
    const resumed = await reopened(table);
    expect(resumed.match.tracksToFind).toEqual(table.match.tracksToFind);
    resumed.put(Object.fromEntries(table.onTable));
    expect(await resumed.exported()).toEqual(await table.exported());
  });

  it('is not written for jitter or a selection', async () => {
    const table = await TestTable.skirmish();
    await table.close();
    vi.mocked(writeFile).mockClear();
    table.put({ r1: [10.05, 20.05] });
    await table.do({ type: 'select', unit: 'unit-2' });
    await table.close();
    expect(writeFile).not.toHaveBeenCalled();
  });

  it('falls back on the save before a damaged one, which is kept', async () => {
    const table = await TestTable.skirmish();
    await table.nextPhase();
    await table.close();
    const damaged = readFileSync(gamePath(table), 'utf8').slice(0, 300);
    writeFileSync(gamePath(table), damaged);
    const resumed = await reopened(table);
    expect([resumed.state.units.length, resumed.state.phase]).toEqual([2, 0]);
    expect(resumed.notices.get('game-load')).toMatch(/game\.json: not valid JSON.*save before it was opened/);
    await resumed.nextPhase();
    await resumed.close();
    const kept = readdirSync(table.folder).find((name) => name.includes('damaged'))!;
    expect(readFileSync(join(table.folder, kept), 'utf8')).toBe(damaged);
  });

  it('says so when it falls back because the save is missing, and only once', async () => {
    const table = await TestTable.skirmish();
    await table.nextPhase();
    await table.close();
    rmSync(gamePath(table));
    const resumed = await TestTable.open(table.folder);
    expect(resumed.notices.get('game-load')).toMatch(/game\.json is missing\. The save before it was opened/);
    const later = await reopened(resumed);
    expect([later.notices.get('game-load'), later.state.units.length]).toEqual([undefined, 2]);
  });

  it('is copied before a new game replaces it, and opens on a camera that numbers its tracks otherwise', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    const [copy] = readdirSync(join(table.folder, 'games'));
    const later = await TestTable.open();
    later.put({ b1: [10.2, 20], x: [10, 22.3], r1: [30, 20], y: [30, 22] });
    await later.upload('open-game', copy, readFileSync(join(table.folder, 'games', copy)));
    expect(later.state.units).toMatchObject([{ models: ['r1', 'r2'], leader: 'r1' }, { leader: 'b1' }]);
    expect(later.match.hints.value.units).toMatchObject([{ modelIds: ['b1', 'x'] }, { leader: 'r1' }]);
    expect(later.state.questions.map(({ text }) => text)).toEqual(['Blue 1: 1 model is gone from the table.']);
  });

  it('is left alone by a file that is no game', async () => {
    const table = await TestTable.skirmish();
    await expect(table.upload('open-game', 'notes.json', '{"format": 1,')).rejects.toThrow(
      /^notes\.json: not valid JSON/,
    );
    expect(table.state.units).toHaveLength(2);
  });
});

describe('a disk at fault', () => {
  it.each([
    ['ENOSPC', 'the disk is full'],
    ['EROFS', 'the folder is read-only'],
    ['EACCES', 'permission denied'],
  ])('is reported for %s while the game goes on, and catches up afterwards', async (code, cause) => {
    const table = await TestTable.skirmish();
    await table.close();
    failWith(code);
    await table.nextPhase();
    await table.press(table.target.buttons, 'Fire 2');
    await table.upload('import-army', 'Few.csv', 'Unit,Models\nOne,1');
    await table.close();
    expect(table.notices.get('game-save')).toContain(`game.json: ${cause}`);
    expect(table.notices.get('army-save')).toContain(`armies.json: ${cause}`);
    expect([(await table.exported()).log.length, (await readGameFile(gamePath(table))).log.length]).toEqual([4, 2]);

    vi.mocked(writeFile).mockReset();
    const resumed = await reopened(table);
    expect([...table.notices.values()].filter(Boolean)).toEqual([]);
    expect([resumed.state.logLength, resumed.armies.armies[0].name]).toEqual([4, 'Few']);
  });

  it('costs neither the game that was replaced nor the statistics that were learned meanwhile', async () => {
    const table = await TestTable.skirmish();
    await table.close();
    failWith('ENOSPC');
    await table.do({ type: 'new-game', ruleset: 'woods', keepTable: false });
    table.library.armies.learn(
      factsFrom([{ game: 'w40k', name: 'Squad', size: 1, rules: [], weapons: [{ name: 'Bolter', range: 24 }] }]),
    );
    expect((await table.library.close()).map(({ what }) => what)).toEqual([
      'the remembered statistics',
      'the earlier games',
    ]);
    vi.mocked(writeFile).mockReset();
    const resumed = await reopened(table);
    expect([...table.notices.values()].filter(Boolean)).toEqual([]);
    expect(resumed.library.armies.known.facts().weapons).toMatchObject([{ name: 'Bolter', range: 24 }]);
    expect((await resumed.do({ type: 'list-kept', from: 0 })).games).toMatchObject([{ summary: { ruleset: 'm42' } }]);
  });

  it('is reported when the folder cannot be made', async () => {
    const blocker = join(scratchFolder(), 'file');
    writeFileSync(blocker, '');
    const table = await TestTable.skirmish(join(blocker, 'data'));
    await table.close();
    expect([table.notices.get('game-save'), table.target.range]).toEqual([
      expect.stringContaining('not a folder'),
      '19',
    ]);
    rmSync(blocker);
    expect((await reopened(table)).state.units).toHaveLength(2);
  });

  it('does not hold up the game when it hangs', async () => {
    const table = await TestTable.skirmish();
    await table.close();
    vi.mocked(writeFile).mockReturnValue(new Promise(() => undefined) as never);
    for (let i = 0; i < 4; i++) await table.nextPhase();
    expect([table.state.turn, table.notices.get('game-save')]).toEqual([
      2,
      expect.stringContaining('the disk is slow'),
    ]);
  });
});

describe('the armies', () => {
  const names = (table: TestTable) => table.armies.armies.map(({ name }) => name);

  it('are kept, and an import replaces none', async () => {
    const table = await TestTable.open();
    for (const size of [5, 5, 6]) await table.upload('import-army', 'Few.csv', `Unit,Models,Points\nOne,${size},10`);
    expect(table.notices.get('army-import')).toContain('Points');
    expect(names(await reopened(table)).slice(0, 4)).toEqual(['Few', 'Few (2)', 'Blue Vanguard', 'Red Horde']);
  });

  it('bring a sample back when its edited copy is deleted', async () => {
    const table = await TestTable.open();
    const removal = { type: 'delete-army', army: 'Red Horde' } as const;
    const units = [{ name: 'Owl', size: 1, weapons: [], rules: [] }];
    await table.do({ type: 'save-army', army: { name: 'Red Horde', side: 'red', units }, replaces: 'Red Horde' });
    expect(table.armies.armies[0]).toMatchObject({ models: 1, sample: false });
    await table.do(removal);
    expect(table.armies.armies[1]).toMatchObject({ name: 'Red Horde', models: 19 });
    expect(await refusal(table.do(removal))).toBe('sample');
  });
});
