// Replays three hours of a game through the built engine and vision processes, as fast as they go. It needs `ps`.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stillFrames } from '../../src/vision/frame';
import { serve } from '../support/app';
import { feedVision } from '../support/capture-client';
import { connect } from '../support/engine-client';
import { busyTable, folderWithGame, SIZES } from './busy-table';
import { percentile, report } from './report';

const HOUR_MS = 3_600_000;
const FRAME_MS = 100;
const MOVE_EVERY_MS = 30_000;
const ARM_MS = 3000;

/** Of the engine and its vision process. A survey's process is measured by that benchmark. */
function megabytesOf(pid: number) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const ours = rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([own, parent, , ...args]) => +own === pid || (+parent === pid && args.join().includes('vision.js')));
  if (ours.length !== 2) throw new Error('The engine or vision is not running');
  return ours.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0);
}

for (const [name, hours] of [
  ['1080p', 3],
  ['4K', 0.5],
] as const) {
  const table = await busyTable(SIZES[name]);
  const [places, arm] = [table.places.map(stillFrames), stillFrames(table.arm)];
  const app = await serve({ data: folderWithGame(table) });
  const engine = connect(app.url);
  await engine.send({ type: 'use-source', source: { kind: 'video', label: 'Replay' }, size: SIZES[name] });
  await engine.send({ type: 'calibrate', setup: table.setup });
  const {
    vision,
    play: { units },
  } = await engine.until(({ vision }) => vision.state === 'ready');

  let timeMs = 0;
  const nextFrame = () => {
    timeMs += FRAME_MS;
    const reaching = timeMs % MOVE_EVERY_MS > MOVE_EVERY_MS - ARM_MS;
    return (reaching ? arm : places[Math.floor(timeMs / MOVE_EVERY_MS) % 2])(timeMs);
  };
  const feed = feedVision(vision.captureUrl, nextFrame, 0);
  const samples = [];
  while (timeMs < hours * HOUR_MS) {
    await sleep(1000);
    if (engine.state.vision.captureUrl !== vision.captureUrl) throw new Error('Vision was restarted');
    await engine.send({ type: 'select', unit: units[samples.length % units.length].id });
    samples.push({ share: timeMs / hours / HOUR_MS, megabytes: megabytesOf(app.pid) });
  }
  feed.stop();
  await app.stop();

  const during = (from, to) =>
    samples.filter(({ share }) => share >= from && share <= to).map(({ megabytes }) => megabytes);
  const growth = percentile(during(5 / 6, 2), 0.5) - percentile(during(1 / 6, 2 / 6), 0.5);
  const target = (most) => (name === '1080p' ? { most } : {});
  report(`${name}: peak memory of engine and vision, ${hours} hours`, Math.max(...during(0, 2)), 'MB', target(600));
  report(`${name}: growth from the second sixth of the time to the last`, growth, 'MB', target(20));
}
