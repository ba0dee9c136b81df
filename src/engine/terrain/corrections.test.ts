import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { box } from '../../../test/support/play-positions';
import { TestTable } from '../../../test/support/play-table';
import { pieceFrom } from '../../geometry/piece';
import { Collection } from '../../storage/survey/collection';
import { definitionOf } from '../commands';
import { Corrections } from './corrections';

const HILL = pieceFrom(box('hill', 2, [10, 10], [16, 14]));
const [pixels, features] = [new Uint8Array(3), new Int8Array(384)];
const memoryOf = (id, piece) => ({ id, piece, patch: { pixels }, features, mat: { features } });

/** A hill from an earlier night has been recognised and accepted. */
async function recognised(more = {}) {
  const [table, corrections] = [await TestTable.open(), new Corrections(new Collection(scratchFolder()))];
  const [found, earlier] = [{ ...HILL, memory: 'hill', ...more }, memoryOf('hill', HILL)];
  await corrections.collection.keep(earlier);
  table.see();
  table.match.terrain.takeSurveyed([HILL]);
  await table.do({ type: 'settle-terrain', accept: true });
  const correct = async (command) => {
    const note = corrections.watch(table.match, definitionOf(command).countsAs === 'correction', [found]);
    await table.do({ id: table.match.game.value.terrain[0]?.id, ...command });
    note();
  };
  const remembered = async () => {
    await corrections.memorise({ service: async () => ({ memorise: memoryOf }) });
    return corrections.collection.all();
  };
  return { corrections, found, earlier, correct, remembered };
}

it('forgets a recognised piece that is removed, withdraws its offer, and follows undo and redo', async () => {
  const { corrections, found, earlier, correct, remembered } = await recognised();
  for (const [type, left] of [
    ['remove-terrain', []],
    ['undo', [earlier]],
    ['redo', []],
  ] as const) {
    await correct({ type });
    corrections.surveyed({ pieces: [found], gone: [] });
    expect([await remembered(), corrections.isWithdrawn(found)]).toEqual([left, left.length === 0]);
  }
});

it('keeps it when its acceptance is undone', async () => {
  const { earlier, correct, remembered } = await recognised();
  for (const type of ['remove-terrain', 'undo', 'undo']) await correct({ type });
  expect(await remembered()).toEqual([earlier]);
});

it('keeps it if it turns out to have been taken off the table', async () => {
  const { corrections, earlier, correct, remembered } = await recognised();
  await correct({ type: 'remove-terrain' });
  corrections.surveyed({ pieces: [], gone: [] });
  expect(await remembered()).toEqual([earlier]);
});

it.each([
  ['was only barely taken for it', { doubtful: true }],
  ['is another piece in the same place', { kind: 'building' }],
])('keeps it if what is removed %s', async (_why, more) => {
  const { earlier, correct, remembered } = await recognised(more);
  await correct({ type: 'remove-terrain' });
  expect(await remembered()).toEqual([earlier]);
});
