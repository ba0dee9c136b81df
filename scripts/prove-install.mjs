// Installs Tablesight outside the checkout, from its tarball and from a git URL, and uses each copy as a player would.
// The git copy is of the last commit. Its onnxruntime binaries are removed, to prove the WebAssembly fallback.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'tablesight-install-'));
const env = {
  ...process.env,
  ONNXRUNTIME_NODE_INSTALL: 'skip',
  TABLESIGHT_DATA: join(scratch, 'data'),
  // With no display, `tablesight` serves the app rather than opening a window, and this keeps it from starting a browser.
  DISPLAY: '',
  WAYLAND_DISPLAY: '',
  BROWSER: 'true',
  // npm puts the checkout's own Node first; an installed copy runs on the machine's.
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
};
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, encoding: 'utf8' });

function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  npm(folder, 'install', source, '--no-audit', '--no-fund');
  return { folder, command: join(folder, 'node_modules/.bin/tablesight') };
}

async function checkServes({ folder, command }, args) {
  const child = spawn(command, [...args, '--port', '0'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  try {
    let url;
    for await (const line of createInterface(child.stdout)) if ((url = /http:\S+/.exec(line)?.[0])) break;
    assert.ok(url, 'it printed no address');
    const page = await (await fetch(url)).text();
    for (const path of [/src="(.*?)"/.exec(page)[1], 'demo/1-deployed.jpg', 'print/corner-markers-a4.pdf']) {
      assert.equal((await fetch(new URL(path, url))).status, 200, path);
    }
  } finally {
    child.kill();
    await exited;
  }
}

function checkMeasures({ folder, command }, { native }) {
  const args = ['measure', resolve('demo/frames/1-deployed.jpg'), '--setup', resolve('demo/setup.json'), '--json'];
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder, env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  assert.equal(stderr.includes('WebAssembly'), !native, stderr);
  const [found, wanted] = [JSON.parse(stdout), JSON.parse(readFileSync('demo/truth.json', 'utf8'))[0]];
  assert.ok(Math.abs(found.models.length - wanted.models.length) <= 2, `it found ${found.models.length} models`);
  return found.models.length;
}

async function prove(name, copy, options) {
  await checkServes(copy, []);
  await checkServes(copy, ['serve']);
  console.log(`${name}: opens, serves, and finds ${checkMeasures(copy, options)} models in a photo`);
}

if (process.platform !== 'linux') throw new Error('This script runs on Linux only.');
try {
  const tarball = npm('.', 'pack', '--pack-destination', scratch).trim().split('\n').at(-1);
  await prove('From the tarball', install('tarball', join(scratch, tarball)), { native: true });
  const fromGit = install('git', `git+${pathToFileURL('.').href}`);
  rmSync(join(fromGit.folder, 'node_modules/onnxruntime-node/bin'), { recursive: true });
  await prove('From a git URL, on WebAssembly', fromGit, { native: false });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
