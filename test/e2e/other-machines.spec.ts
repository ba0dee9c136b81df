import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { BUILT, CLI, scratchFolder } from '../support/app';
import { DEMO_IMAGE, launchChromium, test } from '../support/browser';
import { connect } from '../support/engine-client';

test('a browser that is too old gets a sentence, and no script has a lookbehind', async ({ startApp }) => {
  const assets = join(BUILT, '..', 'renderer', 'assets');
  const scripts = readdirSync(assets).filter((name) => name.endsWith('.js'));
  expect(scripts).not.toEqual([]);
  expect(scripts.filter((name) => /\(\?<[=!]/.test(readFileSync(join(assets, name), 'utf8')))).toEqual([]);

  // The app's own script fails in these pages, as it would there.
  const [{ url }, browser] = [await startApp(), await launchChromium()];
  const [lacking, unparsing] = [await browser.newPage(), await browser.newPage()];
  await lacking.addInitScript(() => delete Array.prototype.toSorted);
  await unparsing.route('**/assets/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '1 +* 2' }));
  for (const page of [lacking, unparsing]) {
    await page.goto(url);
    await expect(page.getByRole('alert')).toContainText('This browser is too old for Tablesight');
  }
  await browser.close();
});

test('the second of two identical cameras can be opened', async ({ startApp, startBrowser }) => {
  const { url } = await startApp();
  const flags = ['--use-fake-device-for-media-stream=device-count=2', '--use-fake-ui-for-media-stream'];
  const page = await (await startBrowser(flags)).newPage({ permissions: ['camera'] });
  await page.addInitScript(() => Object.defineProperty(MediaDeviceInfo.prototype, 'label', { get: () => 'C920' }));
  await page.goto(url);
  await page.getByRole('button', { name: 'C920 (2)' }).click();
  await connect(url).until(({ rig }) => rig.source?.label === 'C920 (2)');
  const opened = () => page.evaluate(() => document.querySelector('video')?.srcObject.getTracks()[0].label);
  await expect.poll(opened).toBe('fake_device_1');
});

test('closing with unsaved work says so in one line', async () => {
  const blocker = join(scratchFolder(), 'file');
  writeFileSync(blocker, '');
  const flags = ['--port', '0', '--data', join(blocker, 'data')];
  const child = spawn(process.execPath, ['--no-warnings', CLI, 'serve', ...flags]);
  const [complaint, ended] = [text(child.stderr), once(child, 'exit')];
  try {
    const [greeting] = await once(child.stdout, 'data');
    const source = { kind: 'demo', label: 'Demo' };
    await connect(/http:\S+/.exec(greeting)![0]).send({ type: 'use-source', source, size: DEMO_IMAGE });
  } finally {
    child.kill();
  }
  expect(await complaint).toMatch(/^tablesight: The last changes to .*the set-up are not saved\. .*not a folder\.\n$/);
  expect(await ended).toEqual([1, null]);
});
