import { expect, type Page } from '@playwright/test';
import { resizeSetup } from '../../src/optics/setup';
import { readJson } from '../support/app';
import { DEMO_IMAGE, expectLive, test } from '../support/browser';
import { connect } from '../support/engine-client';
import { press } from '../support/play-demo';

const [SMALL, MEDIUM] = ['small-overhead', 'medium-tilted'].map((name) => `test/fixtures/tables/${name}`);
const setupOf = (folder: string) => ({ ...readJson(`${folder}/setup.json`), image: DEMO_IMAGE });

async function openPhoto(page: Page, folder: string) {
  if (await page.getByRole('button', { name: 'Set-up' }).isVisible()) {
    await press(page, 'Set-up');
    await press(page, 'Choose another source');
  }
  await page.locator('input[type=file]').setInputFiles(`${folder}/photo.jpg`);
}

test('a game belongs to its table, and is carried into a corrected size', async ({ startApp, startBrowser }) => {
  const [app, browser] = [await startApp(), await startBrowser()];
  const [host, engine] = [await browser.newPage(), connect(app.url)];
  await host.goto(app.url);
  const seen = async (folder: string) => {
    const { width } = setupOf(folder).table;
    const isAllSeen = ({ models }) => models.length > 0 && models.every(({ state }) => state === 'seen');
    return (await engine.until((state) => state.table?.width === width && state.view === 'live' && isAllSeen(state)))
      .models;
  };
  const mark = async (folder: string, setup = setupOf(folder)) => {
    await openPhoto(host, folder);
    await expect(host.getByLabel('Camera height')).toBeVisible();
    await engine.send({ type: 'calibrate', setup });
    await expectLive(host);
  };

  await test.step('terrain and a unit are placed while the size is wrong', async () => {
    await mark(SMALL, resizeSetup(setupOf(SMALL), { width: 36, depth: 24.5 }));
    const { models } = await engine.until(({ models, play }) => models.length > 20 && play.offers.length > 0);
    await engine.send({ type: 'settle-terrain', accept: true });
    await engine.send({ type: 'create-unit', side: 'red', models: models.slice(0, 10).map(({ id }) => id) });
    await engine.send({ type: 'set-mode', mode: 'play' });
  });

  const [x] = engine.state.play.terrain[0].outline[0];
  await engine.send({ type: 'calibrate', setup: setupOf(SMALL) });
  const first = await seen(SMALL);
  await expect(host.getByRole('alert').filter({ hasText: 'marked anew, at 44 × 30 in' })).toBeVisible();
  expect(engine.state.play.terrain[0].outline[0][0]).toBeCloseTo((x * 44) / 36, 0);
  const sizes = first.flatMap(({ footprint }) => footprint.diameterMm ?? []);
  expect([32, 40, 50, 60]).toEqual(expect.arrayContaining([...new Set(sizes)]));

  await test.step('another photo is asked about, and the first has its own models again', async () => {
    await mark(MEDIUM);
    await expect(host.getByRole('alert').filter({ hasText: 'Do they stand here' })).toBeVisible();
    await press(host, 'Set-up');
    await host.getByLabel('Use with its photo…').setInputFiles(`${MEDIUM}/photo.jpg`);
    await expect(host.getByText('was marked on another photo')).toBeVisible();
    await host.getByLabel('Use with its photo…').setInputFiles(`${SMALL}/photo.jpg`);
    expect((await seen(SMALL)).length).toBe(first.length);
    await expect(host.getByText('Do they stand here')).toHaveCount(0);
  });

  await test.step('the other table starts afresh', async () => {
    await openPhoto(host, MEDIUM);
    await press(host, 'No, start afresh');
    await engine.until(({ gameIsElsewhere }) => !gameIsElsewhere);
    await seen(MEDIUM);
    expect([engine.state.play.terrain, engine.state.play.units[0].models]).toEqual([[], []]);
  });
});
