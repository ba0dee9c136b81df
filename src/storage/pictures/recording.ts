import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import type { SavedGame } from '../../game/history/saved-game';
import type { Setup } from '../../optics/setup';
import { MAX_PICTURE_BYTES, type Picture } from '../../protocol/frames';
import { RECORDING_FILES, RECORDING_FORMAT, RECORDING_LIMITS, recordingSchema } from '../../protocol/recording';
import { aboutFile, MEGABYTE, readWith } from '../disk/files';
import { parseGame } from '../games/game-file';
import { decodePicture } from './pictures';
import { parseSetup } from '../rig/setup-file';
import { parseUpTo } from '../migrations/migrations';

/** A few seconds of video from Check my rig, with all that is needed to follow it again. */
export interface Recording {
  readonly setup: Setup;
  readonly setupPath: string;
  readonly game?: SavedGame;
  readonly frames: readonly { readonly path: string; readonly timeMs: number; read(): Promise<Picture> }[];
}

interface Contents {
  has(name: string): boolean;
  read<T>(name: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T>;
}

const MOST_BYTES = RECORDING_LIMITS.megabytes * MEGABYTE;
const NOT_A_RECORDING = 'it is neither a folder of pictures nor a recording from Check my rig';

const inFolder = (folder: string): Contents => ({
  has: (name) => existsSync(join(folder, name)),
  read: (name, parse) => readWith(join(folder, name), MAX_PICTURE_BYTES, parse),
});

function entriesOf(zip: Uint8Array): ReturnType<AdmZip['getEntries']> {
  try {
    return new AdmZip(Buffer.from(zip)).getEntries();
  } catch {
    throw new Error(zip[0] === 0x50 && zip[1] === 0x4b ? 'the recording is damaged or cut short' : NOT_A_RECORDING);
  }
}

function inZip(path: string, zip: Uint8Array): Contents {
  const entries = new Map(entriesOf(zip).map((entry) => [entry.entryName, entry]));
  if ([...entries.values()].reduce((sum, { header }) => sum + header.size, 0) > MOST_BYTES) {
    throw new Error(`it unpacks to over the limit of ${RECORDING_LIMITS.megabytes} MB`);
  }
  // One that was unpacked and zipped again lies in a folder of its own.
  const index = [...entries.keys()].find((name) => name.split('/').at(-1) === RECORDING_FILES.index);
  if (index === undefined) throw new Error(NOT_A_RECORDING);
  const folder = index.slice(0, -RECORDING_FILES.index.length);
  return {
    has: (name) => entries.has(folder + name),
    read: (name, parse) =>
      aboutFile(join(path, name), () => {
        const entry = entries.get(folder + name);
        if (!entry) throw new Error('the recording lacks this file');
        return parse(entry.header.size === 0 ? new Uint8Array() : entry.getData());
      }),
  };
}

/** Reads a recording's zip, or the folder that it unpacks to. Undefined for any other folder. */
export async function readRecording(path: string): Promise<Recording | undefined> {
  const isFolder = (await aboutFile(path, () => stat(path))).isDirectory();
  const contents = isFolder ? inFolder(path) : await readWith(path, MOST_BYTES, (zip) => inZip(path, zip));
  if (!contents.has(RECORDING_FILES.index)) return undefined;
  const parseIndex = (bytes: Uint8Array) => parseUpTo(RECORDING_FORMAT, recordingSchema, bytes);
  const { frames } = await contents.read(RECORDING_FILES.index, parseIndex);
  return {
    setup: await contents.read(RECORDING_FILES.setup, parseSetup),
    setupPath: join(path, RECORDING_FILES.setup),
    game: contents.has(RECORDING_FILES.game) ? await contents.read(RECORDING_FILES.game, parseGame) : undefined,
    frames: frames.map(({ file, timeMs }) => ({
      path: join(path, file),
      timeMs,
      read: () => contents.read(file, decodePicture),
    })),
  };
}
