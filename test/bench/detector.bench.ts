// The detector beside OpenCV's Hough circles, for accuracy and time:
//   npx tsx test/bench/detector.bench.ts [FOLDER]
// Each folder in FOLDER holds photo.jpg, setup.json and truth.json. The default is test/fixtures/tables.
import { availableParallelism, cpus } from 'node:os';
import { MM_PER_INCH } from '../../src/geometry/spaces';
import { defaultModelsFolder } from '../../src/storage/disk/locations';
import type { Detection } from '../../src/tracking/observation';
import { sidesMm, snapSize } from '../../src/vision/detector/base-sizes';
import { withoutOverlaps } from '../../src/vision/detector/crowding';
import { loadDetector } from '../../src/vision/detector/load';
import { PIXELS_PER_INCH, rectify } from '../../src/vision/detector/rectify';
import { loadOpenCv, withMats } from '../../src/vision/opencv';
import { readTables, type Scene } from '../accuracy/scenes';
import { percentile, score, type Trial } from '../accuracy/score';

type Method = (scene: Scene) => Promise<Trial['found']>;

const TIMED_RUNS = 7;
const HOUGH_VOTES = [12, 16, 20, 24, 28];
const cv = await loadOpenCv();
const detector = await loadDetector({ modelsFolder: defaultModelsFolder() });
const scenes = await readTables(process.argv[2]);

/** Round bases of 25 to 60 mm, from the same rectified picture and snapped to the same sizes. */
function houghCircles({ frame, camera, wholeTable }: Scene, votes: number): Detection[] {
  const view = rectify(frame, camera, wholeTable.region);
  const [red, green, blue] = [view.plane(0), view.plane(1), view.plane(2)];
  const radiusOf = (mm: number): number => Math.round((mm / 2 / MM_PER_INCH) * PIXELS_PER_INCH);
  return withMats((keep) => {
    const [grey, circles] = [keep(new cv.Mat(view.rows, view.columns, cv.CV_8UC1)), keep(new cv.Mat())];
    grey.data.set(red.map((value, i) => 0.3 * value + 0.59 * green[i]! + 0.11 * blue[i]!));
    cv.GaussianBlur(grey, grey, new cv.Size(3, 3), 0);
    cv.HoughCircles(grey, circles, cv.HOUGH_GRADIENT, 1, 2 * radiusOf(22), 80, votes, radiusOf(22), radiusOf(63));
    return Array.from({ length: circles.cols }, (_, i): Detection => {
      const [x, y, radius] = circles.data32F.subarray(3 * i, 3 * i + 3);
      const mm = ((2 * radius!) / PIXELS_PER_INCH) * MM_PER_INCH;
      const shapes = { round: 0, oval: -Infinity, rect: -Infinity };
      const [diameterMm] = sidesMm(snapSize({ lengthMm: mm, widthMm: mm, error: 0.05, shapes }));
      const footprint = { shape: 'round', center: view.pointAt(x!, y!), diameterMm } as const;
      return { footprint, elevation: 0, confidence: 1 / (1 + i), uncertainty: NaN };
    });
  });
}

const hough =
  (votes: number): Method =>
  async (scene) => ({ models: withoutOverlaps(houghCircles(scene, votes)), terrain: [] });

async function accuracyOf(method: Method): Promise<ReturnType<typeof score>> {
  const trials: Trial[] = [];
  for (const scene of scenes) trials.push({ truth: scene.truth, found: await method(scene) });
  return score(trials);
}

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < TIMED_RUNS; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(percentile(times, 0.5));
}

/** Hough gets the threshold that suits these very pictures best. */
async function bestHough(): Promise<Method> {
  let best = { votes: 0, merit: -1 };
  for (const votes of HOUGH_VOTES) {
    const { recall, precision } = await accuracyOf(hough(votes));
    if (recall * precision > best.merit) best = { votes, merit: recall * precision };
  }
  return hough(best.votes);
}

const areaOf = ({ camera: { table } }: Scene): number => table.width * table.depth;
const largest = scenes.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a));
const { width, depth } = largest.camera.table;
const methods: Record<string, Method> = {
  Tablesight: ({ frame, wholeTable }) => detector.find(frame, wholeTable),
  'Hough circles': await bestHough(),
};

const table: Record<string, Record<string, number>> = {};
for (const [name, method] of Object.entries(methods)) {
  const figures = {
    ...(await accuracyOf(method)),
    [`ms for ${width}x${depth} in`]: await medianMs(() => method(largest)),
  };
  for (const [figure, value] of Object.entries(figures)) (table[figure] ??= {})[name] = Number(value.toFixed(3));
}
const region = { minX: width / 2 - 4, minY: depth / 2 - 4, maxX: width / 2 + 4, maxY: depth / 2 + 4 };
for (const basesOnly of [false, true]) {
  const search = { camera: largest.camera, region, terrain: [], basesOnly };
  const row = `ms for 8x8 in${basesOnly ? ', bases only' : ''}`;
  table[row] = { Tablesight: await medianMs(() => detector.find(largest.frame, search)) };
}
const modelCount = scenes.reduce((sum, { truth }) => sum + truth.models.length, 0);
console.log(`${scenes.length} tables, ${modelCount} models; ${availableParallelism()} cores of ${cpus()[0]?.model}`);
console.table(table);
