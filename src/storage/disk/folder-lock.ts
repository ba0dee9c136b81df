import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';

/** Another copy of the app is using the data folder. */
export class AlreadyRunning extends Error {
  constructor(
    folder: string,
    readonly url: string,
  ) {
    super(
      `Tablesight is already running at ${url} with the games in ${folder}. Use that one, or give --data another folder.`,
    );
  }
}

/**
 * The address in a lock file, if the copy that wrote it still runs. Systems hand process ids out again, so that copy
 * must also be listening, on another port than the one that this copy has just been given.
 */
async function holderOf(path: string, ownUrl: string): Promise<string | undefined> {
  try {
    const { pid, url } = JSON.parse(readFileSync(path, 'utf8')) as { pid: number; url: string };
    if (url === ownUrl) return undefined;
    process.kill(pid, 0);
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
    return url;
  } catch {
    return undefined;
  }
}

/** Keeps two copies of the app from saving over each other. Returns the function that unlocks. */
export async function lockFolder(folder: string, url: string): Promise<() => Promise<void>> {
  const path = join(folder, 'running.lock');
  for (let attempt = 0; attempt < 3; attempt++) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(path, JSON.stringify({ pid: process.pid, url }), { flag: 'wx' });
      // A lock that cannot be removed does no harm, since its holder has gone.
      return () => rm(path, { force: true }).catch(() => undefined);
    } catch {
      const holder = await holderOf(path, url);
      if (holder) throw new AlreadyRunning(folder, holder);
      try {
        rmSync(path, { force: true });
      } catch {
        break;
      }
    }
  }
  // A folder that cannot be written needs no lock; the first save will report it.
  return async () => undefined;
}
