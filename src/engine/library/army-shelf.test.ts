import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ARMY_FORMAT, type Army } from '../../game/army/army';
import { muster } from '../../game/army/muster';
import type { Game } from '../../game/game';
import { ArmyShelf } from './army-shelf';

async function newFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'tablesight-shelf-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

async function opened(folder: string): Promise<ArmyShelf> {
  const shelf = new ArmyShelf(folder, (_id, trouble) => expect(trouble).toBeUndefined());
  await shelf.load();
  return shelf;
}

const ownOf = (shelf: ArmyShelf) => shelf.view.value.armies.filter(({ sample }) => !sample).map(({ name }) => name);

/** Over 7 MB, in few fields: each of these letters takes three bytes. */
function largeArmy(name: string): Army {
  const rules = Array.from({ length: 30 }, () => '語'.repeat(80));
  const weapons = [{ name: 'Gun', rules }];
  return { name, side: 'red', units: Array.from({ length: 500 }, () => ({ name: 'Owl', size: 1, weapons, rules })) };
}

it('gives no number of models for an army with a unit of unknown size', async () => {
  const shelf = await opened(await newFolder());
  const owls = { name: 'Owls', size: 3, weapons: [], rules: [] };
  shelf.save({ name: 'A', side: 'red', units: [owls] }, undefined);
  shelf.save({ name: 'B', side: 'red', units: [owls, { ...owls, name: 'Bats', size: undefined }] }, undefined);
  await shelf.close();
  expect(shelf.view.value.armies.filter(({ sample }) => !sample).map(({ models }) => models)).toEqual([3, undefined]);
});

it('refuses the army that would make the library too large, and loses none', async () => {
  const folder = await newFolder();
  const shelf = await opened(folder);
  for (const name of ['A', 'B']) shelf.save(largeArmy(name), undefined);
  expect(() => shelf.save(largeArmy('C'), undefined)).toThrow(/over 20 MB/);
  await shelf.close();
  expect(ownOf(await opened(folder))).toEqual(['A', 'B']);
});

it('opens a library that is already over the limit, and lets it shrink', async () => {
  const folder = await newFolder();
  const armies = ['A', 'B', 'C', 'D'].map(largeArmy);
  await writeFile(join(folder, 'armies.json'), JSON.stringify({ format: ARMY_FORMAT, armies }));
  const shelf = await opened(folder);
  shelf.delete('A');
  await shelf.close();
  expect(ownOf(shelf)).toEqual(['B', 'C', 'D']);
});

it('forgets no answer, however many come after it', async () => {
  const shelf = await opened(await newFolder());
  shelf.learn({ units: Array.from({ length: 6000 }, (_, i) => ({ game: 'g', name: `${i}th`, move: 5 })), weapons: [] });
  await shelf.close();
  expect(shelf.known.filled({ game: 'g', name: '0th' })).toMatchObject({ move: 5 });
});

it('neither saves nor fields an army with no units', async () => {
  const [shelf, army] = [await opened(await newFolder()), { name: 'None', side: 'red', units: [] }];
  expect(() => shelf.save(army, undefined)).toThrow(/at least one unit/);
  expect(() => muster({} as Game, army, 'red')).toThrow(/has no units/);
});
