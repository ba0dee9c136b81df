import { beforeAll, describe, expect, it } from 'vitest';
import { readJson } from '../../../test/support/app';
import { resized, relit } from '../../../test/support/pictures';
import { simulatedRig } from '../../../test/support/simulated-rig';
import { demoPicture } from '../../../test/support/webcam';
import { apart } from '../../geometry/vector';
import { calibrate } from '../../optics/calibrate';
import { isLit } from '../../optics/gray-code';
import { applyHomography } from '../../optics/homography';
import { tableToProjector } from '../../optics/projector';
import { Aligner } from './aligner';
import { NOT_IN_VIEW, OUT_OF_FOCUS, TOO_BRIGHT } from './projector-fit';

const image = { width: 960, height: 540 };
const size = { width: 512, height: 256 };
const { camera } = calibrate({ ...readJson('demo/setup.json'), image: { width: 1920, height: 1080 } }, image);
const { terrain } = readJson('demo/truth.json')[0];
let photo;
beforeAll(async () => void (photo = resized(await demoPicture(0), image)));

function paint(pattern) {
  const data = new Uint8Array(size.width * size.height * 4);
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const share = pattern.axis === 'columns' ? (pixel % size.width) / size.width : pixel / size.width / size.height;
    if (isLit(pattern, Math.floor(share * 2 ** pattern.bits))) data.fill(255, 4 * pixel, 4 * pixel + 4);
  }
  return { data };
}

async function align({ light = 1, ...options }) {
  const rig = simulatedRig({ photo: relit(photo, light), camera, terrain, size, blurPixels: 0, ...options });
  let [timeMs, result] = [0, undefined];
  const aligner = new Aligner(camera, (event) => {
    if (event.state === 'running') rig.show(paint(event.pattern), timeMs);
    else result = event;
  });
  for (; !aligner.finished; timeMs += 66) await aligner.look(rig.frameAt(timeMs));
  if (result.state === 'failed') return result;

  const toProjector = tableToProjector(result.anchors);
  const errors = [0, 11, 22, 33, 44].flatMap((x) =>
    [0, 15, 30].flatMap((y) => {
      const [across, down] = applyHomography(toProjector, [x, y]);
      const reached = [across, down].every((share) => share >= 0 && share <= 1);
      return reached ? apart(rig.landing([across * size.width - 0.5, down * size.height - 0.5]), [x, y]) : [];
    }),
  );
  return { ...result, simulatedMs: timeMs, points: errors.length, worst: Math.max(...errors) };
}

describe('aligning the projector on a simulated rig', () => {
  it.each([
    ['with a quick camera', { delayMs: 50 }],
    ['with a slow camera', { delayMs: 600 }],
    ['on a dark mat', { light: 0.3 }],
    ['with a dim projector', { strength: 0.15 }],
    ['from a steep angle', { position: [-10, 45, 50], fill: 0.6 }],
  ])('lands within 0.1 in %s', async (_name, options) => {
    const { worst, points, simulatedMs, message } = await align(options);
    expect(message).toBeUndefined();
    expect(points).toBeGreaterThan(10);
    expect(worst).toBeLessThan(0.1);
    expect(simulatedMs).toBeLessThan(30_000);
  });

  it('keeps its handles in reach when it covers only part of the table', async () => {
    const { worst, coverage, anchors, message } = await align({ fill: 1.8 });
    expect(message).toBeUndefined();
    expect(worst).toBeLessThan(0.1);
    expect(coverage).toBeGreaterThan(0.2);
    expect(coverage).toBeLessThan(0.6);
    expect(anchors.flatMap(({ at }) => at).filter((share) => share < 0 || share > 1)).toEqual([]);
  });

  it.each([
    ['switched off', { strength: 0 }, NOT_IN_VIEW],
    ['in a bright room', { strength: 0.045 }, TOO_BRIGHT],
    ['out of focus', { blurPixels: 14 }, OUT_OF_FOCUS],
  ])('names the cause when it is %s', async (_name, options, message) => {
    expect(await align(options)).toEqual({ state: 'failed', message });
  });
});
