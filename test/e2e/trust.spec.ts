import { expect } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { shapesOf } from '../../src/overlay/overlay';
import { centerOf } from '../../src/geometry/footprint';
import { tableToCamera } from '../../src/optics/camera';
import { CLI, scratchFolder } from '../support/app';
import { DEMO_CAMERA, DEMO_IMAGE, DEMO_SETUP, expectLive, tapInches, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { clickPixel, modelOn, startCamera, truthOf } from '../support/measuring';
import { press } from '../support/play-demo';
import { defocused, lit } from '../support/spoil';
import { demoPicture, webcamVideo } from '../support/webcam';

test('a bad picture is named on every display; Check my rig explains it, and its recording replays', async ({
  startApp,
  startBrowser,
}) => {
  const picture = await demoPicture(0);
  const [{ url }, video] = [await startApp(), webcamVideo(picture)];
  const browser = await startBrowser(webcamFlags(video.path));
  const [page, stream] = [await browser.newPage(), await browser.newPage()];
  const [engine, pill] = [connect(url), page.locator('.top-bar .pill')];
  await page.goto(url);
  await startCamera(page);
  await engine.until(({ rig }) => rig.source);
  await engine.send({ type: 'calibrate', setup: { ...DEMO_SETUP, image: DEMO_IMAGE } });
  await expectLive(page);
  await tapInches(page, centerOf(truthOf('blue-troopers-1')));
  const projector = connect(url, 'projector');
  const projects = (text) =>
    projector.until(({ projected }) => shapesOf(projected).some((shape) => shape.text?.includes(text)));

  video.show(lit(picture, (x) => (x > 0.72 ? 0.04 : 1)));
  await expect(pill).toHaveText('Poor picture');
  await expect(page.getByRole('alert')).toContainText('The right of the table is too dark');
  await expect(page.getByLabel('Ranges', { exact: true })).toContainText('too dark');
  await projects('″?');
  await stream.goto(`${url}#stream`);
  await expect(stream.getByRole('alert')).toContainText('too dark');
  await stream.close();

  video.show(defocused(picture, 3.5));
  await expect(page.getByRole('alert')).toContainText('out of focus, so ranges are paused');
  await expect(pill).toHaveText('Paused');
  await projects('Ranges paused: out of focus');
  await press(page, 'See why');
  await expect(page.getByLabel('What to change')).toContainText('refocus');
  await expect(page.getByLabel('top left')).toContainText('Blurred');
  await press(page, 'Measure anyway');
  await expect(page.getByRole('alert')).toContainText('ranges may be wrong');
  video.show(picture);
  await expectLive(page);
  await expect(page.getByLabel('middle')).toContainText(/±0\.1\d″Sharp.*Light.*31 px\/in/);
  await expect(page.getByText(/\d+ frames a second\./)).toBeVisible();

  await press(page, 'Start recording');
  await expect(page.getByText('Stop and save (1 s)')).toBeVisible();
  video.show(await demoPicture(1));
  await expect(page.getByText('Stop and save (3 s)')).toBeVisible();
  const [saved, path] = [page.waitForEvent('download'), join(scratchFolder(), 'fault.zip')];
  await page.getByText('Stop and save').click();
  await (await saved).saveAs(path);

  for (const x of [4, 40]) await clickPixel(page, tableToCamera(DEMO_CAMERA, [x, 20]));
  await page.getByLabel('The tape reads').fill('36');
  await expect(page.getByText('The calibration is good')).toBeVisible();
  await page.getByLabel('The tape reads').fill('35');
  await page.getByRole('button', { name: 'Trust the tape' }).click();
  await engine.until(({ table }) => Math.abs(table.width - (44 * 35) / 36) < 0.2);
  await expect(page.getByText('The calibration is good')).toBeVisible();
  await page.close();

  const replay = spawnSync(process.execPath, [CLI, 'track', path, '--json'], { encoding: 'utf8', maxBuffer: 1e8 });
  const lines = replay.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const mover = modelOn(lines[0].models, truthOf('blue-troopers-4', 0));
  expect(modelOn(lines.at(-1).models, truthOf('blue-troopers-4', 1)).id).toBe(mover.id);
  expect(lines.at(-1)).toMatchObject({ view: 'live', trust: { level: 'full', problems: [] } });
});
