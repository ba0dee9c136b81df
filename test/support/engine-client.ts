import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { WebSocket } from 'ws';
import { applyPatch } from '../../src/game/history/patch';

/** Connects to a served engine as a window would. `query` is `host`, `projector`, `viewer` or `token=…`. */
export function connect(url: string, query = 'host', options = {}) {
  const socket = new WebSocket(`${new URL(url).origin.replace('http', 'ws')}/engine?${query}`, options);
  const events = new EventEmitter();
  const client = {
    socket,
    events,
    state: undefined,
    /** The close code, or the error's message if the door never opened. */
    ended: new Promise((resolve) => socket.on('close', resolve).on('error', ({ message }) => resolve(message))),
    async request(command, id = randomUUID()) {
      await client.until(() => true);
      const reply = once(events, id);
      socket.send(JSON.stringify({ id, command }));
      return (await reply)[0];
    },
    async send(command) {
      const { result, refusal } = await client.request(command);
      if (refusal) throw new Error(refusal.message);
      return result;
    },
    async until(test, timeoutMs = 60_000) {
      const signal = AbortSignal.timeout(timeoutMs);
      while (!client.state || !test(client.state)) {
        await once(events, 'update', { signal }).catch(() => {
          throw new Error(`The engine never reached ${test}; its view is ${client.state?.view}`);
        });
      }
      return client.state;
    },
  };
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    if (message.type === 'update') client.state = applyPatch(client.state ?? {}, message.patch);
    events.emit(message.type === 'reply' ? message.id : message.type, message);
  });
  return client;
}

export type EngineClient = ReturnType<typeof connect>;
