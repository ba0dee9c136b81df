import { expect, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { cornerMarker } from '../../scripts/printables/sheets';
import { apart } from '../../src/geometry/vector';
import { cameraToTable, tableToCamera } from '../../src/optics/camera';
import { readPicture } from '../../src/storage/pictures/pictures';
import { DEMO_CAMERA, DEMO_SETUP, expectLive, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { calibrateByClicks, clickPixel, modelOn, startCamera, truthOf } from '../support/measuring';
import { layPrint } from '../support/pictures';
import { press } from '../support/play-demo';
import { demoPath, demoPicture, webcamVideo } from '../support/webcam';

const choose = (page: Page, file) => page.locator('input[type=file]').setInputFiles(file);

test('a photo: an unreadable one is refused, crossed points are named, and a tape checks the fit', async ({
  startApp,
  startBrowser,
}) => {
  const page = await (await startBrowser()).newPage();
  await page.goto((await startApp()).url);
  await choose(page, { name: '<b>notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('not a picture') });
  await expect(page.getByRole('alert')).toContainText('<b>notes.jpg: not a picture');
  await choose(page, 'test/pictures/quarters.heic');
  await expect(page.getByRole('alert')).toContainText('HEIC pictures cannot be read');
  await choose(page, 'test/pictures/quarters-turned.webp');
  const topLeft = (canvas) => [canvas.width, canvas.getContext('2d').getImageData(0, 0, 1, 1).data[1]];
  expect(await page.locator('.backdrop canvas').evaluate(topLeft)).toEqual([64, 180]);
  await press(page, 'Cancel');

  await choose(page, demoPath(0));
  await press(page, '44 × 30');
  for (const index of [0, 1, 3, 2]) await clickPixel(page, DEMO_SETUP.points[index].pixel);
  await expect(page.getByRole('alert')).toContainText(/point [34]/i);
  await press(page, 'Start again');
  for (const { pixel } of DEMO_SETUP.points) await clickPixel(page, pixel);

  await press(page, 'Check against a tape');
  await clickPixel(page, tableToCamera(DEMO_CAMERA, [4, 15]));
  await clickPixel(page, tableToCamera(DEMO_CAMERA, [40, 15]));
  await page.getByLabel('The tape reads').fill('36"');
  await expect(page.getByText('The calibration is good')).toBeVisible();
  await page.getByLabel('The tape reads').fill('35,5');
  await expect(page.getByText(/They differ by 0\.[45]/)).toBeVisible();
  await press(page, 'Start measuring');
  await expectLive(page);

  await press(page, 'Set-up');
  const download = page.waitForEvent('download');
  await press(page, 'Export labelled frame');
  const files = unzipSync(readFileSync(await (await download).path()));
  expect(Object.keys(files)).toEqual(['photo.jpg', 'setup.json', 'truth.json']);
  const { models } = JSON.parse(Buffer.from(files['truth.json']).toString());
  expect(modelOn(models, truthOf('blue-troopers-1'))).toBeDefined();
});

test('marking holds the picture still, and takes no size from a mistyped one', async ({ startApp, startBrowser }) => {
  const page = await (await startBrowser()).newPage();
  await page.goto((await startApp()).url);
  await choose(page, demoPath(0));
  await press(page, '44 × 30');
  const picture = await page.locator('.sheet').boundingBox();
  for (const { pixel } of DEMO_SETUP.points.slice(0, 3)) await clickPixel(page, pixel);
  await clickPixel(page, [DEMO_SETUP.points[3].pixel[0], 1150]);
  await expect(page.locator('.marker')).toHaveCount(4);
  expect(await page.locator('.sheet').boundingBox()).toEqual(picture);

  const [top, finish] = [page.getByLabel('Top edge'), page.getByRole('button', { name: 'Use corners only' })];
  await expect(finish).toBeEnabled();
  await top.selectText();
  await top.pressSequentially('1120');
  await top.blur();
  await expect(top).toHaveValue('1120');
  await expect(page.getByText('1120 mm is 44.1 in')).toBeVisible();
  await expect(page.getByRole('button', { name: '44 × 30', exact: true })).toHaveAttribute('aria-pressed', 'true');
  await expect(finish).toBeDisabled();
  await press(page, '44 × 30');
  await expect(top).toHaveValue('44');
  await expect(finish).toBeEnabled();
});

test('printed markers find the corners, and the empty table can be learned', async ({ startApp, startBrowser }) => {
  const [empty, marked] = await Promise.all([0, 1].map(() => readPicture('test/fixtures/empty-table.jpg')));
  for (const [i, { inches }] of DEMO_SETUP.points.slice(0, 4).entries()) {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => 4.7 * f((i * Math.PI) / 2));
    layPrint(marked, await cornerMarker(i), (u, v) =>
      tableToCamera(DEMO_CAMERA, [inches[0] + u * cos - v * sin, inches[1] + u * sin + v * cos]),
    );
  }
  const [{ url }, video] = [await startApp(), webcamVideo(marked)];
  const page = await (await startBrowser(webcamFlags(video.path))).newPage();
  await page.goto(url);
  await startCamera(page);
  await press(page, '44 × 30');
  await page.getByText('Printed markers and lens board').click();
  const printable = await page.request.get(
    new URL(await page.getByRole('link', { name: 'Letter' }).first().getAttribute('href'), url).href,
  );
  expect((await printable.body()).subarray(0, 4).toString()).toBe('%PDF');
  await press(page, 'Measure the lens');
  await page.getByText('0 of 8 views').click();
  await press(page, 'Find the markers');
  await expect(page.getByText('All points fit')).toBeVisible();
  await press(page, 'Start measuring');
  await expectLive(page);
  const engine = connect(url);
  const { rig } = await engine.until(({ rig }) => rig.camera);
  for (const { pixel, inches } of DEMO_SETUP.points) {
    expect(apart(cameraToTable(rig.camera, pixel), inches)).toBeLessThan(0.06);
  }

  video.show(empty);
  await press(page, 'Set-up');
  await press(page, 'Learn this table');
  await expect(page.getByText('Learned', { exact: true })).toBeVisible();
  video.show(await demoPicture(0));
  await expect.poll(() => engine.state.models.filter(({ state }) => state === 'seen').length).toBeGreaterThan(32);
});

test('a video file is a source like a camera', async ({ startApp, startBrowser }) => {
  const [{ url }, page] = [await startApp(), await (await startBrowser()).newPage()];
  await page.goto(url);
  const recording = await page.evaluate(async () => {
    const image = Object.assign(new Image(), { src: '/demo/1-deployed.jpg' });
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
    const options = { mimeType: 'video/webm;codecs=vp8', videoBitsPerSecond: 30e6 };
    const recorder = new MediaRecorder(canvas.captureStream(), options);
    const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
    recorder.start();
    for (let frame = 0; frame < 10; frame++) {
      canvas.getContext('2d').drawImage(image, 0, 0);
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    recorder.stop();
    return new Uint8Array(await (await recorded).arrayBuffer());
  });
  await choose(page, { name: 'game.webm', mimeType: 'video/webm', buffer: Buffer.from(recording) });
  await calibrateByClicks(page);
  await press(page, 'Pause video');
  const { models, rig } = await connect(url).until(({ models }) => models.length > 30);
  expect(rig.source).toMatchObject({ kind: 'video', label: 'game.webm' });
  expect(modelOn(models, truthOf('blue-troopers-1'))).toBeDefined();
});
