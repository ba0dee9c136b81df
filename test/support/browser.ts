import { chromium, expect, test as base, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/find-chromium.mjs';
import { calibrate } from '../../src/optics/calibrate';
import { tableToCamera } from '../../src/optics/camera';
import { readJson, serve } from './app';

export const DESKTOP = { width: 1400, height: 900 };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const DEMO_IMAGE = { width: 1920, height: 1080 };
export const DEMO_SETUP = readJson('demo/setup.json');
export const DEMO_TRUTH = readJson('demo/truth.json');
export const DEMO_CAMERA = calibrate(DEMO_SETUP, DEMO_IMAGE).camera;

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** Chromium's flags for playing a video file as the webcam. */
export const webcamFlags = (video: string) => [
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  `--use-file-for-fake-video-capture=${video}`,
];

export async function launchChromium(args: string[] = []) {
  return chromium.launch({ executablePath: await findChromium(), args: [...QUIET, ...args] });
}

/** `startApp(options)` and `startBrowser(flags)` start things that end with the test. A page's error fails the test. */
export const test = base.extend<{
  startApp: typeof serve;
  startBrowser: (flags?: string[]) => Promise<{ newPage(options?: object): Promise<Page> }>;
}>({
  // eslint-disable-next-line no-empty-pattern
  startApp: async ({}, use) => {
    const apps: Awaited<ReturnType<typeof serve>>[] = [];
    await use(async (options) => apps[apps.push(await serve(options)) - 1]);
    await Promise.all(apps.map((app) => app.stop()));
  },
  // eslint-disable-next-line no-empty-pattern
  startBrowser: async ({}, use) => {
    const [browsers, errors] = [[], []];
    await use(async (flags) => {
      const browser = await launchChromium(flags);
      browsers.push(browser);
      const newPage = async (options = {}) => {
        const context = await browser.newContext({ viewport: DESKTOP, ...options });
        context.setDefaultTimeout(30_000);
        context.on('weberror', (error) => errors.push(error.error().stack));
        context.on('console', (line) => /Content Security Policy/.test(line.text()) && errors.push(line.text()));
        return context.newPage();
      };
      return { newPage };
    });
    await Promise.all(browsers.map((browser) => browser.close()));
    expect(errors).toEqual([]);
  },
});

export const expectLive = (page: Page) => expect(page.locator('.top-bar .pill')).toHaveText('Live');

export async function openDemo(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole('button', { name: 'Try the demo table' }).click();
  await expectLive(page);
}

/** Where a camera pixel is on the host's screen. */
export async function pixelOnScreen(page: Page, [x, y], image = DEMO_IMAGE) {
  const box = (await page.locator('.sheet').boundingBox())!;
  return { x: box.x + ((x + 0.5) / image.width) * box.width, y: box.y + ((y + 0.5) / image.height) * box.height };
}

/** Where a spot of the demo table, in inches, is on a page: the host's, or a phone's for either side. */
export async function inchesOnScreen(page: Page, [x, y]) {
  const side = /#(near|far)=/.exec(page.url())?.[1];
  if (!side) return pixelOnScreen(page, tableToCamera(DEMO_CAMERA, [x, y]));
  const box = (await page.locator('.sheet').boundingBox())!;
  const shares = [x / DEMO_SETUP.table.width, y / DEMO_SETUP.table.depth];
  const [across, down] = shares.map((share) => (side === 'far' ? 1 - share : share));
  return { x: box.x + across * box.width, y: box.y + down * box.height };
}

export async function tapInches(page: Page, point) {
  const { x, y } = await inchesOnScreen(page, point);
  await (/#(near|far)=/.test(page.url()) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Turns sharing on, and gives the links for the near and the far player. */
export async function invitePhones(host: Page) {
  await host.getByRole('button', { name: 'Phones' }).click();
  await host.getByRole('button', { name: 'Let phones join' }).click();
  const link = (edge) => host.getByRole('textbox', { name: `Player at the ${edge} edge` }).inputValue();
  const links = [await link('bottom'), await link('top')];
  await host.getByRole('button', { name: 'Close', exact: true }).click();
  return links;
}

export async function openProjector(host: Page) {
  await host.getByRole('button', { name: 'Projector' }).click();
  const opened = host.context().waitForEvent('page');
  await host.getByRole('button', { name: 'Open the projector window' }).click();
  const projector = await opened;
  await projector.locator('.projector').waitFor();
  return projector;
}
