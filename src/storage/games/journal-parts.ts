import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { GAME_FORMAT } from '../../game/game';
import type { Entry, Journal } from '../../game/history/journal';
import type { SavedGame } from '../../game/history/saved-game';
import { MAX_TEXT_BYTES, readWith, writeAtomically } from '../disk/files';
import { decodeText } from '../disk/text';

/** Characters of JSON. Once a save would hold more entries than this, they go into a part. */
const PART_LENGTH = 50_000;

const partNameSchema = z.string().regex(/^[\da-f]{16}\.json$/);
const partSchema = z.object({ format: z.literal(GAME_FORMAT), entries: z.array(z.unknown()) });
/** A journal whose entries are those of the files in `parts`, and then `latest`. */
const partedSchema = z.object({ start: z.unknown(), parts: z.array(partNameSchema), latest: z.array(z.unknown()) });

const folderBeside = (gamePath: string): string => join(dirname(gamePath), 'journal');

/** A game that was read from `gamePath`, with its journal in one piece. Throws a FileError if a part cannot be read. */
export async function withWholeJournal(saved: SavedGame, gamePath: string): Promise<SavedGame> {
  const { data } = partedSchema.safeParse(saved.journal);
  if (!data) return saved;
  const parse = (bytes: Uint8Array): unknown[] => partSchema.parse(JSON.parse(decodeText(bytes))).entries;
  const earlier = await Promise.all(
    data.parts.map((name) => readWith(join(folderBeside(gamePath), name), MAX_TEXT_BYTES, parse)),
  );
  return { ...saved, journal: { start: data.start, entries: [...earlier.flat(), ...data.latest] } };
}

/** Deletes the parts that `saved` does not name. */
export async function removeStaleParts(saved: SavedGame, gamePath: string): Promise<void> {
  const [folder, used] = [folderBeside(gamePath), partedSchema.safeParse(saved.journal).data?.parts ?? []];
  for (const name of await readdir(folder)) {
    if (partNameSchema.safeParse(name.replace(/\.tmp-.*/, '')).success && !used.includes(name))
      await rm(join(folder, name));
  }
}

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
    // Another game, or one that has been shortened, starts afresh.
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
    const name = `${createHash('sha256').update(text).digest('hex').slice(0, 16)}.json`;
    try {
      await writeAtomically(join(folderBeside(this.gamePath), name), text);
      if (this.parts === earlier) this.parts = [...earlier, { name, end, last: entries.at(-1)! }];
    } catch {
      // The entries stay in the save itself, whose own faults are reported.
    }
  }
}
