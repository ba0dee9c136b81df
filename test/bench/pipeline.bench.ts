// Vision's work for a whole table and for one moved unit, in one process and in simulated time.
import { FollowedTable } from '../../src/engine/camera/followed-table';
import { keepHeapLean } from '../../src/hosts/lean-heap';
import { Tracker } from '../../src/tracking/tracker';
import { loadDetector } from '../../src/vision/detector/load';
import { Follower } from '../../src/vision/episodes/follower';
import { CellGrid } from '../../src/vision/live/cell-grid';
import { stillFrames } from '../../src/vision/frame';
import { Scanner } from '../../src/vision/live/scanner';
import { Watcher } from '../../src/vision/live/watcher';
import { loadOnnxRuntime } from '../../src/vision/onnx-runtime';
import { modelOn } from '../support/measuring';
import { busyTable, SIZES } from './busy-table';
import { percentile, report } from './report';

const FRAME_MS = 1000 / 30;
const RUNS = 20;

keepHeapLean();
let networkMs = 0;
const { prototype } = (await loadOnnxRuntime()).ort.InferenceSession;
const { run } = prototype;
prototype.run = async function (...args) {
  const start = performance.now();
  const outputs = await run.apply(this, args);
  networkMs += performance.now() - start;
  return outputs;
};
const detector = await loadDetector({ modelsFolder: 'models' });

async function timed(work) {
  const [start, networkBefore] = [performance.now(), networkMs];
  await work();
  const ms = performance.now() - start;
  return { ms, outsideMs: ms - (networkMs - networkBefore), searched: networkMs > networkBefore };
}

for (const [name, image] of Object.entries(SIZES)) {
  const { setup, camera, places, arm, unit } = await busyTable(image);
  const [frames, armFrames] = [places.map(stillFrames), stillFrames(arm)];
  const table = new FollowedTable(camera);
  const watcher = new Watcher(detector, (event) => table.take(event));
  const unlit = new Uint8Array(frames[0](0).thumbnail.data.length);
  let timeMs = 0;
  const look = (frameAt) => timed(() => watcher.look(frameAt((timeMs += FRAME_MS))));
  const show = async (frameAt, seconds) => {
    const looks = [];
    while (looks.length < (1000 * seconds) / FRAME_MS) looks.push(await look(frameAt));
    return looks;
  };

  const passes = [];
  for (let i = 0; i < RUNS; i++) {
    const tracker = new Tracker();
    const scanner = new Scanner(new CellGrid(camera), new Follower(camera, detector, tracker), tracker);
    passes.push(await timed(() => scanner.scan(frames[0](0), { knowledge: {}, impaired: false, lit: () => unlit })));
  }
  watcher.calibrate(setup);
  await show(frames[0], 3);
  const still = await show(frames[0], 24);

  const [firstLooks, moves] = [[], []];
  for (let i = 1; i <= RUNS; i++) {
    await show(armFrames, 1);
    const searches = (await show(frames[i % 2], 0.9)).filter(({ searched }) => searched);
    firstLooks.push(searches[0].ms);
    moves.push(searches.reduce((sum, { ms }) => sum + ms, 0));
    const found = unit[i % 2].filter((footprint) => modelOn(table.view.value.models, footprint)).length;
    if (found < 9) throw new Error(`Only ${found} of the moved models were found`);
    await show(frames[i % 2], 2);
  }

  const median = (looks, figure = 'ms') =>
    percentile(
      looks.map((look) => look[figure]),
      0.5,
    );
  const target = (most) => (name === '1080p' ? { most } : {});
  report(`${name}: whole-table pass (${table.view.value.models.length} models)`, median(passes), 'ms', target(400));
  report(`${name}: of which outside the networks' run()`, median(passes, 'outsideMs'), 'ms', target(80));
  report(
    `${name}: search for one moved unit, as a share of that`,
    percentile(firstLooks, 0.5) / median(passes),
    '',
    target(0.125),
  );
  report(`${name}: with its second look`, percentile(moves, 0.5) / median(passes), '');
  report(`${name}: unchanged frame, in vision alone`, median(still), 'ms');
  report(
    `${name}: routine sweep of one tile, once a second`,
    percentile(
      still.map(({ ms }) => ms),
      0.985,
    ),
    'ms',
  );
}
