import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { CLI, scratchFolder } from '../support/app';
import { DEMO_SETUP, DEMO_TRUTH, openDemo, openProjector, test } from '../support/browser';
import { enterPlay, expectLastAction, openTab, press, question, showNextPicture } from '../support/play-demo';

const SIDE = '<i>Ann & Bo</i>';

function demoGame() {
  const units = [...Map.groupBy(DEMO_TRUTH[0].models, ({ unit }) => unit)].map(([id, models]) => ({
    id,
    side: id.startsWith('red') ? SIDE : 'blue',
    leader: models[0].id,
    awareness: 12,
    weaponRange: 24,
    models: models.map(({ id, footprint }) => ({ id, footprint })),
  }));
  return JSON.stringify({ format: 1, ruleset: 'm42', table: DEMO_SETUP.table, terrain: [], units });
}

test('replays a move, puts it back by the projector, and exports the kept game', async ({ startApp, startBrowser }) => {
  const [app, browser, folder] = [await startApp(), await startBrowser(), scratchFolder()];
  const host = await browser.newPage();
  await openDemo(host, app.url);
  await enterPlay(host);
  await openTab(host, 'Rules & saves');
  writeFileSync(join(folder, 'club.json'), demoGame());
  await host.getByLabel('Open game…').setInputFiles(join(folder, 'club.json'));
  await expectLastAction(host, 'opened from club.json');
  await press(host, 'Next phase');
  await showNextPicture(host);

  await openTab(host, 'Log');
  await press(host, 'Replay…');
  const replay = host.getByRole('dialog', { name: 'Replay' });
  const happened = replay.getByRole('region', { name: 'What happened' });
  await expect(happened).toContainText('1 model of blue-troopers moved');
  await host.keyboard.press('n');
  await host.keyboard.press('Home');
  await expect(happened).toHaveText('The table at the start.');
  await host.keyboard.press('End');
  await press(replay, /^Put it back/);
  await expect(question(host, '4 of 5 models home')).toBeVisible();
  await expectLastAction(host, 'The Action phase begins');
  const projector = await openProjector(host);
  await expect(projector.locator('.label', { hasText: '4/5' })).toBeVisible();
  await projector.close();
  await press(host, 'Close');
  await press(host, 'Back');
  await press(question(host, '5 of 5 models home'), 'Play on');
  await expectLastAction(host, 'blue-troopers is put back');

  await openTab(host, 'Rules & saves');
  await press(host, 'New game…');
  await press(host, 'Start from nothing');
  await expectLastAction(host, 'begins');
  await openTab(host, 'Rules & saves');
  await press(host, 'Earlier games…');
  await press(host.getByRole('listitem').filter({ hasText: SIDE }), 'Replay');
  const [download] = await Promise.all([host.waitForEvent('download'), press(replay, 'Save as a page…')]);
  await download.saveAs(join(folder, 'battle.html'));
  await press(replay, 'Close');
  const kept = host.getByRole('list', { name: 'Earlier games' }).getByRole('listitem');
  await expect(kept.first()).toContainText(' v ');
  await press(kept, 'Rename');
  await host.getByRole('textbox', { name: 'Name of the game' }).fill('<b>Club night');
  await host.keyboard.press('Enter');
  await press(kept, 'Delete');
  await press(host.getByRole('dialog', { name: 'Delete' }), 'Cancel');
  await press(kept.filter({ hasText: '<b>Club night' }), 'Open');
  await expectLastAction(host, 'opened from m42-');
  await app.stop();

  await host.goto(pathToFileURL(join(folder, 'battle.html')).href);
  await expect(host.getByRole('heading', { level: 1 })).toContainText(SIDE);
  await expect(host.getByRole('img')).toHaveCount(2);
  const printed = execFileSync(process.execPath, [CLI, 'report', join(app.data, 'demo', 'game.json')]);
  expect(String(printed)).toContain('blue-troopers is put back');
});
