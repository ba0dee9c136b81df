import { expect, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shapesOf } from '../../src/overlay/overlay';
import { centerOf } from '../../src/geometry/footprint';
import { scratchFolder } from '../support/app';
import { DEMO_IMAGE, DEMO_SETUP, expectLive, openDemo, tapInches, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { calibrateByClicks, modelOn, startCamera, truthOf } from '../support/measuring';
import { demoPicture, webcamVideo } from '../support/webcam';

/** While `window.cameraError` is set, opening the camera fails with it, as it does in a browser. */
const makeCameraFallible = (page: Page) =>
  page.addInitScript(() => {
    const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = (wanted) =>
      window.cameraError ? Promise.reject(new DOMException('', window.cameraError)) : real(wanted);
  });
/** Gives the camera a manual exposure that it forgets when it is opened again, and a focus that ignores requests. */
const giveCameraControls = (page: Page) =>
  page.addInitScript(() => {
    const { prototype } = MediaStreamTrack;
    prototype.getCapabilities = () => ({ exposureMode: ['continuous', 'manual'], focusMode: ['continuous', 'manual'] });
    prototype.applyConstraints = async function ({ advanced: [{ exposureMode }] }) {
      this.exposureMode = exposureMode ?? this.exposureMode;
    };
    prototype.getSettings = function () {
      return { exposureMode: this.exposureMode ?? 'continuous', focusMode: 'continuous' };
    };
  });
const failCamera = (page: Page, name?: string) => page.evaluate((name) => void (window.cameraError = name), name);
const idsOf = ({ models }) => models.map(({ id }) => id);

test('a camera that is absent, forbidden, busy, unplugged or frozen is reported, and the game goes on', async ({
  startApp,
  startBrowser,
}) => {
  const { url } = await startApp();
  const page = await (await startBrowser(webcamFlags(webcamVideo(await demoPicture(0)).path))).newPage();
  await makeCameraFallible(page);
  await giveCameraControls(page);
  await page.goto(url);
  for (const [name, message] of [
    ['NotFoundError', 'No camera was found'],
    ['NotAllowedError', 'may not use the camera'],
    ['NotReadableError', 'Another program is using the camera'],
  ]) {
    await failCamera(page, name);
    await startCamera(page);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await failCamera(page);
  await startCamera(page);
  await calibrateByClicks(page);
  await tapInches(page, centerOf(truthOf('blue-troopers-1')));
  const [engine, ranges] = [connect(url), page.locator('.label')];
  const before = idsOf(await engine.until(({ measuring }) => measuring.from));

  await failCamera(page, 'NotFoundError');
  await page.evaluate(() => document.querySelector('video').srcObject.getTracks()[0].stop());
  await expect(page.getByRole('alert')).toContainText('unplugged');
  await expect(ranges).toHaveCount(0);
  await failCamera(page);
  await expect(ranges.first()).toBeVisible();

  await page.evaluate(() => document.querySelector('video').pause());
  await expect(page.getByRole('alert')).toContainText('ranges are paused');
  await expect(ranges).toHaveCount(0);
  await expect(ranges.first()).toBeVisible();
  expect(idsOf(engine.state)).toEqual(before);
  await page.getByRole('button', { name: 'Set-up' }).click();
  await expect(page.getByText('Locked: exposure. Left to the camera: focus, white balance.')).toBeVisible();
  expect(await page.evaluate(() => document.querySelector('video').srcObject.getTracks()[0].exposureMode)).toBe(
    'manual',
  );

  await page.getByRole('button', { name: '720p' }).click();
  await expect(page.getByText('It gives 1280 × 720')).toBeVisible();
  await expect(ranges.first()).toBeVisible();
  expect(idsOf(engine.state)).toEqual(before);
});

test('frames that the browser will not copy, or a host that goes down, never freeze the table under "Live"', async ({
  startApp,
  startBrowser,
}) => {
  const [app, video] = [await startApp(), webcamVideo(await demoPicture(0))];
  const page = await (await startBrowser(webcamFlags(video.path))).newPage();
  await page.addInitScript(() => {
    const { prototype } = VideoFrame;
    const { copyTo } = prototype;
    prototype.copyTo = function (bytes) {
      if (window.copies === 'rejected') return Promise.reject(new DOMException('', 'InvalidStateError'));
      // WebKit ignores the options.
      return window.copies === 'hung' ? new Promise(() => undefined) : copyTo.call(this, bytes);
    };
  });
  const setCopies = (how) => page.evaluate((how) => void (window.copies = how), how);
  const [engine, pill, ranges] = [connect(app.url), page.locator('.top-bar .pill'), page.locator('.label')];
  const showsMover = async (step) => {
    video.show(await demoPicture(step));
    await engine.until(({ models, view }) => view === 'live' && modelOn(models, truthOf('blue-troopers-4', step)));
  };
  await page.goto(app.url);
  await setCopies('rejected');
  await startCamera(page);
  await expect(page.getByText('1 of 8')).toBeVisible();
  await engine.send({ type: 'calibrate', setup: { ...DEMO_SETUP, image: DEMO_IMAGE } });
  await showsMover(0);

  await setCopies('hung');
  await showsMover(1);
  await setCopies('unconverted');
  await showsMover(0);
  expect(engine.state.models.filter(({ state }) => state === 'seen').length).toBeGreaterThan(32);

  await tapInches(page, centerOf(truthOf('blue-troopers-1')));
  await expect(ranges.first()).toBeVisible();
  await app.stop('SIGKILL');
  await expect(pill).toHaveText('Paused');
  await expect(ranges).toHaveCount(0);
});

test('a vision process that dies is restarted with nothing lost', async ({ startApp, startBrowser }) => {
  test.skip(process.platform === 'win32', 'It finds the process with pgrep.');
  const [app, page] = [await startApp(), await (await startBrowser()).newPage()];
  await openDemo(page, app.url);
  await tapInches(page, centerOf(truthOf('blue-troopers-1')));
  const engine = connect(app.url);
  const before = await engine.until(({ measuring }) => measuring.from);

  const paused = engine.until(({ view }) => view !== 'live');
  process.kill(Number(execFileSync('pgrep', ['-P', String(app.pid)])), 'SIGKILL');
  expect(shapesOf((await paused).overlay).filter(({ kind }) => kind === 'label')).toEqual([]);
  const after = await engine.until(({ view }) => view === 'live');
  expect(idsOf(after)).toEqual(idsOf(before));
  await expect(page.locator('.label').first()).toBeVisible();
});

test('a missing or damaged model file is named, and can be put right without a restart', async ({
  startApp,
  startBrowser,
}) => {
  const folder = scratchFolder();
  const [app, page] = [await startApp({ args: ['--models', folder] }), await (await startBrowser()).newPage()];
  await page.goto(app.url);
  await expect(page.getByRole('alert')).toContainText('bases.onnx: the model file is missing');
  writeFileSync(join(folder, 'bases.onnx'), 'not a model');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByRole('alert')).toContainText('bases.onnx: the file is damaged');
  for (const name of ['bases.onnx', 'areas.onnx']) copyFileSync(join('models', name), join(folder, name));
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByRole('button', { name: 'Try the demo table' }).click();
  await expectLive(page);
});
