// The whole app, in Play, in headless Chromium, with a video file as the webcam and no GPU.
import { distanceBetween } from '../../src/geometry/distance';
import { tableToCamera } from '../../src/optics/camera';
import { seededRandom } from '../support/random';
import { toI420 } from '../support/webcam';
import { busyTable, folderWithGame, MOVING_UNIT, SIZES } from './busy-table';
import { liveApp, watchFor } from './live-app';
import { percentile, report } from './report';

const MOVES = 40;
const SLOWEST_MS = { '1080p': 200, '4K': 250 };

/**
 * Times each frame from the window taking it until it is done with, unless vision searched it: that is when vision asks
 * for the next, or, for a frame that the window does not send, when it starts to rest.
 */
function timeFrames() {
  let takenMs;
  window.frameTimes = [];
  window.PlainVideoFrame = VideoFrame;
  window.VideoFrame = class extends VideoFrame {
    constructor(...args) {
      takenMs = performance.now();
      super(...args);
    }
  };
  const { setTimeout } = window;
  const note = (sent) => {
    if (takenMs) window.frameTimes.push({ ms: performance.now() - takenMs, sent });
    takenMs = undefined;
  };
  window.setTimeout = (work, ms) => (ms === 85 && note(false), setTimeout(work, ms));
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => {
        if (data.startsWith('{"type":"next"')) note(true);
        else if (data.startsWith('{"type":"crop"')) takenMs = undefined;
      });
    }
  };
}

/** Notes when the video first shows a frame in which a pixel under the sleeve has changed. */
function watchSleeve([x, y]) {
  const video = document.querySelector('video');
  const read = async () => {
    const [frame, levels] = [new window.PlainVideoFrame(video), new Uint8Array(16)];
    await frame.copyTo(levels, { rect: { x, y, width: 2, height: 2 } });
    frame.close();
    return levels[0];
  };
  window.goneMs = read().then(async (sleeve) => {
    for (;;) {
      const shownMs = await new Promise((resolve) => video.requestVideoFrameCallback(() => resolve(Date.now())));
      if (Math.abs((await read()) - sleeve) > 20) return shownMs;
    }
  });
}

function countFrames() {
  const video = document.querySelector('video');
  const [startMs, counts] = [performance.now(), { video: 0, overlay: 0 }];
  let first;
  // The compositor shows frames while the page is busy, so its own count is used, not the number of callbacks.
  const onVideo = (_, { presentedFrames }) => {
    counts.video = presentedFrames - (first ??= presentedFrames - 1);
    video.requestVideoFrameCallback(onVideo);
  };
  const onPaint = () => (counts.overlay++, requestAnimationFrame(onPaint));
  video.requestVideoFrameCallback(onVideo);
  requestAnimationFrame(onPaint);
  window.rateOf = (what) => (1000 * counts[what]) / (performance.now() - startMs);
}

for (const [name, image] of Object.entries(SIZES)) {
  const table = await busyTable(image);
  const [places, arm] = [table.places.map(toI420), toI420(table.arm)];
  const { page, engine, video, close } = await liveApp(table, {
    data: folderWithGame(table),
    initScript: `(${timeFrames})()`,
  });
  const target = (bounds) => (name === '1080p' ? bounds : {});
  try {
    // From this enemy, the unit is at clearly different ranges in its two places.
    const { models } = table.truth;
    const gap = (unit, place) =>
      Math.min(
        ...models.flatMap((model) =>
          model.unit === unit ? table.unit[place].map((to) => distanceBetween(model.footprint, to)) : [],
        ),
      );
    const moverSide = models.find(({ unit }) => unit === MOVING_UNIT).side;
    const isTelling = ({ unit, side }) =>
      side !== moverSide &&
      Math.abs(gap(unit, 0) - gap(unit, 1)) > 3 &&
      [0, 1].every((i) => gap(unit, i) > 4 && Math.abs((gap(unit, i) % 1) - 0.5) < 0.3);
    const enemy = models.find(isTelling).unit;
    await engine.send({ type: 'select', unit: MOVING_UNIT });
    const { name: enemyName } = engine.state.play.units.find(({ id }) => id === enemy).profile;
    const rangeOnScreen = `.play-target[aria-label="${enemyName}"] .play-range`;

    await page.evaluate(() => (window.frameTimes = []));
    await page.waitForTimeout(10_000);
    const still = await page.evaluate(() => window.frameTimes);

    const underSleeve = tableToCamera(table.camera, [38, 48.7]).map((at) => 2 * Math.round(at / 2));
    await page.evaluate(countFrames);
    const [random, delays] = [seededRandom(1), []];
    for (let move = 1; move <= MOVES; move++) {
      const place = move % 2;
      video.showI420(arm);
      await page.waitForTimeout(random.between(1000, 2000));
      const { shown } = await watchFor(page, rangeOnScreen, ` ${Math.floor(gap(enemy, place))}″`);
      await page.evaluate(watchSleeve, underSleeve);
      video.showI420(places[place]);
      const [goneMs, shownMs] = [await page.evaluate(() => window.goneMs), await shown()];
      delays.push(shownMs - goneMs);
      await page.waitForTimeout(1000);
    }
    const [videoRate, overlayRate] = await page.evaluate(() => ['video', 'overlay'].map(window.rateOf));

    report(`${name}: hand gone to new range on screen, median`, percentile(delays, 0.5), 'ms');
    report(`${name}: hand gone to new range on screen, 95th percentile`, percentile(delays, 0.95), 'ms', {
      most: SLOWEST_MS[name],
    });
    report(`${name}: frames examined while nothing moves`, still.length / 10, 'a second');
    const [times, sentTimes] = [still, still.filter(({ sent }) => sent)].map((frames) => frames.map(({ ms }) => ms));
    report(`${name}: unchanged frame, median`, percentile(times, 0.5), 'ms', target({ most: 3 }));
    report(`${name}: unchanged frame, mean`, times.reduce((sum, ms) => sum + ms) / times.length, 'ms');
    report(`${name}: of those, sent to vision and back`, sentTimes.length / 10, 'a second');
    report(`${name}: one that is sent, median`, percentile(sentTimes, 0.5), 'ms');
    report(`${name}: video frames shown, during the moves`, Math.round(videoRate), 'a second', target({ least: 30 }));
    report(`${name}: overlay frames, during the moves`, Math.round(overlayRate), 'a second', target({ least: 30 }));
  } finally {
    await close();
  }
}
