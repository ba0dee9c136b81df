import { beforeAll, describe, expect, it } from 'vitest';
import { readJson } from '../../../test/support/app';
import { warped } from '../../../test/support/pictures';
import { slidingUnit } from '../../../test/support/sliding';
import { defocused, grainy, joined, lit } from '../../../test/support/spoil';
import { watchTable, webcamFrames } from '../../../test/support/watch';
import { demoPicture } from '../../../test/support/webcam';
import { centerOf } from '../../geometry/footprint';
import { apart, clamp, scale } from '../../geometry/vector';
import { cameraToTable } from '../../optics/camera';
import { loadDetector } from '../detector/load';

const image = { width: 1920, height: 1080 };
const setup = { ...readJson('demo/setup.json'), image };
const truth = readJson('demo/truth.json');
/** The demo table before and after Red Guard moves. */
let detector, before, after, blurred;
beforeAll(async () => {
  detector = await loadDetector({ modelsFolder: 'models' });
  [before, after] = await Promise.all([1, 3].map(demoPicture));
  blurred = defocused(before, 2.5);
});

async function started() {
  const watch = watchTable(detector, setup);
  return { ...watch, first: await watch.show(before, 1.5) };
}
const places = (models) => models.map(({ id, footprint }) => ({ id, footprint }));
const states = (models) => models.map(({ id, state }) => `${id} ${state}`);
const modelAt = (models, place) => models.find(({ footprint }) => apart(centerOf(footprint), place) < 0.2);
const guardAt = (step) =>
  truth[step].models.filter(({ unit }) => unit === 'red-guard').map(({ footprint }) => footprint);
const guardIds = (models, step) =>
  guardAt(step)
    .map((footprint) => modelAt(models, centerOf(footprint))?.id)
    .sort();

describe('a flaw of the whole picture', () => {
  it('says "out of focus" and loses nobody, however the focus hunts', async () => {
    const { show, table, first } = await started();
    for (const picture of [blurred, defocused(blurred, 5), [before, before, before, blurred]]) {
      expect(places(await show(picture, 1.5))).toEqual(places(first));
      expect(table.trust.value).toMatchObject({
        level: 'none',
        problems: [{ cause: 'blurred', name: 'out of focus' }],
      });
    }
    expect(await show(before, 1)).toEqual(first);
    expect(table.trust.value.level).toBe('full');
  });

  it('says "too dark", and finds the unit that moved meanwhile once there is light', async () => {
    const { show, table, first } = await started();
    expect(
      places(
        await show(
          grainy(
            lit(after, () => 0.05),
            2,
            1,
          ),
          15,
        ),
      ),
    ).toEqual(places(first));
    expect(table.trust.value).toMatchObject({ level: 'none', problems: [{ cause: 'dark', cure: expect.any(String) }] });
    const models = await show(after, 2);
    expect(guardIds(models, 3)).toEqual(guardIds(first, 1));
    expect(states(models)).toEqual(states(first));
  });

  it('invents nothing in a picture that is bad from the start, unless told to measure anyway', async () => {
    const { show, table, watcher } = watchTable(detector, setup);
    expect(
      await show(
        lit(before, () => 0.03),
        0.2,
      ),
    ).toEqual([]);
    expect(await show(defocused(blurred, 2), 1)).toEqual([]);
    expect(table.status.value.state).toBe('blurred');
    watcher.measureAnyway('for now');
    const models = await show(blurred, 0.2);
    expect(models.filter(({ flaw }) => flaw === 'blurred').length).toBeGreaterThan(20);
    expect(table.trust.value.level).toBe('partial');
    await show(before, 1.5);
    await show(blurred, 0.2);
    expect(table.trust.value.level).toBe('none');
  });
});

it('holds only the part of the table that is blurred, dark or dazzled, and follows a move in the rest', async () => {
  const { show, table, first } = await started();
  const onLeft = (gain) => lit(before, (x) => (x < 0.35 ? gain : 1));
  const spoiled = { blurred: joined(blurred, before, 0.35), dark: onLeft(0.04), glare: onLeft(9) };
  for (const [cause, picture] of Object.entries(spoiled)) {
    const models = await show(picture, 1.5);
    expect(places(models)).toEqual(places(first));
    expect(table.trust.value).toMatchObject({
      level: 'partial',
      problems: [{ cause, message: expect.stringContaining('left') }],
    });
    for (const { footprint, state, flaw } of models) {
      if (centerOf(footprint)[0] < 12) expect([state, flaw]).toEqual(['covered', cause]);
      if (centerOf(footprint)[0] > 22) expect([state, flaw]).toEqual(['seen', undefined]);
    }
    expect(await show(before, 1)).toEqual(first);
  }
  expect(guardIds(await show(joined(spoiled.dark, after, 0.35), 1.5), 3)).toEqual(guardIds(first, 1));
});

