import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { ARMY_FORMAT, armySchema, type Army } from '../game/army';
import { readArmyFile } from './army-file';
import { conform } from './json';
import { shippedPath } from './locations';
import { checkFormat, SavedFile } from './saved-file';

const librarySchema = z.object({ format: z.literal(ARMY_FORMAT), armies: z.array(armySchema) });
export type Library = z.infer<typeof librarySchema>;

export function readLibrary(data: unknown): Library {
  checkFormat(data, ARMY_FORMAT);
  return conform(librarySchema, data);
}

/** The file that holds the players' armies. */
export const libraryFile = (folder: string): SavedFile<Library> =>
  new SavedFile(join(folder, 'armies.json'), readLibrary);

export async function sampleArmies(): Promise<Army[]> {
  const folder = shippedPath('armies');
  const names = (await readdir(folder)).filter((name) => /\.(csv|json)$/.test(name)).sort();
  const lists = await Promise.all(names.map((name) => readArmyFile(join(folder, name))));
  return lists.flatMap((list) => list.armies);
}
