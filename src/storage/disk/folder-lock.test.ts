import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { AlreadyRunning, lockFolder } from './folder-lock';

async function listen() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => new Promise((done) => server.close(done)) };
}

it('keeps a second copy out, but not once the first has died and its process id belongs to another', async () => {
  const [folder, first, second] = [scratchFolder(), await listen(), await listen()];
  await lockFolder(folder, first.url);
  await expect(lockFolder(folder, second.url)).rejects.toThrow(AlreadyRunning);

  // The lock stays, and names this process, which is alive.
  await first.close();
  await expect(lockFolder(folder, second.url)).resolves.toBeTypeOf('function');
  // A new copy usually gets the dead one's port.
  await expect(lockFolder(folder, second.url)).resolves.toBeTypeOf('function');
  await second.close();
});
