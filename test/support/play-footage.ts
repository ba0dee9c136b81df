import { execFileSync, spawn } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../../src/engine/engine';
import { serveParent } from '../../src/hosts/parent-process';
import { parseCommand } from '../../src/engine/commands';
import { stillFrames } from '../../src/vision/frame';
import { visionService } from '../../src/vision/service/service';
import { readJson, scratchFolder } from './app';
import { feedVision } from './capture-client';

const FRAME_MS = 100;

function sizeOf(video: string) {
  const entries = ['-select_streams', 'v:0', '-show_entries', 'stream=width,height', '-of', 'json'];
  const [{ width, height }] = JSON.parse(String(execFileSync('ffprobe', ['-v', 'error', ...entries, video]))).streams;
  return { width, height };
}

async function* picturesIn(video: string, size: { width: number; height: number }) {
  const raw = ['-fps_mode', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  const { stdout } = spawn('ffmpeg', ['-v', 'error', '-i', video, ...raw], { stdio: ['ignore', 'pipe', 'inherit'] });
  let [data, filled] = [Buffer.alloc(4 * size.width * size.height), 0];
  for await (const chunk of stdout) {
    for (let used = 0; used < chunk.length;) {
      const copied = chunk.copy(data, filled, used);
      [used, filled] = [used + copied, filled + copied];
      if (filled < data.length) continue;
      yield { ...size, data };
      [data, filled] = [Buffer.alloc(data.length), 0];
    }
  }
}

/** Vision in this process, so that the engine has heard all of one frame before the next is shown. */
function localVision({ message }) {
  let hear;
  serveParent(visionService, {
    post: (sent) => queueMicrotask(message.bind(null, structuredClone(sent))),
    on: (listener) => void (hear = listener),
  });
  return { post: (sent) => void hear(structuredClone(sent)), kill: () => undefined };
}

/**
 * The real engine and vision, resuming a folder's `game.json` before its `video.mp4` and `setup.json`. The process's
 * clock becomes the video's, so the result does not depend on the machine's speed.
 */
export async function openFootage(folder: string) {
  const [video, dataFolder, startMs] = [join(folder, 'video.mp4'), scratchFolder(), Date.now()];
  let timeMs = 0;
  Date.now = () => startMs + timeMs;
  copyFileSync(join(folder, 'game.json'), join(dataFolder, 'game.json'));
  const engine = await Engine.open({ dataFolder, modelsFolder: 'models', spawnVision: localVision });
  const { state, captureUrl, message } = await new Promise((resolve) =>
    engine.hostState.subscribe(({ vision }) => vision.state === 'starting' || resolve(vision)),
  );
  if (state !== 'ready') throw new Error(message);
  const [size, send] = [sizeOf(video), (command) => engine.execute(parseCommand(command))];
  await send({ type: 'use-source', source: { kind: 'video', label: 'Footage' }, size });
  await send({ type: 'calibrate', setup: { ...readJson(join(folder, 'setup.json')), image: size } });

  let give: (frame) => void;
  let wanted: () => void;
  const untilWanted = () => new Promise<void>((resolve) => (wanted = resolve));
  const connected = untilWanted();
  const feed = feedVision(captureUrl, () => new Promise((resolve) => ((give = resolve), wanted())), 0);
  await connected;
  return {
    engine,
    pictures: picturesIn(video, size),
    play: send,
    /** Shows the camera a picture for so long, and calls `afterFrame` each time that vision has looked. */
    async show(picture, forMs: number, afterFrame: () => void) {
      const frameAt = stillFrames(picture);
      for (const endMs = timeMs + Math.round(forMs); timeMs < endMs; timeMs = Math.min(endMs, timeMs + FRAME_MS)) {
        const looked = untilWanted();
        give(frameAt(timeMs));
        await looked;
        afterFrame();
      }
    },
    async close() {
      feed.stop();
      await engine.close();
    },
  };
}
