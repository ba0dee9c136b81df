// Installs what `npm start` and `npm test` need, if it is missing or out of date. It uses only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { findChromium } from './find-chromium.mjs';

const STAMP = 'node_modules/.installed-lock';

function run(command) {
  console.log(`> ${command}`);
  // onnxruntime would otherwise fetch GPU libraries, under npm versions that ignore "allowScripts".
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip', DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installPackages() {
  const lock = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lock) return;
  // An existing folder is updated in place: `npm ci` would delete the Node that may be running this script.
  if (!run(existsSync('node_modules') ? 'npm install --include=dev' : 'npm ci --include=dev')) {
    fail('The packages could not be installed. The first run needs a network connection.');
  }
  writeFileSync(STAMP, lock);
}

async function installBrowser() {
  if (await findChromium()) return;
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  if (canUseApt) run('apt-get update -qq && apt-get install -y -qq chromium');
  if (!(await findChromium())) run('npx playwright install chromium');
  if (!(await findChromium()))
    fail('No browser could be installed. Install Chrome or Chromium, or set CHROMIUM to one.');
}

installPackages();
if (process.argv.includes('--browser')) await installBrowser();
