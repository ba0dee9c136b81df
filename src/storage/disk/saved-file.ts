import { readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { aboutFile, asFileError, FileError, MAX_TEXT_BYTES, readWith, writeAtomically, writeWithin } from './files';
import { parseJson } from './json';
import { decodeText } from './text';

export interface Loaded<T> {
  /** Absent when nothing was saved, or nothing readable. */
  readonly value?: T;
  /** Tells the player about a damaged file and what was done about it. */
  readonly trouble?: string;
}

const damagedName = (path: string): string => `${path}.damaged-${new Date().toISOString().replace(/[:.]/g, '-')}`;

/**
 * A JSON file that the app keeps up to date. Writes are atomic, the save before the last stays beside it as
 * `NAME.previous`, and a file that cannot be read is set aside as `NAME.damaged-TIME`, never overwritten.
 */
export class SavedFile<T> {
  private readonly previousPath: string;
  private lastGoodText?: string;
  private waitingText?: string;
  private writing: Promise<void> = Promise.resolve();
  /** A file that could be neither read nor set aside must not be replaced. */
  private blocked?: FileError;

  constructor(
    readonly path: string,
    private readonly read: (data: unknown) => T,
    private readonly maxBytes = MAX_TEXT_BYTES,
  ) {
    this.previousPath = `${path}.previous`;
  }

  async load(): Promise<Loaded<T>> {
    await this.removeUnfinished().catch(() => undefined);
    const troubles: string[] = [];
    for (const path of [this.path, this.previousPath]) {
      try {
        const value = await readWith(path, this.maxBytes, (bytes) => this.accept(decodeText(bytes)));
        if (path === this.path) return { value };
        // Otherwise every start until the next save would fall back again.
        if (!this.blocked) await writeAtomically(this.path, this.lastGoodText!).catch(() => undefined);
        const fault = troubles[0] ?? `${this.path} is missing.`;
        return { value, trouble: `${fault} The save before it was opened instead.` };
      } catch (error) {
        const { isAbsent, message } = asFileError(path, error);
        if (!isAbsent) troubles.push(`${message}. ${await this.setAside(path)}`);
      }
    }
    return troubles.length === 0 ? {} : { trouble: troubles.join(' ') };
  }

  /** Resolves once this value, or a later one, is on disk. Rejects with a FileError; later saves try again. */
  save(value: T): Promise<void> {
    this.waitingText = `${JSON.stringify(value)}\n`;
    this.writing = this.settled().then(() => aboutFile(this.path, () => this.writeWaiting()));
    return this.writing;
  }

  /** Keeps a copy of a file that has opened only in part, and says where. */
  async keepCopy(): Promise<string> {
    const kept = damagedName(this.path);
    return writeAtomically(kept, this.lastGoodText!).then(
      () => `The file as it was is kept as ${kept}.`,
      (error: unknown) => `No copy of it could be kept: ${asFileError(kept, error).reason}.`,
    );
  }

  private settled(): Promise<void> {
    return this.writing.catch(() => undefined);
  }

  /** A process that is killed during a save leaves its temporary file behind. */
  private async removeUnfinished(): Promise<void> {
    const folder = dirname(this.path);
    const starts = [this.path, this.previousPath].map((path) => `${basename(path)}.tmp-`);
    for (const name of await readdir(folder)) {
      if (starts.some((start) => name.startsWith(start))) await rm(join(folder, name));
    }
  }

  private accept(text: string): T {
    const value = this.read(parseJson(text));
    this.lastGoodText = text;
    return value;
  }

  private async setAside(path: string): Promise<string> {
    const kept = damagedName(path);
    try {
      await rename(path, kept);
      return `It is kept as ${kept}.`;
    } catch (error) {
      this.blocked = asFileError(path, error);
      return 'It is left as it is.';
    }
  }

  private async writeWaiting(): Promise<void> {
    const text = this.waitingText;
    if (text === undefined || text === this.lastGoodText) return;
    if (this.blocked) throw this.blocked;
    await writeWithin(this.path, this.maxBytes, text);
    const previous = this.lastGoodText;
    this.lastGoodText = text;
    if (previous !== undefined) await writeAtomically(this.previousPath, previous);
  }
}
