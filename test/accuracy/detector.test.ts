import { describe, expect, it } from 'vitest';
import { centerOf } from '../../src/geometry/footprint';
import { polygonContains } from '../../src/geometry/polygon';
import { shippedPath } from '../../src/storage/disk/locations';
import { loadDetector } from '../../src/vision/detector/load';
import { cropPicture } from '../../src/vision/image';
import { readDemo, readEmptyDemo, readTables, type Scene } from './scenes';
import { pairUp, score, type Trial } from './score';

const detector = await loadDetector({ modelsFolder: shippedPath('models') });

async function trialOf({ frame, wholeTable, truth }: Scene): Promise<Trial> {
  return { truth, found: await detector.find(frame, wholeTable) };
}

const trials: Trial[] = [];
for (const scene of await readTables()) trials.push(await trialOf(scene));

// The fixtures are far more crowded and camouflaged than a game. Each limit is a little short of the model card's figure.
describe('on the fixture tables, the detector', () => {
  const figures = score(trials);

  it('finds the models and little else', () => {
    expect(figures.recall).toBeGreaterThanOrEqual(0.89);
    expect(figures.precision).toBeGreaterThanOrEqual(0.9);
  });

  it('measures ranges', () => {
    expect(figures.medianRangeError).toBeLessThanOrEqual(0.05);
    expect(figures.rangeError95).toBeLessThanOrEqual(0.3);
  });

  it('reports an uncertainty that is neither too tight nor too loose', () => {
    expect(figures.withinUncertainty).toBeGreaterThanOrEqual(0.95);
    expect(figures.withinUncertainty).toBeLessThanOrEqual(0.99);
  });

  it('gets sizes, hulls and terrain right', () => {
    expect(figures.rightSize).toBeGreaterThanOrEqual(0.8);
    expect(figures.hulls).toBeGreaterThanOrEqual(0.75);
    expect(figures.terrain).toBeGreaterThanOrEqual(0.6);
  });
});

describe('on the demo table, the detector', () => {
  it.each(['1-deployed.jpg', '2-one-moved.jpg', '4-unit-moved.jpg', '5-casualties.jpg'])(
    'finds nearly all the models and terrain in %s, and little else',
    async (frame) => {
      const { recall, precision, terrain, withinUncertainty } = score([await trialOf(await readDemo(frame))]);
      expect(Math.min(recall, precision)).toBeGreaterThanOrEqual(0.94);
      expect(terrain).toBeGreaterThanOrEqual(0.75);
      expect(withinUncertainty).toBeGreaterThanOrEqual(0.95);
    },
  );

  it('takes no die or printed circle for a model, and no terrain for an arm', async () => {
    const { frame, wholeTable } = await readEmptyDemo();
    expect(await detector.find(frame, wholeTable)).toMatchObject({ models: [], hands: [] });
  });

  it('outlines the arm over the models that it hides', async () => {
    const { frame, wholeTable, truth } = await readDemo('3-arm.jpg');
    const { hands } = await detector.find(frame, wholeTable);
    const hidden = truth.models.filter(({ inView }) => inView === 0);
    const underHands = truth.models.filter((m) => hands.some((hand) => polygonContains(hand, centerOf(m.footprint))));
    expect(hidden).not.toEqual([]);
    expect(underHands).toEqual(expect.arrayContaining(hidden));
    expect(underHands.filter(({ inView }) => inView === 1)).toEqual([]);
  });

  it('finds the same bases in a part of the frame as in the whole', async () => {
    const { frame, camera, wholeTable, truth } = await readDemo();
    const [x, y] = centerOf(truth.models.find(({ id }) => id === 'red-guard-1')!.footprint);
    const search = { camera, region: { minX: x - 3, minY: y - 3, maxX: x + 3, maxY: y + 3 }, terrain: [] };
    const rect = detector.pixelsFor(camera, search.region, { ...search, basesOnly: true });
    const part = await detector.find({ ...cropPicture(frame, rect), ...rect }, { ...search, basesOnly: true });
    const whole = await detector.find(frame, { ...wholeTable, terrain: [] });
    const named = whole.models.map((model, i) => ({ ...model, id: String(i) }));
    const pairs = pairUp(named, part.models);
    expect(pairs.length).toBeGreaterThanOrEqual(3);
    expect(pairs).toHaveLength(part.models.length);
    for (const [a, b] of pairs) {
      expect(centerOf(b.footprint)).toEqual(centerOf(a.footprint).map((inches) => expect.closeTo(inches, 1) as number));
    }
  });
});
