import { expect } from '@playwright/test';
import { boundsOf, boundsOverlap } from '../../src/geometry/bounds';
import { centerOf } from '../../src/geometry/footprint';
import { tableCorners } from '../../src/geometry/spaces';
import { DEMO_SETUP, inchesOnScreen, openDemo, openProjector, tapInches, test } from '../support/browser';
import { truthOf } from '../support/measuring';
import { enterPlay, press } from '../support/play-demo';

test('the projector blacks out and explains a failed alignment; the stream and the help follow the host', async ({
  startApp,
  startBrowser,
}) => {
  const [{ url, stop }, browser] = [await startApp(), await startBrowser()];
  const host = await browser.newPage();
  await openDemo(host, url);
  await tapInches(host, centerOf(truthOf('blue-troopers-1')));
  const projector = await openProjector(host);
  const ranges = projector.locator('.label');
  await expect(ranges.first()).toBeVisible();

  // The demo's picture never shows the stripes.
  await press(host, 'Align automatically');
  await expect(host.getByRole('progressbar')).toBeVisible();
  await expect(host.getByText('The camera does not see the projector’s light')).toBeVisible();
  await expect(ranges.first()).toBeVisible();
  const dialog = host.getByRole('dialog', { name: 'Projector' });
  await press(dialog, 'Blackout');
  await expect(ranges).toHaveCount(0);
  await host.keyboard.press('b');
  await expect(ranges.first()).toBeVisible();
  await press(host, 'Close');
  await press(host, 'Blackout');
  await expect(ranges).toHaveCount(0);
  await host.keyboard.press('b');
  await expect(ranges.first()).toBeVisible();

  await host.keyboard.press('b');
  await expect(ranges).toHaveCount(0);
  await press(host, 'End blackout');
  await expect(ranges.first()).toBeVisible();

  const stream = await browser.newPage();
  await stream.goto(`${url}#stream`);
  await expect(stream.locator('.label').first()).toBeVisible();
  await expect(stream.locator('.backdrop img')).toHaveJSProperty('naturalWidth', 1280);
  await expect(stream.getByRole('button')).toHaveCount(0);
  await enterPlay(host);
  await expect(stream.getByText(/^Turn 1/)).toBeVisible();

  await host.keyboard.press('?');
  await expect(host.getByRole('dialog')).toContainText('Next phase');

  const transparent = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await transparent.goto(`${url}#stream-transparent`);
  const bannerOf = async (page) => (await page.locator('.stream-banner').boundingBox())!;
  const [strip, sheet] = [await bannerOf(stream), (await stream.locator('.sheet').boundingBox())!];
  expect(strip.y + strip.height).toBeLessThanOrEqual(sheet.y + 0.5);
  const { x, y, width, height } = await bannerOf(transparent);
  const corners = await Promise.all(tableCorners(DEMO_SETUP.table).map((at) => inchesOnScreen(transparent, at)));
  const table = boundsOf(corners.map((corner) => [corner.x, corner.y]));
  expect(boundsOverlap(table, { minX: x + 1, minY: y + 1, maxX: x + width - 1, maxY: y + height - 1 })).toBe(false);

  await stop();
  await expect(stream.locator('.banner')).toHaveText('Reconnecting to the table…');
});
