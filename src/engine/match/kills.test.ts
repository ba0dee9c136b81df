import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { seededRandom } from '../../../test/support/random';
import { TestTable } from '../../../test/support/play-table';

const KILLS = Number(process.env.FUZZ_RUNS ?? 50);

/** One file starts several times faster than the sources do. It looks beside itself for the sample armies. */
async function bundleSaver() {
  const outDir = scratchFolder();
  const options = { ssr: 'test/support/play-saver.ts', outDir };
  await build({ configFile: false, logLevel: 'error', ssr: { noExternal: true }, build: options });
  writeFileSync(join(outDir, 'package.json'), '{"type": "module"}');
  mkdirSync(join(outDir, 'armies'));
  return join(outDir, 'play-saver.js');
}

/** Lets a process act and save for `delayMs`, kills it, and gives the number of actions that it had answered. */
async function killWhileSaving(saver: string, folder: string, delayMs: number) {
  const child = spawn(process.execPath, [saver, folder], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  let answered = 0;
  const lines = createInterface(child.stdout).on('line', (line) => (answered = Number(line)));
  await Promise.race([once(lines, 'line'), closed]);
  await sleep(delayMs);
  child.kill('SIGKILL');
  expect(await closed).toEqual([null, 'SIGKILL']);
  return answered;
}

it(`loses at most the action in flight in each of ${KILLS} kills`, { timeout: 600_000 }, async () => {
  const [saver, folder, random] = [await bundleSaver(), scratchFolder(), seededRandom(8).next];
  await (await TestTable.skirmish(folder)).close();
  let inFlight = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const answered = await killWhileSaving(saver, folder, 80 * random());
    const { state, notices } = await TestTable.open(folder);
    expect(notices.get('game-load')).toBeUndefined();
    expect(state.units.map(({ models }) => models.length)).toEqual([2, 3]);
    expect(state.logLength).toBeGreaterThanOrEqual(answered - 1);
    if (state.logLength < answered) inFlight++;
  }
  // Otherwise the kills all fell between saves, and showed nothing.
  expect(inFlight).toBeGreaterThan(0);
});
