import { describe, expect, it } from 'vitest';
import { centerOf } from '../../src/geometry/footprint';
import { apart } from '../../src/geometry/vector';
import { cameraToTable } from '../../src/optics/camera';
import { shippedPath } from '../../src/storage/locations';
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

describe('a learned table', () => {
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