it('is not sure of a part that is smudged or dark from the start, but measures there, until it is mended', async () => {
  const spoiled = {
    blurred: joined(blurred, before, 0.35),
    dark: lit(before, (x, y) => (x < 0.35 && y < 0.5 ? 0.1 : 1)),
  };
  for (const [cause, picture] of Object.entries(spoiled)) {
    const { show, table } = watchTable(detector, setup);
    const models = await show(picture, 0.5);
    expect(table.trust.value).toMatchObject({
      level: 'partial',
      problems: [{ cause, held: false, message: expect.stringContaining('left') }],
    });
    expect(models.filter(({ footprint, flaw }) => flaw && centerOf(footprint)[0] > 22)).toEqual([]);
    await show(before, 4.5);
    expect(table.trust.value.level).toBe('full');
  }
});

describe('what is no flaw', () => {
  it('takes the players’ word that a dark corner is the mat’s own', async () => {
    const { show, table, watcher } = watchTable(detector, setup);
    const mat = lit(before, (x, y) => (x < 0.35 && y < 0.5 ? 0.1 : 1));
    await show(mat, 0.2);
    expect(table.trust.value.problems).toMatchObject([{ fromTheStart: true }]);
    watcher.measureAnyway('for now');
    await show(mat, 0.2);
    expect(table.trust.value.level).toBe('full');
  });

  it('does not take a soft projector’s lines for lost focus', async () => {
    const [unaware, aware] = [watchTable(detector, setup), watchTable(detector, setup)];
    const [rows, camera] = [[3, 9, 19], aware.table.camera.value];
    const lines = lit(before, () => 0.35);
    for (let at = 0; at < lines.data.length; at += 4) {
      const [, depth] = cameraToTable(camera, [(at / 4) % 1920, Math.floor(at / 4 / 1920)]);
      const light = 170 * Math.exp(-((Math.min(...rows.map((row) => Math.abs(depth - row))) / 0.25) ** 2));
      for (let channel = 0; channel < 3; channel++) lines.data[at + channel] += light;
    }
    aware.watcher.project(rows.map((y) => ({ kind: 'line', points: [-9, 53].map((x) => [x, y]), width: 0.3 })));
    for (const { show } of [unaware, aware]) await show(lines, 0.1);
    expect([unaware.table.status.value.state, aware.table.status.value.state]).toEqual(['blurred', 'live']);
  });

  it('changes nothing for shadows, flickering lamps or heavy noise', async () => {
    const { show, events, first } = await started();
    const nuisances = [
      lit(before, (x, y) => (x + y / 3 < 0.6 ? 0.4 : 1)),
      lit(before, (x, y) => 0.4 + 0.6 * clamp((Math.hypot(x - 0.6, y - 0.5) - 0.25) / 0.1, 0, 1)),
      [0.7, 1.3, 0.85].map((gain) => lit(before, () => gain)),
      [0, 2, 4].map((phase) => lit(before, (_, y) => 1 + 0.25 * Math.sin(20 * y + phase))),
      [1, 2].map((seed) => grainy(before, 20, seed)),
    ];
    for (const pictures of [...nuisances, before]) expect(await show(pictures, 2)).toEqual(first);
    expect(events.filter(({ type }) => type === 'status' || type === 'flaws')).toHaveLength(2);
  });

  it('follows a unit that moves in a shadow, under flickering lamps', async () => {
    const { show, first } = await started();
    const light = (phase) => (x, y) => (x > 0.5 ? 0.4 : 1) * (1 + 0.2 * Math.sin(20 * y + phase));
    const models = await show(
      [0, 2, 4].map((phase) => lit(after, light(phase))),
      2,
    );
    expect(guardIds(models, 3)).toEqual(guardIds(first, 1));
    expect(states(models)).toEqual(states(first));
  });
});

describe('a unit as a block', () => {
  const sliding = ({ camera }) => slidingUnit(camera.value, before, after, guardAt(1));

  it('keeps each id while it slides, slowly or fast', async () => {
    const { play, show, table, first } = await started();
    const slide = sliding(table);
    const ids = (models, shift) => slide(shift).places.map((place) => modelAt(models, place)?.id);
    const way = [-4, -0.5];
    for (const [from, to, seconds] of [
      [0, 0.5, 1.5],
      [0.5, 1, 0.3],
    ]) {
      const shiftAt = (frame) => scale(way, from + ((to - from) * frame) / (30 * seconds));
      await play((frame, timeMs) => webcamFrames(slide(shiftAt(frame)).picture)(timeMs), seconds);
      const models = await show(slide(scale(way, to)).picture, 2);
      expect(ids(models, scale(way, to))).toEqual(ids(first, [0, 0]));
      expect(states(models)).toEqual(states(first));
    }
  });

  it('is measured afresh when it moves 0.4 in as the camera is bumped', async () => {
    const { show, table, first } = await started();
    const slide = sliding(table);
    await show(before, 7);
    const { picture, places: now } = slide([0.4, 0]);
    const models = await show(
      warped(picture, image, (x, y) => [x - 10, y]),
      2,
    );
    for (const [i, place] of slide([0, 0]).places.entries()) {
      const { footprint, uncertainty } = models.find(({ id }) => id === modelAt(first, place).id);
      expect(apart(centerOf(footprint), now[i])).toBeLessThan(uncertainty + 0.02);
    }
    expect(states(models)).toEqual(states(first));
  });
});
