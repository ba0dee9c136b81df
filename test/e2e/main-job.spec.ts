import { _electron, expect, type Page } from '@playwright/test';
import { join } from 'node:path';
import { shapesOf } from '../../src/overlay/overlay';
import { centerOf } from '../../src/geometry/footprint';
import { tableCorners } from '../../src/geometry/spaces';
import { findElectron } from '../../src/hosts/cli/electron-runtime';
import { applyHomography, fitHomography } from '../../src/optics/homography';
import { decodePicture } from '../../src/storage/pictures/pictures';
import { BUILT, scratchFolder } from '../support/app';
import { DEMO_SETUP, DEMO_TRUTH, expectLive, openProjector, tapInches, test, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { calibrateByClicks, modelOn, rangeLabel, startCamera, trueDistance, truthOf } from '../support/measuring';
import { ringErrors } from '../support/ring-pixels';
import { demoPicture, webcamVideo } from '../support/webcam';

type Launch = (data: string, flags: string[]) => Promise<{ page: Page; quit(): Promise<unknown> }>;

const MOVER = 'blue-troopers-4';
const isClear = (distance) => Math.abs((distance % 1) - 0.5) < 0.3;
/** A model whose range to the mover changes, and is never a close call. */
const SHOOTER = DEMO_TRUTH[0].models.find(({ id, side, footprint }) => {
  const [before, after] = [trueDistance(id, MOVER, 0), trueDistance(id, MOVER, 1)];
  return side === 'red' && footprint.shape === 'round' && isClear(before) && isClear(after) && before - after > 1;
}).id;
/** Where the test drags the projector's corners, as shares of its window: a keystone. */
const KEYSTONE = [
  [0.2, 0.1],
  [0.82, 0.12],
  [0.9, 0.92],
  [0.12, 0.88],
];

async function dragCorners(projector: Page) {
  await projector.getByRole('button', { name: 'Drag the corners' }).click();
  const [width, height] = await projector.evaluate(() => [innerWidth, innerHeight]);
  for (const [i, [x, y]] of KEYSTONE.entries()) {
    await projector
      .getByLabel(`Corner ${i + 1}`)
      .locator('circle')
      .hover({ force: true });
    await projector.mouse.down();
    await projector.mouse.move(x * width, y * height, { steps: 3 });
    await projector.mouse.up();
  }
  await projector.getByRole('button', { name: 'Done' }).click();
  await expect(projector.getByLabel('Corner 1')).toBeHidden();
}

async function playMainJob(launch: Launch) {
  const [data, video] = [join(scratchFolder(), 'data'), webcamVideo(await demoPicture(0))];
  const { page, quit } = await launch(data, webcamFlags(video.path));
  await startCamera(page);
  await calibrateByClicks(page);

  const engine = connect(page.url(), 'projector');
  const { models } = await engine.until(({ models }) => modelOn(models, truthOf(MOVER)));
  const range = (step) => `${Math.floor(trueDistance(SHOOTER, MOVER, step))}″`;
  const mover = modelOn(models, truthOf(MOVER)).id;
  await tapInches(page, centerOf(truthOf(SHOOTER)));
  await expect(rangeLabel(page, mover)).toHaveText(range(0));

  video.show(await demoPicture(1));
  await expect(rangeLabel(page, mover)).toHaveText(range(1));

  const projector = await openProjector(page);
  await dragCorners(projector);
  await expect(rangeLabel(projector, mover)).toHaveText(range(1));
  const picture = await decodePicture(await projector.screenshot());
  const corners = KEYSTONE.map(([x, y]) => [x * picture.width - 0.5, y * picture.height - 0.5]);
  const toTable = fitHomography(corners, tableCorners(DEMO_SETUP.table));
  // Ranges round down, so the 12 in ring is 13 in from the base.
  const errors = ringErrors(
    picture,
    (at) => applyHomography(toTable, at),
    truthOf(SHOOTER),
    13,
    shapesOf(engine.state.projected),
  );
  expect(errors.length).toBeGreaterThan(8);
  expect(Math.max(...errors)).toBeLessThan(0.2);
  const lit = picture.data.filter((level, i) => i % 4 < 3 && level > 0).length;
  expect(lit / (3 * picture.width * picture.height)).toBeLessThan(0.1);
  await quit();

  const next = await launch(data, webcamFlags(video.path));
  await expectLive(next.page);
  await tapInches(next.page, centerOf(truthOf(SHOOTER)));
  const again = await connect(next.page.url()).until(({ measuring }) => measuring.from);
  await expect(rangeLabel(next.page, modelOn(again.models, truthOf(MOVER, 1)).id)).toHaveText(range(1));
  expect(again.rig.projector.anchors[2].at[0]).toBeCloseTo(KEYSTONE[2][0], 2);
  await next.quit();
}

test('in Chromium: from a webcam to ranges on screen and on the projector', async ({ startApp, startBrowser }) => {
  await playMainJob(async (data, flags) => {
    const [app, page] = [await startApp({ data }), await (await startBrowser(flags)).newPage()];
    await page.goto(app.url);
    return {
      page,
      quit: () =>
        page
          .context()
          .close()
          .then(() => app.stop()),
    };
  });
});

test('in Electron: from a webcam to ranges on screen and on the projector', async () => {
  const electron = findElectron();
  if ('unavailable' in electron) {
    if (process.env.REQUIRE_ELECTRON) throw new Error(`Electron cannot run: ${electron.unavailable}`);
    return test.skip(true, `Electron cannot run: ${electron.unavailable}`);
  }
  const started = [];
  await playMainJob(async (data, flags) => {
    const env = { ...process.env, TABLESIGHT_DATA: data, TABLESIGHT_PORT: '0', TABLESIGHT_SHARE_ON: '127.0.0.1' };
    const args = [join(BUILT, 'electron.js'), ...flags];
    const app = await _electron.launch({ executablePath: electron.path, args, env });
    started.push(app);
    const page = await app.firstWindow();
    expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);
    return { page, quit: () => app.close() };
  }).finally(() => Promise.allSettled(started.map((app) => app.close())));
});
