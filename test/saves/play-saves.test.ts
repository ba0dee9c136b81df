// These files were saved by the app. Every later version must open them whole, so they are never edited.
import { copyFileSync, cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readJson, scratchFolder } from '../support/app';
import { TestTable } from '../support/play-table';

const sample = (name: string) => join(import.meta.dirname, `${name}-format-1.json`);

it.each([
  {
    ruleset: 'm42',
    markers: [['Fired'], [], ['At The Double', 'Marked'], []],
    targets: [
      { distance: '17.25', reason: expect.stringContaining('Concealed in the woods') },
      { reason: expect.stringContaining('ruling') },
    ],
  },
  {
    ruleset: 'woods',
    markers: [['First fire'], [], [], ['Hidden']],
    targets: [{ distance: '17.25', headline: 'Area target' }, { headline: 'Normal target' }],
  },
])('resumes a format 1 game of $ruleset with nothing lost', async ({ ruleset, markers, targets }) => {
  const [path, folder] = [sample(`game-${ruleset}`), scratchFolder()];
  copyFileSync(path, join(folder, 'game.json'));
  const table = await TestTable.open(folder);
  table.put(Object.fromEntries(table.match.tracksToFind.map((model) => [model.id, model])));
  const { format, units, terrain, fixes, added, lastSeen, ...unchanged } = readJson(path);
  expect(await table.exported()).toMatchObject({
    ...unchanged,
    terrain: terrain.map(({ outline, ...piece }) => ({ ...piece, footprint: [outline] })),
    units: units.map(({ leadership, nerve, awareness, weaponRange, models, state: { spent, ...state }, ...unit }) => ({
      ...unit,
      state,
      stats: { leadership, nerve, awareness },
      models: models.map(({ id, footprint, elevation, weapon }) => ({
        ...{ id, footprint, elevation },
        ...(weapon && { weapons: [{ name: weapon }] }),
        ...(spent?.includes(id) && { state: { spent: true } }),
      })),
    })),
    lastSeen,
  });
  expect(table.state.fixed).toEqual(fixes.map(({ model }) => model));
  expect(table.model(added[0].id)).toMatchObject(added[0]);
  await table.do({ type: 'select', unit: 'unit-1' });
  expect(table.state.units.map((unit) => unit.markers)).toEqual(markers);
  expect(table.state.selection!.targets).toMatchObject(targets);
});

it('opens format 1 armies with nothing lost', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'armies'));
  copyFileSync(sample('armies'), join(folder, 'armies', 'armies.json'));
  const table = await TestTable.open(folder);
  const opened = [];
  for (const army of ['Éclaireurs', 'Wardens']) {
    await table.do({ type: 'open-army', army });
    opened.push(table.armies.openArmy);
  }
  const flat = opened.map((army) => ({
    ...army,
    units: army.units.map(({ stats, ...unit }) => ({ ...unit, ...stats })),
  }));
  expect(flat).toEqual(readJson(sample('armies')).armies);
});

it('opens a data folder of format 2 whole: its game with all its steps, an earlier game, armies and a layout', async () => {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, 'folder-format-2'), folder, { recursive: true });
  const [saved, table] = [readJson(join(folder, 'game.json')), await TestTable.open(folder)];
  expect(await table.exported()).toMatchObject(saved);
  expect([...table.notices.values()].filter(Boolean)).toEqual([]);
  expect([table.armies.armies[0].name, table.layouts[0].name]).toEqual(['Few', 'Ford']);
  expect(table.library.armies.known.facts().weapons).toMatchObject([{ name: 'Sling', range: 9 }]);

  const scores = () => table.state.scoreboard.sides.map(({ score }) => score);
  expect([scores(), table.state.redo]).toEqual([[10, 0], 'Blue 1 loses 1 model.']);
  for (let step = 0; step < 2; step++) await table.do({ type: 'undo' });
  expect(scores()).toEqual([5, 0]);
  while (table.state.ruleset.id === 'w40k') await table.do({ type: 'undo' });
  expect([table.state.ruleset.id, table.state.units.length]).toEqual(['m42', 2]);
});
