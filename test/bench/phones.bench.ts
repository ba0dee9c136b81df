// From a tap on a phone to the verdicts on it and on the projector. The host, the projector and two phones are all
// pages of one headless Chromium, on the machine that also runs the engine and vision. The source is a photo,
// and then a video as the webcam, which with no GPU takes most of a core.
import { centerOf } from '../../src/geometry/footprint';
import { PHONE } from '../support/browser';
import { busyTable, folderWithGame, PHOTO } from './busy-table';
import { liveApp, watchFor } from './live-app';
import { percentile, report } from './report';

const TAPS = 40;
const TABLE_SIZE = [72, 48];

const table = await busyTable();
const initScript = "addEventListener('pointerup', () => (window.tappedMs = Date.now()), true)";
for (const [source, photo] of Object.entries({ photo: PHOTO, video: undefined })) {
  const { url, engine, newPage, close } = await liveApp(table, { data: folderWithGame(table), initScript, photo });
  try {
    await engine.send({ type: 'share', on: true });
    const pages = [];
    for (const link of [...engine.state.sharing.links[0], `${url}#projector`]) {
      pages.push(await newPage(link.endsWith('projector') ? { viewport: { width: 1280, height: 720 } } : PHONE));
      await pages.at(-1).goto(link);
    }
    const [phone, , projector] = pages;
    await phone.waitForTimeout(3000);
    const box = await phone.locator('.sheet').boundingBox();

    const delays = { phone: [], projector: [] };
    for (let tap = 0; tap < TAPS; tap++) {
      // Sides alternate, so a label for the last shooter shows that the new verdicts have arrived.
      const [shooter, last] = tap % 2 ? ['unit-13', 'unit-4'] : ['unit-4', 'unit-13'];
      await engine.send({ type: 'select' });
      await phone.waitForTimeout(300);
      const watches = [];
      for (const page of [phone, projector]) watches.push(await watchFor(page, `.label[data-subject="${last}"]`, '″'));
      const place = centerOf(table.truth.models.find(({ unit }) => unit === shooter).footprint);
      await phone.touchscreen.tap(
        box.x + (place[0] / TABLE_SIZE[0]) * box.width,
        box.y + (place[1] / TABLE_SIZE[1]) * box.height,
      );
      const shown = await Promise.all(watches.map((watch) => watch.shown()));
      const tappedMs = await phone.evaluate(() => window.tappedMs);
      delays.phone.push(shown[0] - tappedMs);
      delays.projector.push(shown[1] - tappedMs);
      await phone.waitForTimeout(400);
    }
    for (const [screen, times] of Object.entries(delays)) {
      const what = `Tap to verdicts on the ${screen} (${source}, ${engine.state.models.length} models)`;
      report(`${what}, median`, percentile(times, 0.5), 'ms');
      report(`${what}, 95th percentile`, percentile(times, 0.95), 'ms', { most: 100 });
    }
  } finally {
    await close();
  }
}
