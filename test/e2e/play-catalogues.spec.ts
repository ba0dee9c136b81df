import { expect } from '@playwright/test';
import { openDemo, test } from '../support/browser';
import { ABRIDGED_WATCH, WATCH_CATALOGUE } from '../support/list-writers';
import { enterPlay, openTab, press, region } from '../support/play-demo';

const fileOf = (name: string, content: object) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(JSON.stringify(content)),
});

test('fills a waiting list from catalogues added in one go, and keeps its leader through a rename', async ({
  startApp,
  startBrowser,
}) => {
  const page = await (await startBrowser()).newPage();
  await openDemo(page, (await startApp()).url);
  await enterPlay(page);

  await press(region(page, 'Red side'), 'Add a list…');
  await page.keyboard.insertText(ABRIDGED_WATCH);
  await expect(region(page, 'Preview')).toContainText('default weapons');
  await page
    .getByLabel('Choose a file…')
    .setInputFiles([
      fileOf('watch.json', { catalogue: WATCH_CATALOGUE }),
      fileOf('system.json', { gameSystem: { name: 'Dusk' } }),
      fileOf('other.json', { name: 'a package' }),
    ]);
  await expect(page.getByRole('listitem', { name: 'other.json' })).toContainText('not an army list');
  await press(page, 'Add 2 files');
  await expect(region(page, 'Preview')).toContainText('3x Long gun 24"');
  await expect(region(page, 'Preview')).not.toContainText('Lacks');
  await press(page, 'Only save');

  await openTab(page, 'Rules & saves');
  await press(page.getByRole('listitem', { name: 'Night Watch' }), 'Edit');
  await press(page, /^Watchmen/);
  await page.getByLabel('Unit name').fill('');
  await page.getByLabel('Unit name').fill('Owls');
  await expect(page.getByRole('button', { name: /^Lamp Warden/ })).toContainText('joins Owls');
  await page.getByLabel('Army name').fill('x'.repeat(81));
  await expect(page.getByText('At most 80 characters.', { exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Save army' })).toBeDisabled();
});
