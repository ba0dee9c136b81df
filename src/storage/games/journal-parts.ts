import { createHash } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { GAME_FORMAT } from '../../game/game';
import type { Entry, Journal } from '../../game/history/journal';
import type { SavedGame } from '../../game/history/saved-game';
import { withPlainText } from '../../game/words/plain-text';
import { MAX_GAME_BYTES } from '../../protocol/kept-games';
import { messageOf } from '../../protocol/refusal';
import { readWith, writeWithin } from '../disk/files';
import { decodeText } from '../disk/text';

/** Characters of JSON. Once a save would hold more entries than this, they go into a part. */
const PART_LENGTH = 50_000;

const partNameSchema = z.string().regex(/^[\da-f]{16}\.json$/);
const partSchema = z.object({ format: z.literal(GAME_FORMAT), entries: z.array(z.unknown()) });
/** A journal whose entries are those of the files in `parts`, and then `latest`. */
const partedSchema = z.object({ start: z.unknown(), parts: z.array(partNameSchema), latest: z.array(z.unknown()) });

const folderBeside = (gamePath: string): string => join(dirname(gamePath), 'journal');

const nameFor = (text: string): string => `${createHash('sha256').update(text).digest('hex').slice(0, 16)}.json`;

/** Every later step builds on a part, and no earlier save holds it, so it is on disk twice. */
const COPY = '.copy';

function entriesIn(bytes: Uint8Array, name: string): unknown[] {
  const text = decodeText(bytes);
  if (nameFor(text) !== name) throw new Error('it has changed since it was written');
  return partSchema.parse(withPlainText(JSON.parse(text))).entries;
}

/**
 * A game that was read from `gamePath`, with its journal in one piece. That ends before the first part of which neither
 * copy can be read. `fault` names a file that could not be.
 */
export async function withWholeJournal(
  saved: SavedGame,
  gamePath: string,
): Promise<{ game: SavedGame; fault?: string }> {
  const { data } = partedSchema.safeParse(saved.journal);
  if (!data) return { game: saved };
  const faults: string[] = [];
  const read = (name: string, ending = ''): Promise<unknown[] | undefined> =>
    readWith(join(folderBeside(gamePath), name + ending), MAX_GAME_BYTES, (bytes) => entriesIn(bytes, name)).catch(
      (error: unknown) => void faults.push(messageOf(error)),
    );
  const runs: unknown[][] = [];
  for (const name of data.parts) {
    const entries = (await read(name)) ?? (await read(name, COPY));
    if (!entries) break;
    runs.push(entries);
  }
  if (runs.length === data.parts.length) runs.push(data.latest);
  return { game: { ...saved, journal: { start: data.start, entries: runs.flat() } }, fault: faults[0] };
}

/** Deletes the parts that no save names. The previous one may yet be needed, and a damaged one mended. */
export async function removeStaleParts(gamePath: string): Promise<void> {
  const [folder, home] = [folderBeside(gamePath), dirname(gamePath)];
  const stale = new Set((await readdir(folder)).filter((name) => partNameSchema.safeParse(partOf(name)).success));
  for (const save of stale.size > 0 ? await readdir(home) : []) {
    if (!save.startsWith(basename(gamePath))) continue;
    const bytes = await readFile(join(home, save));
    // A save that is cut off has lost the names of its parts.
    if (!bytes.subarray(-8).toString().trimEnd().endsWith('}')) return;
    for (const name of stale) if (bytes.includes(partOf(name))) stale.delete(name);
  }
  for (const name of stale) await rm(join(folder, name));
}

/** Of a part's copy, or its temporary file. */
const partOf = (file: string): string => file.replace(/\.json\..*/, '.json');

/**
 * Keeps a save as short in a game's last turn as in its first. Older entries are written once, into files that never
 * change, and a save names such a part only when it is safely on disk.
 */
export class JournalParts {
  private parts: { readonly name: string; readonly end: number; readonly last: Entry }[] = [];
  private writing?: Promise<void>;

  constructor(private readonly gamePath: string) {}

  /** What to save in place of a journal. */
  abridged(journal: Journal): unknown {
    const { start, entries } = journal;
    // Another game starts afresh.
    if (this.parts.some(({ end, last }) => entries[end - 1] !== last)) this.parts = [];
    const latest = entries.slice(this.parts.at(-1)?.end ?? 0);
    this.writing ??= this.writePart(latest, entries.length).finally(() => (this.writing = undefined));
    return this.parts.length > 0 ? { start, parts: this.parts.map(({ name }) => name), latest } : journal;
  }

  /** Whether the last save may have named a part. */
  get inUse(): boolean {
    return this.parts.length > 0;
  }

  async settled(): Promise<void> {
    await this.writing;
  }

  private async writePart(entries: readonly Entry[], end: number): Promise<void> {
    const [earlier, text] = [this.parts, `${JSON.stringify({ format: GAME_FORMAT, entries })}\n`];
    if (text.length < PART_LENGTH) return;
    const name = nameFor(text);
    const path = join(folderBeside(this.gamePath), name);
    try {
      await Promise.all([path, path + COPY].map((one) => writeWithin(one, MAX_GAME_BYTES, text)));
      if (this.parts === earlier) this.parts = [...earlier, { name, end, last: entries.at(-1)! }];
    } catch {
      // The entries stay in the save itself, whose own faults are reported.
    }
  }
}
