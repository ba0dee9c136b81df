import { createBirpc, type ChannelOptions } from 'birpc';
import type { ParentPort } from 'electron';

const { parentPort } = process as { parentPort?: ParentPort };

/** The engine's process, as a child sees it under Node's fork and Electron's utilityProcess alike. */
const parent: ChannelOptions = {
  // A message to a host that has just died fails; `disconnect` follows and deals with that.
  post: (message) => (parentPort ? parentPort.postMessage(message) : process.send?.(message, () => undefined)),

  on(listener) {
    if (parentPort) return void parentPort.on('message', ({ data }) => listener(data));
    process.on('message', (message) => listener(message));
    process.on('disconnect', () => process.exit());
    // Ctrl+C reaches the whole process group; the engine decides when its children end.
    process.on('SIGINT', () => undefined);
  },
};

/** The other end of `startWorker`. An error in the engine's listener comes back, and ends this process. */
export function serveParent<Listener extends object>(serve: (engine: Listener) => object, channel = parent): void {
  const engine = createBirpc<Listener>({}, { ...channel, timeout: -1 });
  Object.assign(engine.$functions, serve(engine as Listener));
}
