import { serve } from '../support/app';
import { DESKTOP, launchChromium, webcamFlags } from '../support/browser';
import { connect } from '../support/engine-client';
import { startCamera } from '../support/measuring';
import { webcamVideo } from '../support/webcam';

/** The built app in Chromium, calibrated and live, with `table` as its webcam at 30 frames a second, or as a photo. */
export async function liveApp(table, { data = undefined, initScript = '', photo = undefined } = {}) {
  const [app, video] = [await serve({ data }), webcamVideo(table.places[0], 30)];
  const browser = await launchChromium(webcamFlags(video.path));
  const newPage = async (options) => {
    const context = await browser.newContext(options);
    // tsx wraps the functions that are sent to the page in this helper of its own.
    await context.addInitScript(`window.__name = (value) => value; ${initScript}`);
    return context.newPage();
  };
  const [engine, page] = [connect(app.url), await newPage({ viewport: DESKTOP })];
  await page.goto(app.url);
  await (photo ? page.locator('input[type=file]').setInputFiles(photo) : startCamera(page));
  await engine.until(({ rig }) => rig.source);
  await engine.send({ type: 'calibrate', setup: table.setup });
  await engine.until(({ view }) => view === 'live');
  await page.waitForTimeout(4000);
  return { url: app.url, engine, page, video, newPage, close: () => browser.close().then(() => app.stop()) };
}

/** Starts waiting for an element's text. `shown()` gives the wall-clock time at which the frame with it was drawn. */
export async function watchFor(page, selector: string, text: string) {
  await page.evaluate(
    ([selector, text]) => {
      window.shown = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never read ${text}`)), 10_000);
        const observer = new MutationObserver(() => {
          if (![...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text))) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      });
    },
    [selector, text],
  );
  return { shown: () => page.evaluate(() => window.shown) };
}
