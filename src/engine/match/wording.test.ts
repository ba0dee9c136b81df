import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';

/** Red is the Pair, with one Launcher; blue is the Trio. */
async function named() {
  const table = await TestTable.skirmish();
  const weapons = [
    { name: 'Rifle', range: 24 },
    { name: 'Launcher', range: 48, count: 1 },
  ];
  for (const [i, name] of ['Pair', 'Trio'].entries()) {
    const { id, side, profile } = table.state.units[i];
    await table.do({ type: 'edit-unit', unit: id, side, profile: { ...profile, name, weapons } });
  }
  await table.do({ type: 'arm', model: 'r2', weapon: 'Launcher' });
  return table;
}

it('takes a weapon out of the heading with its carrier', async () => {
  const table = await named();
  const carried = () => table.state.selection.weapons.map(({ name, count }) => [name, count]);
  expect(carried()).toEqual([
    ['Rifle', undefined],
    ['Launcher', 1],
  ]);
  await table.do({ type: 'casualties', models: ['r2'] });
  expect(carried()).toEqual([['Rifle', undefined]]);
});

it('offers a wiped-out unit no orders, and takes none', async () => {
  const table = await named();
  const { buttons } = table.state.selection;
  await table.do({ type: 'casualties', models: ['r1', 'r2'] });
  expect(table.state.selection).toMatchObject({ buttons: [], status: 'It is wiped out.' });
  await expect(table.press(buttons, 'At The Double')).rejects.toThrow('Pair is wiped out.');
});

it('refuses a tape reading that cannot lie on the table, and doubts one far from the camera’s', async () => {
  const table = await named();
  const tape = (inches: number) => table.do({ type: 'tape', unit: 'unit-1', target: 'unit-2', inches });
  await expect(tape(190)).rejects.toThrow('190 in is longer than the table, which is 86.5 in from corner to corner');
  await tape(19.2);
  expect(table.target.notes).toEqual([]);
  await tape(80);
  expect(table.target.notes).toEqual([expect.stringContaining('The camera has 19.0 in')]);
});

it.each([
  [{ type: 'keep-models', models: ['r2', 'b2'] }, ['Pair', 'Trio']],
  [{ type: 'choose-spot', model: 'b2', at: [35, 20] }, ['Trio']],
  [{ type: 'confirm-places', models: ['b3'] }, ['Trio']],
  [{ type: 'swap', models: ['r1', 'b1'] }, ['Pair', 'Trio']],
  [{ type: 'swap', models: ['r1', 'r2'] }, ['Pair']],
  [{ type: 'unassign', models: ['r1', 'b1'] }, ['Pair', 'Trio']],
  [{ type: 'assign', unit: 'unit-1', models: ['b1'] }, ['Pair', 'Trio']],
  [{ type: 'casualties', models: ['r1', 'b1'] }, ['Pair', 'Trio']],
  [{ type: 'move-model', model: 'b1', to: [31, 19] }, ['Trio']],
  [{ type: 'remove-model', model: 'b1' }, ['Trio']],
])('names the units in the log line of %j', async (command, names) => {
  const table = await named();
  table.put({ r2: { state: 'missing' }, b2: { state: 'missing' }, b3: { doubtful: true } });
  await table.do(command);
  for (const name of names) expect(table.state.log.at(-1).text).toContain(name);
});
