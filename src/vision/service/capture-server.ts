import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import {
  CAPTURE_TAKEN_OVER,
  readCaptureMessage,
  thumbnailShape,
  type CaptureRequest,
  type PixelRect,
} from '../../protocol/frames';
import type { Crop } from '../image';
import type { Frame } from '../frame';

/** A whole frame of the largest size that the window sends, in RGBA. */
const MAX_MESSAGE_BYTES = 4096 * 4096 * 4 + 1024;

/** A window that takes longer over a crop has hung. It is dropped, so that the view is reported as stalled. */
const CROP_LIMIT_MS = 3000;

/** The window went away while vision was reading its frame. */
export class CaptureClosed extends Error {}

export type Rest = Omit<Extract<CaptureRequest, { type: 'next' }>, 'type'>;

export interface FrameConsumer {
  /** A window has connected: its frames have nothing to do with earlier ones. */
  connected(): void;
  /** Resolves to how long the next frame can wait. */
  look(frame: Frame): Promise<Rest>;
}

function serveWindow(socket: WebSocket, look: (frame: Frame) => Promise<Rest>): void {
  /** The window answers in the order asked. */
  const awaited: { resolve(data: Uint8Array): void; reject(error: Error): void }[] = [];
  const request = (message: CaptureRequest): void => socket.send(JSON.stringify(message));
  const crop = async (rect: PixelRect, halved?: boolean): Promise<Crop> => {
    if (socket.readyState !== socket.OPEN) throw new CaptureClosed();
    request({ type: 'crop', rect, halved });
    const timer = setTimeout(() => socket.terminate(), CROP_LIMIT_MS);
    const answer = new Promise<Uint8Array>((resolve, reject) => awaited.push({ resolve, reject }));
    return { ...rect, data: await answer.finally(() => clearTimeout(timer)) };
  };
  socket.on('message', (message: Buffer) => {
    const { header, payload } = readCaptureMessage(message);
    if (header.type === 'crop') return awaited.shift()?.resolve(payload);
    // Stamped here, so that time runs on across reloads of the window and restarts of this process.
    const { size } = header;
    const frame = {
      timeMs: header.timeMs ?? performance.timeOrigin + performance.now(),
      size,
      thumbnail: { ...thumbnailShape(size), data: payload },
      crop,
    };
    void look(frame).then((rest) => request({ type: 'next', ...rest }));
  });
  socket.on('close', () => awaited.splice(0).forEach(({ reject }) => reject(new CaptureClosed())));
  socket.on('error', () => socket.terminate());
}

/** Listens on loopback for the one window that owns the camera; only the engine's screens are told the token. */
export async function serveCapture(token: string, consumer: FrameConsumer): Promise<number> {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, path: `/${token}`, maxPayload: MAX_MESSAGE_BYTES });
  let owner: WebSocket | undefined;
  let turn = Promise.resolve<Rest>({});
  server.on('connection', (socket) => {
    owner?.close(CAPTURE_TAKEN_OVER);
    owner = socket;
    turn = turn.then(() => (consumer.connected(), {}));
    serveWindow(socket, (frame) => (turn = turn.then(() => (owner === socket ? consumer.look(frame) : {}))));
  });
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
