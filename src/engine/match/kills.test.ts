import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { TestTable } from '../../../test/support/play-table';

const KILLS = Number(process.env.FUZZ_RUNS ?? 100);

/** One file starts several times faster than the sources do. It looks beside itself for the sample armies. */
async function bundleSaver() {
  const outDir = scratchFolder();
  const options = { ssr: 'test/support/play-saver.ts', outDir };
  await build({ configFile: false, logLevel: 'error', ssr: { noExternal: true }, build: options });
  writeFileSync(join(outDir, 'package.json'), '{"type": "module"}');
  mkdirSync(join(outDir, 'armies'));
  return join(outDir, 'play-saver.js');
}

/** Lets a process act and save until it is killed at that `step` on the disk. Gives the number of actions that it had answered. */
async function killWhileSaving(saver: string, folder: string, step: number) {
  const child = spawn(process.execPath, [saver, folder, String(step)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  let answered = 0;
  createInterface(child.stdout).on('line', (line) => (answered = Number(line)));
  expect(await closed).toEqual([null, 'SIGKILL']);
  return answered;
}

it(`loses at most the action in flight in each of ${KILLS} kills`, { timeout: 600_000 }, async () => {
  const [saver, folder] = [await bundleSaver(), scratchFolder()];
  await (await TestTable.skirmish(folder)).close();
  let inFlight = 0;
  for (let kill = 1; kill <= KILLS; kill++) {
    const answered = await killWhileSaving(saver, folder, kill);
    const { state, notices } = await TestTable.open(folder);
    expect([notices.get('game-load'), notices.get('game-history')]).toEqual([undefined, undefined]);
    expect(state.units.map(({ models }) => models.length)).toEqual([2, 3]);
    expect(state.logLength).toBeGreaterThanOrEqual(answered - 1);
    if (state.logLength < answered) inFlight++;
  }
  // Otherwise the kills all fell between saves, and showed nothing.
  expect(inFlight).toBeGreaterThan(0);
});
