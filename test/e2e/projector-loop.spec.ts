import { expect } from '@playwright/test';
import { shapesOf } from '../../src/overlay/overlay';
import { centerOf } from '../../src/geometry/footprint';
import { apart } from '../../src/geometry/vector';
import { WHOLE_INCHES } from '../../src/geometry/tape';
import { rangesFrom } from '../../src/overlay/measure';
import { DEMO_CAMERA, DEMO_IMAGE, DEMO_SETUP, DEMO_TRUTH, test } from '../support/browser';
import { feedVision } from '../support/capture-client';
import { connect } from '../support/engine-client';
import { FRAME_MS, projectedTable } from '../support/projected-table';
import { seededRandom } from '../support/random';
import { ringErrors } from '../support/ring-pixels';
import { simulatedRig } from '../support/simulated-rig';
import { demoPicture } from '../support/webcam';

const PROJECTOR = { width: 1280, height: 720 };

const allRanges = (models) =>
  models.map((from) =>
    Object.fromEntries(rangesFrom(WHOLE_INCHES, from, models).map(({ model, text }) => [model.id, text])),
  );

test('the projector aligns itself, and its light changes nothing that the camera reports', async ({
  startApp,
  startBrowser,
}) => {
  test.setTimeout(600_000);
  const { url } = await startApp();
  const engine = connect(url, 'projector');
  const rig = simulatedRig({ photo: await demoPicture(0), camera: DEMO_CAMERA, terrain: DEMO_TRUTH[0].terrain });
  await engine.send({ type: 'use-source', source: { kind: 'camera', label: 'Simulated' }, size: DEMO_IMAGE });
  await engine.send({ type: 'calibrate', setup: { ...DEMO_SETUP, image: DEMO_IMAGE } });
  const { vision } = await engine.until(({ vision }) => vision.state === 'ready');
  const table = projectedTable(rig, engine);
  const feed = feedVision(vision.captureUrl, table.nextFrame, FRAME_MS);
  await engine.until(({ view }) => view === 'live');
  await table.pass(3000);
  const { models } = engine.state;
  expect(models.length).toBeGreaterThan(30);

  await engine.send({ type: 'show-on-projector', showing: 'blackout' });
  const page = await (await startBrowser()).newPage({ viewport: PROJECTOR });
  await table.open(page, `${url}#projector`);
  await table.pass(500);
  const startMs = table.nowMs;
  await engine.send({ type: 'align-projector' });
  const { alignment } = await engine.until(({ alignment }) => alignment.state !== 'running', 240_000);
  const alignedMs = table.nowMs - startMs;
  expect(alignment).toEqual({ state: 'aligned', message: 'Aligned. The projector reaches the whole table.' });
  await engine.until(({ view }) => view === 'live');

  const changes = new Set();
  engine.events.on('update', () => {
    const { view, models: now } = engine.state;
    if (view !== 'live') changes.add(`the view was ${view}`);
    for (const { id, state } of now) if (state !== 'seen') changes.add(`${id} was ${state}`);
    if (now.length !== models.length) changes.add(`there were ${now.length} models`);
    else if (JSON.stringify(allRanges(now)) !== JSON.stringify(allRanges(models))) changes.add('a range changed');
  });

  const errors = [];
  for (const [spot, ring] of [
    [[0, 0], 6],
    [[44, 0], 9],
    [[44, 30], 6],
    [[0, 30], 9],
    [[22, 15], 18],
  ] as const) {
    await table.pass(1000);
    const away = ({ footprint }) => apart(centerOf(footprint), spot);
    const [model] = models.toSorted((a, b) => away(a) - away(b));
    await engine.send({ type: 'set-ring', inches: ring });
    await engine.send({ type: 'measure-from', model: model.id });
    await expect(page.locator(`.label[data-subject="${model.id}"]`)).toHaveCount(0);
    await expect(page.locator('.label')).toHaveCount(models.length - 1);
    const { picture, overlay } = await table.lit();
    errors.push(...ringErrors(picture, rig.landing, model.footprint, ring + 1, shapesOf(overlay)));
  }
  expect(errors.length).toBeGreaterThan(50);
  expect(Math.max(...errors)).toBeLessThan(0.1);

  // The survey's picture is taken in the dark, and that must not itself look like a change that needs another.
  const lit = [];
  const noteLight = () =>
    lit.at(-1) !== engine.state.projected.length > 0 && lit.push(engine.state.projected.length > 0);
  engine.events.on('update', noteLight);
  await engine.send({ type: 'start-survey' });
  await expect.poll(() => lit.slice(-2)).toEqual([false, true]);
  await table.pass(6000);
  expect(lit.filter((isLit) => !isLit)).toHaveLength(1);

  const [random, before] = [seededRandom(1), feed.croppedPixels];
  for (const endMs = table.nowMs + 60_000; table.nowMs < endMs; await table.pass(random.between(300, 2500))) {
    await engine.send({ type: 'set-ring', inches: Math.ceil(random.between(1, 24)) });
    await engine.send({ type: 'measure-from', model: random.chance(0.8) ? random.shuffled(models)[0].id : undefined });
    await engine.send({ type: 'show-on-projector', showing: random.chance(0.1) ? 'blackout' : 'overlay' });
  }
  feed.stop();
  await table.settled();
  expect([...changes]).toEqual([]);
  // The routine sweep of one tile a second reads about 10 frames' worth in a minute.
  const framesSearched = (feed.croppedPixels - before) / (DEMO_IMAGE.width * DEMO_IMAGE.height);
  console.log(
    `Aligned in ${(alignedMs / 1000).toFixed(1)} s; rings within ${Math.max(...errors).toFixed(3)} in; ` +
      `${framesSearched.toFixed(0)} frames' worth searched in the minute`,
  );
  expect(framesSearched).toBeLessThan(25);
});
