// The survey's time and memory in the built app, and how soon a tap is answered. It needs `ps` and the weights.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { polygonCentroid } from '../../src/geometry/polygon';
import { resizeSetup } from '../../src/optics/setup';
import { Weights } from '../../src/storage/survey/weights';
import { stillFrames } from '../../src/vision/frame';
import { readClub } from '../accuracy/nights';
import { serve } from '../support/app';
import { feedVision } from '../support/capture-client';
import { connect } from '../support/engine-client';
import { percentile, report } from './report';

if (!(await new Weights().find())) throw new Error('Run `tablesight models` first.');
const { camera, setup, nights } = await readClub('test/fixtures/club');
const TABLE = { width: 72, depth: 48 };

function megabytesOfSurveys(parent: number) {
  const rows = execFileSync('ps', ['-A', '-o', 'ppid=,rss=,args='], { encoding: 'utf8' }).trim().split('\n');
  const ours = rows
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => Number(row[0]) === parent && row.at(-1)!.endsWith('survey.js'));
  return ours.reduce((sum, [, kilobytes]) => sum + Number(kilobytes) / 1024, 0);
}

const app = await serve();
const engine = connect(app.url);
await engine.send({ type: 'use-source', source: { kind: 'video', label: 'Club' }, size: camera.image });
await engine.send({ type: 'calibrate', setup: { ...resizeSetup(setup, TABLE), image: camera.image } });
const { vision } = await engine.until(({ vision }) => vision.state === 'ready');
const frameAt = stillFrames(nights[0].frame);
const feed = feedVision(vision.captureUrl, () => frameAt(performance.now()), 33);

async function timeSurvey(what: string) {
  await engine.until(({ survey }) => survey.progress !== null);
  const [start, megabytes, taps] = [performance.now(), [], []];
  while (engine.state.survey.progress !== null) {
    megabytes.push(megabytesOfSurveys(app.pid));
    const tapped = performance.now();
    await engine.send({ type: 'set-ring', inches: 1 + (taps.length % 20) });
    taps.push(performance.now() - tapped);
    await sleep(200);
  }
  if (!engine.state.survey.outlines) throw new Error('The survey failed');
  report(`${what}: time`, (performance.now() - start) / 1000, 's', { most: 20 });
  report(`${what}: peak memory`, Math.max(...megabytes), 'MB', { most: 1500 });
  report(`${what}: a command's answer meanwhile, p95`, percentile(taps, 0.95), 'ms', { most: 100 });
}

await timeSurvey('Survey of 72x48 in');
await sleep(500);
report('Memory of survey processes afterwards', megabytesOfSurveys(app.pid), 'MB', { most: 0 });

// The Table tab asks for this as it opens.
const opened = performance.now();
await engine.send({ type: 'prepare-outlines' });
report('Starting the process that answers taps', performance.now() - opened, 'ms');

const times = [];
for (const { outline } of nights[0].pieces) {
  const [x, y] = polygonCentroid(outline);
  const start = performance.now();
  const at = [(x * TABLE.width) / setup.table.width, (y * TABLE.depth) / setup.table.depth];
  const [piece] = await engine.send({ type: 'outline', at });
  times.push(performance.now() - start);
  if (piece) await engine.send({ type: 'add-terrain', ...piece });
}
report('Tap to outline, slowest', Math.max(...times), 'ms', { most: 500 });
report('Memory of the process that answers taps', megabytesOfSurveys(app.pid), 'MB');

const { survey } = await engine.until(({ survey, play }) => survey.remembered === play.terrain.length);
await engine.send({ type: 'start-survey' });
await timeSurvey(`With ${survey.remembered} pieces remembered`);
feed.stop();
await app.stop();
