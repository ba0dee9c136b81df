import { expect } from '@playwright/test';
import { shapesOf } from '../../src/overlay/overlay';
import { readPicture } from '../../src/storage/pictures/pictures';
import { DEMO_TRUTH, expectLive, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { calibrateByClicks, modelOn, startCamera } from '../support/measuring';
import { enterPlay, placeSampleArmies, region, selectUnit, targetRow } from '../support/play-demo';
import { demoPicture, webcamVideo } from '../support/webcam';

const idsOn = (models, step, unit) =>
  DEMO_TRUTH[step].models
    .filter((model) => model.unit === unit)
    .map(({ footprint }) => modelOn(models, footprint)?.id)
    .sort();

test('on video, a unit moves under an arm and the camera is bumped: every model stays in its unit', async ({
  startApp,
  startBrowser,
}) => {
  const [{ url }, video] = [await startApp(), webcamVideo(await demoPicture(1))];
  const page = await (await startBrowser(webcamFlags(video.path))).newPage();
  const engine = connect(url, 'projector');
  await page.goto(url);
  await startCamera(page);
  await calibrateByClicks(page);
  await enterPlay(page);
  await expect(region(page, 'Red side').getByRole('button')).toHaveText(['Add a list…']);
  const host = connect(url);
  await host.send({ type: 'muster', army: 'Red Horde', side: 'red' });
  await host.send({ type: 'muster', army: 'Blue Vanguard', side: 'blue' });
  await placeSampleArmies(page);
  await selectUnit(page, 'Scouts');
  const guard = idsOn(engine.state.models, 1, 'red-guard');
  expect(guard).not.toContain(undefined);
  const shown = await targetRow(page, 'Guard').innerText();

  video.show(await demoPicture(2));
  const { models } = await engine.until(({ models }) => models.some(({ state }) => state === 'covered'));
  expect(models.filter(({ state }) => state === 'missing')).toEqual([]);

  video.show(await demoPicture(3));
  await expect.poll(() => idsOn(engine.state.models, 3, 'red-guard')).toEqual(guard);
  await expect(page.getByRole('heading', { name: 'Guard', exact: true })).toBeVisible();
  await selectUnit(page, 'Scouts');
  await expect(targetRow(page, 'Guard')).not.toHaveText(shown, { useInnerText: true });

  video.show(await demoPicture(4));
  const before = await engine.until(({ models }) => models.filter(({ state }) => state === 'missing').length === 2);

  const paused = engine.until(({ view }) => view === 'bumped');
  video.show(await readPicture('test/fixtures/bumped.jpg'));
  expect(shapesOf((await paused).projected)).toEqual([]);
  const after = await engine.until(({ view }) => view === 'live');
  await expectLive(page);
  for (const unit of new Set(DEMO_TRUTH[4].models.map(({ unit }) => unit))) {
    expect(idsOn(after.models, 4, unit), unit).toEqual(idsOn(before.models, 4, unit));
  }
  expect(after.rig.setup.points).not.toEqual(before.rig.setup.points);
});
