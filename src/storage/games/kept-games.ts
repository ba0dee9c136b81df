import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { SavedGame } from '../../game/history/saved-game';
import type { KeptGame } from '../../protocol/kept-games';
import { aboutFile, MAX_TEXT_BYTES, readWith, writeAtomically, type FileError } from '../disk/files';
import { decodeText } from '../disk/text';

/** Little enough to hold for both formats, and to be read quickly. */
const summarySchema = z.object({
  ruleset: z.string(),
  turn: z.int().default(1),
  units: z.array(z.object({ side: z.string(), models: z.array(z.unknown()), losses: z.int().default(0) })),
});

function summarise(bytes: Uint8Array): KeptGame['summary'] {
  const { ruleset, turn, units } = summarySchema.parse(JSON.parse(decodeText(bytes)));
  const sides = new Map<string, { name: string; models: number; losses: number }>();
  for (const { side, models, losses } of units) {
    const sum = sides.get(side.toLowerCase()) ?? { name: side, models: 0, losses: 0 };
    sides.set(side.toLowerCase(), { ...sum, models: sum.models + models.length, losses: sum.losses + losses });
  }
  return { ruleset, turn, sides: [...sides.values()] };
}

/** The folder with a copy of each game that another has replaced. Its faults are thrown as FileErrors. */
export class KeptGames {
  constructor(private readonly folder: string) {}

  async write(name: string, game: SavedGame): Promise<void> {
    const path = join(this.folder, name);
    await aboutFile(path, () => writeAtomically(path, `${JSON.stringify(game)}\n`));
  }

  /** Undefined if there is no such copy. */
  async read(name: string): Promise<Uint8Array | undefined> {
    const known = (await this.names()).includes(name);
    return known ? readWith(join(this.folder, name), MAX_TEXT_BYTES, (bytes) => bytes) : undefined;
  }

  /** Some of the copies, newest first, and how many there are in all. */
  async list(from: number, count: number): Promise<{ games: KeptGame[]; total: number }> {
    const timeOf = (name: string): Promise<number> =>
      stat(join(this.folder, name)).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      );
    const all = await Promise.all((await this.names()).map(async (name) => ({ name, at: await timeOf(name) })));
    const games: KeptGame[] = [];
    for (const { name, at } of all.sort((a, b) => b.at - a.at).slice(from, from + count)) {
      // Opening a copy that has no summary says what is wrong with it.
      const summary = await readWith(join(this.folder, name), MAX_TEXT_BYTES, summarise).catch(() => undefined);
      games.push({ name, at, summary });
    }
    return { games, total: all.length };
  }

  private async names(): Promise<string[]> {
    const listing = aboutFile(this.folder, () => readdir(this.folder));
    const names = await listing.catch((error: FileError) => (error.code === 'ENOENT' ? [] : Promise.reject(error)));
    return names.filter((name) => /\.json$/i.test(name));
  }
}
