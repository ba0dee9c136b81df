import { readFile, stat } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { messageOf } from '../../protocol/refusal';

export const MEGABYTE = 1024 * 1024;
export const MAX_TEXT_BYTES = 20 * MEGABYTE;
/** For the app's own lists: far more than they may grow to, so that what was once saved always opens. */
export const MAX_LIBRARY_BYTES = 400 * MEGABYTE;

/** A problem with one file; the message names the file and the cause. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    readonly reason: string,
    readonly code?: string,
  ) {
    super(`${path}: ${reason}`);
  }

  get isAbsent(): boolean {
    return this.code === 'ENOENT' || this.code === 'ENOTDIR';
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EBUSY: 'another program is using the file',
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
};

export function asFileError(path: string, error: unknown): FileError {
  if (error instanceof FileError) return error;
  const { code } = error as NodeJS.ErrnoException;
  return new FileError(path, CAUSES[code ?? ''] ?? messageOf(error), code);
}

/** Whatever goes wrong in `work` becomes a FileError about `path`. */
export async function aboutFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw asFileError(path, error);
  }
}

export const readWith = <T>(path: string, maxBytes: number, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> =>
  aboutFile(path, async () => {
    const { size } = await stat(path);
    if (size > maxBytes) {
      throw new Error(`the file is ${Math.ceil(size / MEGABYTE)} MB, over the limit of ${maxBytes / MEGABYTE} MB`);
    }
    return parse(await readFile(path));
  });

/** Windows refuses a rename while a virus scanner or an indexer has the file open, for about this long. */
const WINDOWS_RETRY_MS = 3000;

/** Replaces a file in one step. Away from Windows a refusal is final, and so is reported at once. */
export const writeAtomically = (path: string, data: string | Uint8Array, mode?: number): Promise<void> =>
  writeFile(path, data, { mode, timeout: process.platform === 'win32' ? WINDOWS_RETRY_MS : 0 });

/** Writes only what `readWith` would take under the same limit. */
export const writeWithin = (path: string, maxBytes: number, text: string): Promise<void> =>
  aboutFile(path, () => {
    if (Buffer.byteLength(text) > maxBytes) throw new Error(`it would be over the limit of ${maxBytes / MEGABYTE} MB`);
    return writeAtomically(path, text);
  });
