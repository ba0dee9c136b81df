import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { ARMY_FORMAT, armySchema, type Army } from '../../game/army/army';
import { readArmyFile } from './army-file';
import { MAX_LIBRARY_BYTES } from '../disk/files';
import { conform } from '../disk/json';
import { shippedPath } from '../disk/locations';
import { migrate } from '../migrations/migrations';
import { SavedFile } from '../disk/saved-file';
import { armiesFromFormat1 } from '../migrations/armies-format-1';

const librarySchema = z.object({ format: z.literal(ARMY_FORMAT), armies: z.array(armySchema) });
export type Library = z.infer<typeof librarySchema>;

const readLibrary = (data: unknown): Library => conform(librarySchema, migrate(data, [armiesFromFormat1]));

/** The file that holds the players' armies. */
export const libraryFile = (folder: string): SavedFile<Library> =>
  new SavedFile(join(folder, 'armies.json'), readLibrary, MAX_LIBRARY_BYTES);

export async function sampleArmies(): Promise<Army[]> {
  const folder = shippedPath('armies');
  const names = (await readdir(folder)).filter((name) => /\.(csv|json)$/.test(name)).sort();
  const lists = await Promise.all(names.map((name) => readArmyFile(join(folder, name))));
  return lists.flatMap((list) => list.armies);
}
