import { expect } from '@playwright/test';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { agreementOf } from '../../scripts/refit/marking';
import { polygonCentroid } from '../../src/geometry/polygon';
import { tableToCamera } from '../../src/optics/camera';
import { Weights } from '../../src/storage/survey/weights';
import { readClub } from '../accuracy/nights';
import { CLI } from '../support/app';
import { DEMO_CAMERA, DEMO_TRUTH, pixelOnScreen, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { calibrateByClicks, startCamera } from '../support/measuring';
import { enterPlay, expectLastAction, openTab, press, region } from '../support/play-demo';
import { webcamVideo } from '../support/webcam';
import { realWeightsFolder } from '../support/weights';

const CLUB = 'test/fixtures/club';
const WITH_WEIGHTS = { TABLESIGHT_WEIGHTS: realWeightsFolder() };
const hasWeights = existsSync(new Weights(realWeightsFolder()).path);
const { bare, camera, setup, nights } = await readClub(CLUB);

const isAbout = (truth) => (piece) => agreementOf(truth.outline, piece.outline) >= 0.5;
const foundOf = (night, pieces) => night.pieces.filter((truth) => pieces.some(isAbout(truth))).length;

async function watch(first, app, startBrowser) {
  const video = webcamVideo(first, 3);
  const page = await (await startBrowser(webcamFlags(video.path))).newPage();
  await page.goto(app.url);
  await startCamera(page);
  const engine = connect(app.url);
  await calibrateByClicks(page, setup);
  await enterPlay(page);
  await openTab(page, 'Table');
  const tap = async (at) => {
    const { x, y } = await pixelOnScreen(page, tableToCamera(camera, at));
    await page.mouse.click(x, y);
  };
  return { video, page, engine, tap };
}

test('with no weights, says so, and finds what is put on the bare mat', async ({ startApp, startBrowser }) => {
  const { video, page, engine } = await watch(bare, await startApp(), startBrowser);
  await expect(region(page, 'Terrain survey')).toContainText('Until the survey has its weights');
  await press(page, 'Get the weights…');
  await page.getByLabel('Folder that holds the weights').fill(CLUB);
  await press(page, 'Take it from there');
  await expect(page.getByText('it does not hold the model.safetensors')).toBeVisible();

  await press(page, 'This is the bare mat');
  // It asks only if it takes some of the mat's print for terrain.
  if (await page.getByRole('dialog').isVisible()) await press(page, 'Yes, it is bare');
  await engine.until(({ survey, play }) => survey.bareMat && survey.progress === null && play.offers.length === 0);
  video.show(nights[0].frame);
  await engine.until(({ play }) => foundOf(nights[0], play.offers) >= 11);
  await press(page, 'Accept terrain');
  const { play } = await engine.until(({ play }) => play.terrain.length > 0);
  expect(play.terrain.length).toBeLessThanOrEqual(13);
});

test('surveys, outlines by tap, and knows a corrected piece after it is moved', async ({ startApp, startBrowser }) => {
  test.skip(!hasWeights, 'The survey lacks its weights: run `tablesight models`');
  const app = await startApp({ env: WITH_WEIGHTS });
  const { video, page, engine, tap } = await watch(nights[0].frame, app, startBrowser);
  await press(region(page, 'Terrain survey'), 'Cancel');
  await expect(region(page, 'Terrain survey')).toBeHidden();
  await press(page, 'Survey again');
  await expect(page.getByRole('progressbar', { name: 'Surveying the table' })).toBeVisible();
  const { play } = await engine.until(({ survey }) => survey.outlines, 120_000);
  expect(foundOf(nights[0], play.offers)).toBeGreaterThanOrEqual(11);

  const hill = nights[0].pieces.find(({ kind }) => kind === 'hill');
  const middle = polygonCentroid(hill.outline);
  await tap(middle);
  await press(page, 'Not terrain');
  await press(page, 'Done');
  await press(page, 'Accept terrain');
  await press(page, 'Outline terrain by tapping it');
  await tap(middle);
  await expectLastAction(page, 'Terrain is drawn');
  await press(page, 'Split');
  await tap([middle[0] + 3, middle[1]]);
  await expectLastAction(page, 'split into 2 pieces');
  await press(page, 'Undo');
  await expectLastAction(page, 'Terrain is drawn');
  await tap(middle);
  await press(page.getByRole('group', { name: 'Height (inches)' }), '8');
  await expectLastAction(page, '8 in high');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Forget 1 correction' })).toBeVisible();
  await expect.poll(() => readdirSync(join(app.data, 'collection'))).toHaveLength(1);

  video.show(nights[1].frame);
  const moved = await engine.until(({ play }) => play.offers.some(({ remembered }) => remembered), 120_000);
  const again = moved.play.offers.filter(({ remembered }) => remembered);
  expect(again).toMatchObject([{ height: 8 }]);
  expect(isAbout(nights[1].pieces.find(({ name }) => name === hill.name))(again[0])).toBe(true);
  await expect(region(page, 'Moved terrain')).toContainText('no longer where the game has them');
  await press(page, 'Remove them');
  await engine.until(({ play }) => play.terrain.length <= 3);
});

test('outlines on the command line, or says what is wrong', () => {
  const [photo, more] = ['demo/frames/1-deployed.jpg', ['--setup', 'demo/setup.json', '--json']];
  const refusal = (at) =>
    spawnSync(process.execPath, [CLI, 'outline', photo, ...more, '--at', at], { encoding: 'utf8' });
  expect(refusal('10')).toMatchObject({ status: 1, stderr: expect.stringContaining('X,Y') });
  expect(refusal('5000,10')).toMatchObject({ status: 1, stderr: expect.stringContaining('outside the picture') });
  expect(refusal('900,500')).toMatchObject({ status: 1, stderr: expect.stringContaining('tablesight models') });
  if (!hasWeights) return;

  const taps = DEMO_TRUTH[0].terrain.flatMap(({ outline }) => [
    '--at',
    tableToCamera(DEMO_CAMERA, polygonCentroid(outline)).join(),
  ]);
  const env = { ...process.env, ...WITH_WEIGHTS };
  const { terrain } = JSON.parse(
    execFileSync(process.execPath, [CLI, 'outline', photo, ...more, ...taps, '--at', '0,0'], { env, encoding: 'utf8' }),
  );
  expect(terrain.pop()).toBeNull();
  expect(DEMO_TRUTH[0].terrain.map((truth, i) => isAbout(truth)(terrain[i]))).not.toContain(false);
});
