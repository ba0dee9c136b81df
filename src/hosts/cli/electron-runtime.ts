import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';

const DOWNLOAD_LIMIT_MS = 600_000;

export type ElectronRuntime = { readonly path: string } | { readonly unavailable: string };

/** Finds Electron's executable, which its package downloads on first use, or says why it cannot run here. */
export function findElectron(): ElectronRuntime {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return { unavailable: 'there is no display' };
  }
  let entry: string;
  try {
    entry = createRequire(import.meta.url).resolve('electron');
  } catch {
    return { unavailable: 'the electron package is not installed' };
  }
  // In a process of its own, so that a download that hangs or prints a stack trace does neither here.
  const script = 'console.log("\\n" + require(process.argv[1]))';
  const { stdout } = spawnSync(process.execPath, ['-e', script, entry], {
    encoding: 'utf8',
    timeout: DOWNLOAD_LIMIT_MS,
  });
  const path = stdout.trim().split('\n').at(-1) ?? '';
  return existsSync(path) ? { path } : { unavailable: "Electron's runtime could not be downloaded" };
}
