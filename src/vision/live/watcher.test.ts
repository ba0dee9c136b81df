import { beforeAll, describe, expect, it } from 'vitest';
import { readJson } from '../../../test/support/app';
import { relit, resized, warped } from '../../../test/support/pictures';
import { seededRandom } from '../../../test/support/random';
import { simulatedRig } from '../../../test/support/simulated-rig';
import { watchTable } from '../../../test/support/watch';
import { demoPicture } from '../../../test/support/webcam';
import { centerOf } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import { tableToCamera } from '../../optics/camera';
import { readPicture } from '../../storage/pictures/pictures';
import { loadDetector } from '../detector/load';

const image = { width: 1920, height: 1080 };
const setup = { ...readJson('demo/setup.json'), image };
const truth = readJson('demo/truth.json');
let detector, pictures;
beforeAll(async () => {
  detector = await loadDetector({ modelsFolder: 'models' });
  pictures = await Promise.all([0, 1, 2, 3, 4].map(demoPicture));
});

const watch = (features?) => watchTable(detector, setup, features);

const idsAt = (models, step, wanted = () => true) =>
  truth[step].models
    .filter(wanted)
    .map(({ footprint }) => models.find((model) => apart(centerOf(model.footprint), centerOf(footprint)) < 0.3)?.id);
const summary = (models) => models.map(({ id, state, footprint }) => ({ id, state, footprint }));

