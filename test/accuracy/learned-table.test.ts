import { describe, expect, it } from 'vitest';
import { centerOf } from '../../src/geometry/footprint';
import { apart } from '../../src/geometry/vector';
import { cameraToTable } from '../../src/optics/camera';
import { shippedPath } from '../../src/storage/disk/locations';
import { learnTable } from '../../src/vision/detector/learned-table';
import { loadDetector } from '../../src/vision/detector/load';
import type { Picture } from '../../src/vision/image';
import { readBumpedDemo, readDemo, readEmptyDemo, type Scene } from './scenes';
import { pairUp } from './score';

const detector = await loadDetector({ modelsFolder: shippedPath('models') });

async function idsFound({ frame, wholeTable, truth }: Scene, learned: Picture): Promise<string[]> {
  const { models } = await detector.find(frame, { ...wholeTable, learned });
  return pairUp(truth.models, models)
    .map(([{ id }]) => id)
    .sort();
}

const allIds = ({ truth }: Scene): string[] => truth.models.map(({ id }) => id).sort();

/** The scene with each channel scaled by `gainsAt` a place, given as shares of the picture, and then by a gamma. */
function relit(scene: Scene, gainsAt: (x: number, y: number) => number[], gamma = 1): Scene {
  const { width, height } = scene.frame;
  const data = scene.frame.data.slice();
  for (let pixel = 0; pixel < width * height; pixel++) {
    gainsAt((pixel % width) / width, pixel / width / height).forEach((gain, channel) => {
      data[4 * pixel + channel] = 255 * Math.min(1, (gain * data[4 * pixel + channel]!) / 255) ** gamma;
    });
  }
  return { ...scene, frame: { ...scene.frame, data } };
}

const LIGHTS: Record<string, (scene: Scene) => Scene> = {
  'a third of the light': (scene) => relit(scene, () => [0.6, 0.6, 0.6]),
  'a warm lamp at one end': (scene) => relit(scene, (x) => [1.3 - 0.7 * x, 1.1 - 0.6 * x, 0.8 - 0.4 * x]),
  'bands of soft shadow': (scene) => relit(scene, (x, y) => Array<number>(3).fill(0.8 + 0.25 * Math.sin(30 * (x + y)))),
  "another of the camera's tone curves": (scene) => relit(scene, () => [1, 1, 1.15], 0.7),
};

describe('a learned table', () => {
  it.each(Object.entries(LIGHTS))('still rules out what was there, and only that, under %s', async (_, light) => {
    const [before, after] = [await readDemo('1-deployed.jpg'), await readDemo('2-one-moved.jpg')];
    expect(await idsFound(light(after), learnTable(before.frame, before.camera))).toEqual(['blue-troopers-4']);
  });

  it('rules out what was already there, in dimmer light and from a knocked camera, but not what moved', async () => {
    // Miniatures are the most base-like scenery there can be.
    const before = await readDemo('1-deployed.jpg');
    const moved = ['blue-troopers-4', ...[1, 2, 3, 4, 5].map((number) => `red-guard-${number}`)];
    expect(await idsFound(await readBumpedDemo(), learnTable(before.frame, before.camera))).toEqual(moved);
  });

  it('hides no model that was deployed afterwards', async () => {
    const [empty, deployed] = [await readEmptyDemo(), await readDemo()];
    expect(await idsFound(deployed, learnTable(empty.frame, empty.camera))).toEqual(allIds(deployed));
  });

  it('hides no model that stands exactly on a printed disc', async () => {
    const [{ frame, camera }, deployed] = [await readEmptyDemo(), await readDemo()];
    const discs = deployed.truth.models.map(({ footprint }) => centerOf(footprint));
    for (let pixel = 0; pixel < frame.width * frame.height; pixel++) {
      const spot = cameraToTable(camera, [pixel % frame.width, Math.floor(pixel / frame.width)]);
      if (discs.some((disc) => apart(disc, spot) < 0.5)) frame.data.fill(30, 4 * pixel, 4 * pixel + 3);
    }
    expect(await idsFound(deployed, learnTable(frame, camera))).toEqual(allIds(deployed));
  });
});
