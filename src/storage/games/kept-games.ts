import { readFileSync, statSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../game/fields';
import type { SavedGame } from '../../game/history/saved-game';
import { MAX_GAME_BYTES, type KeptGame } from '../../protocol/kept-games';
import { aboutFile, readWith, writeAtomically, writeWithin, type FileError } from '../disk/files';
import { decodeText } from '../disk/text';
import { parseUpTo } from '../migrations/migrations';

const [TITLE_FORMAT, MAX_TITLE_BYTES] = [1, 4096];
const titleSchema = z.object({ format: z.literal(TITLE_FORMAT), title: z.string().min(1).max(LIMITS.name) });

/** The folder with a copy of each game that another has replaced. Its faults are thrown as FileErrors. */
export class KeptGames {
  constructor(private readonly folder: string) {}

  /** With `at`, it keeps that place in the list. */
  async write(name: string, game: SavedGame, at?: Date): Promise<void> {
    const path = join(this.folder, name);
    await writeWithin(path, MAX_GAME_BYTES, `${JSON.stringify(game)}\n`);
    if (at) await utimes(path, at, at).catch(() => undefined);
  }

  /** Undefined if there is no such copy. */
  async read(name: string): Promise<Uint8Array | undefined> {
    return (await this.has(name)) ? readWith(join(this.folder, name), MAX_GAME_BYTES, (bytes) => bytes) : undefined;
  }

  /** What is under a name, without waiting, since a game is replaced in one step. `json` is absent if it cannot be read. */
  peek(name: string): { json?: unknown; at?: Date } | undefined {
    if (name !== basename(name)) return {};
    try {
      const { size, mtime } = statSync(join(this.folder, name));
      return size > MAX_GAME_BYTES
        ? {}
        : { json: JSON.parse(decodeText(readFileSync(join(this.folder, name)))), at: mtime };
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '') ? undefined : {};
    }
  }

  async has(name: string): Promise<boolean> {
    return (await this.names()).includes(name);
  }

  /** The file keeps its name, by which an undo finds it. An empty title takes the players' own away. */
  async entitle(name: string, title: string): Promise<void> {
    const path = this.titlePath(name);
    const text = `${JSON.stringify({ format: TITLE_FORMAT, title })}\n`;
    await aboutFile(path, () => (title ? writeAtomically(path, text) : rm(path, { force: true })));
  }

  async delete(name: string): Promise<void> {
    for (const path of [join(this.folder, name), this.titlePath(name)])
      await aboutFile(path, () => rm(path, { force: true }));
  }

  /** Some of the copies, newest first, and how many there are in all. */
  async list(
    from: number,
    count: number,
    summarise: (bytes: Uint8Array) => KeptGame['summary'],
  ): Promise<{ games: KeptGame[]; total: number }> {
    const timeOf = (name: string): Promise<number> =>
      stat(join(this.folder, name)).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      );
    const titleIn = (bytes: Uint8Array): string => parseUpTo(TITLE_FORMAT, titleSchema, bytes).title;
    const all = await Promise.all((await this.names()).map(async (name) => ({ name, at: await timeOf(name) })));
    const games: KeptGame[] = [];
    for (const { name, at } of all.sort((a, b) => b.at - a.at).slice(from, from + count)) {
      // Opening a copy that has no summary says what is wrong with it.
      const summary = await readWith(join(this.folder, name), MAX_GAME_BYTES, summarise).catch(() => undefined);
      const title = await readWith(this.titlePath(name), MAX_TITLE_BYTES, titleIn).catch(() => undefined);
      games.push({ name, title, at, summary });
    }
    return { games, total: all.length };
  }

  private titlePath(name: string): string {
    return join(this.folder, `${name}.title`);
  }

  private async names(): Promise<string[]> {
    const listing = aboutFile(this.folder, () => readdir(this.folder));
    const names = await listing.catch((error: FileError) => (error.code === 'ENOENT' ? [] : Promise.reject(error)));
    return names.filter((name) => /\.json$/i.test(name));
  }
}