describe('the live pipeline on the demo table', () => {
  it('follows one model, an arm, a whole unit and two casualties', async () => {
    const { show } = watch();
    const first = await show(pictures[0]);
    expect(idsAt(await show(pictures[1]), 1)).toEqual(idsAt(first, 0));

    const underArm = (await show(pictures[2], 12)).map(({ state }) => state);
    expect(underArm).toContain('covered');
    expect(underArm).not.toContain('missing');

    const isGuard = ({ unit }) => unit === 'red-guard';
    const moved = await show(pictures[3]);
    expect(idsAt(moved, 3, isGuard).sort()).toEqual(idsAt(first, 0, isGuard).sort());
    expect(moved.map(({ state }) => state)).toEqual(first.map(() => 'seen'));

    const isDead = ({ id }) => !truth[4].models.some((model) => model.id === id);
    const missing = (await show(pictures[4])).filter(({ state }) => state === 'missing');
    expect(missing.map(({ id }) => id).sort()).toEqual(idsAt(moved, 3, isDead).sort());
    expect(missing).toHaveLength(2);
  });

  it('keeps models under an arm that was there when it started to look', async () => {
    const { show, interrupt } = watch();
    const before = await show(pictures[1]);
    interrupt();
    expect((await show(pictures[2], 15)).map(({ state }) => state)).not.toContain('missing');
    const after = await show(pictures[1]);
    expect(after.map(({ state }) => state)).toEqual(before.map(() => 'seen'));
    expect(idsAt(after, 1)).toEqual(idsAt(before, 1));
  });

  it('takes neither lamps, auto-exposure nor noise for movement', async () => {
    const { show, events } = watch();
    const before = summary(await show(pictures[0]));
    const random = seededRandom(3);
    const grain = Float32Array.from({ length: 50_021 }, () => random.normal(4));
    const noisy = ({ data }, shift) => ({
      ...image,
      data: data.map((level, i) => level + grain[(i + shift) % 50_021]),
    });
    for (const [shift, gain] of [0.55, 0.7, 0.85, 1, 1.25, 1].entries()) {
      expect(summary(await show(noisy(relit(pictures[0], gain), 999 * shift), 2))).toEqual(before);
    }
    expect(events.filter(({ type }) => type === 'status')).toHaveLength(1);
  });

  it('does not take the last stripes of an alignment, which the camera shows late, for the table', async () => {
    const { play, events, watcher, table, now } = watch();
    const size = { width: 1280, height: 720 };
    const rig = simulatedRig({ photo: pictures[0], camera: table.camera.value, size, strength: 4 });
    const pass = (seconds) => play((_, timeMs) => rig.frameAt(timeMs), seconds);
    const black = new Uint8Array(4 * size.width * size.height);
    const before = summary(await pass(1.5));
    watcher.pause(true);
    rig.show({ data: black.map((_, i) => 255 * Number((i / 4 / size.width + 11) % 45 < 22)) }, now());
    await pass(1);
    const resumedMs = now();
    watcher.pause(false);
    rig.show({ data: black }, now());
    expect(summary(await pass(2.5))).toEqual(before);
    const since = events.filter(({ timeMs }) => timeMs >= resumedMs);
    const states = since.flatMap(({ status, models = [] }) => [status ?? [], models].flat().map(({ state }) => state));
    expect(states.filter((state) => !['paused', 'checking', 'seen'].includes(state))).toEqual(['live']);
  });

  it('notices a bumped camera within 2 s, finds the table again and keeps every id', async () => {
    const { show, events, table, now } = watch();
    await show(pictures[0], 1);
    const before = await show(pictures[4], 8);
    const bumpedMs = now();
    const after = await show(await readPicture('test/fixtures/bumped.jpg'), 4);
    const statuses = events.filter(({ type, timeMs }) => type === 'status' && timeMs >= bumpedMs);
    expect(statuses.map(({ status }) => status.state)).toEqual(['bumped', 'live']);
    expect(statuses[0].timeMs - bumpedMs).toBeLessThan(2000);
    for (const { pixel, inches } of readJson('test/fixtures/bumped.json').points) {
      expect(apart(tableToCamera(table.camera.value, inches), pixel)).toBeLessThan(3);
    }
    expect(idsAt(after, 4)).toEqual(idsAt(before, 4));
  });

  it('says so when the table cannot be found again, and carries on when it is back', async () => {
    const { show, table } = watch();
    const before = summary(await show(pictures[0]));
    await show(
      warped(pictures[0], image, (x, y) => [1919 - x, y]),
      5,
    );
    expect(table.status.value.state).toBe('lost');
    expect(summary(await show(pictures[0]))).toEqual(before);
    expect(table.status.value.state).toBe('live');
  });

  it("gives a saved game's models their ids again, in place or moved meanwhile, and misses the casualties", async () => {
    const { show, watcher } = watch();
    watcher.follow(truth[1].models.map(({ id, footprint, elevation }) => ({ id, footprint, elevation })));
    const models = await show(pictures[4]);
    const unitOf = (id) => truth[1].models.find((model) => model.id === id)?.unit;
    expect(idsAt(models, 4).map(unitOf)).toEqual(truth[4].models.map(({ unit }) => unit));
    expect(models.filter(({ state }) => state === 'missing')).toHaveLength(2);
  });

  it('checks a saved rig against the picture before trusting it', async () => {
    const first = watch();
    await first.show(pictures[0]);
    const { show, events } = watch(first.events.find(({ type }) => type === 'features').features);
    const models = await show(warped(pictures[0], image, (x, y) => [x + 25, y - 12]));
    expect(events.filter(({ type }) => type === 'status').map(({ status }) => status.state)).toEqual([
      'checking',
      'live',
    ]);
    expect(idsAt(models, 0).filter(Boolean).length).toBeGreaterThan(32);
  });

  it('carries on at another resolution, and refuses another shape of picture', async () => {
    const { show, table } = watch();
    const before = await show(pictures[0]);
    expect(idsAt(await show(resized(pictures[0], { width: 1280, height: 720 })), 0)).toEqual(idsAt(before, 0));
    expect(table.status.value.state).toBe('live');
    await show(resized(pictures[0], { width: 640, height: 480 }), 0.1);
    expect(table.status.value).toMatchObject({
      state: 'unusable',
      reason: expect.stringContaining('a different shape'),
    });
  });
});
