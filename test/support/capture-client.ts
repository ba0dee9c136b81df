import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { newCaptureMessage } from '../../src/protocol/frames';

/** Stands in for the window that owns the camera: sends vision `nextFrame()` whenever it is ready for one. */
export function feedVision(captureUrl: string, nextFrame, frameMs = 33) {
  const socket = new WebSocket(captureUrl);
  const feed = { frames: 0, croppedPixels: 0, stop: () => socket.terminate() };
  let [held, dueMs] = [undefined, 0];
  const send = (header, bytes) => {
    const { message, payload } = newCaptureMessage(header, bytes.length);
    payload.set(bytes);
    socket.send(message);
  };
  const sendFrame = async () => {
    if (dueMs > performance.now()) await sleep(dueMs - performance.now());
    dueMs = performance.now() + frameMs;
    held = await nextFrame();
    feed.frames++;
    send({ type: 'frame', size: held.size, timeMs: held.timeMs }, held.thumbnail.data);
  };
  socket.on('open', sendFrame).on('error', () => undefined);
  socket.on('message', async (text) => {
    const { type, rect, halved } = JSON.parse(String(text));
    if (type === 'next') return sendFrame();
    feed.croppedPixels += rect.width * rect.height;
    send({ type: 'crop' }, (await held.crop(rect, halved)).data);
  });
  return feed;
}
