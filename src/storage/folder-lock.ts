import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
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

/** The address in a lock file, if the process that wrote it still runs. */
function holderOf(path: string): string | undefined {
  try {
    // After a restart of the machine the process id may belong to anything.
    if (statSync(path).mtimeMs < Date.now() - uptime() * 1000) return undefined;
    const { pid, url } = JSON.parse(readFileSync(path, 'utf8')) as { pid: number; url: string };
    process.kill(pid, 0);
    return url;
  } catch {
    return undefined;
  }
}

/** Keeps two copies of the app from saving over each other. Returns the function that unlocks. */
export function lockFolder(folder: string, url: string): () => void {
  const path = join(folder, 'running.lock');
  for (let attempt = 0; attempt < 3; attempt++) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(path, JSON.stringify({ pid: process.pid, url }), { flag: 'wx' });
      return () => rmSync(path, { force: true });
    } catch {
      const holder = holderOf(path);
      if (holder) throw new AlreadyRunning(folder, holder);
      try {
        rmSync(path, { force: true });
      } catch {
        break;
      }
    }
  }
  // A folder that cannot be written needs no lock; the first save will report it.
  return () => undefined;
}
