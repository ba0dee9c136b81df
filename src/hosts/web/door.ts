import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { ENGINE_PATH, NOT_INVITED, TABLE_PICTURE_PATH, type Role } from '../../protocol/messages';
import { refuse, setSafetyHeaders, type Handler } from './pages';

/** Who takes over a visitor that has been let in. */
export interface Usher {
  readonly picture?: Buffer;
  welcome(socket: WebSocket, role: Role): void;
}

/** One listening address, and whom it lets in. */
export interface DoorRules {
  readonly address: string;
  readonly port: number;
  /** Host names that a browser may use. Any other is a foreign site whose DNS has been pointed at this machine. */
  isOwnName(hostname: string): boolean;
  /** Undefined refuses the visitor. */
  roleOf(query: URLSearchParams): Role | undefined;
  readonly maxMessageBytes: number;
  /** Worth its time over Wi-Fi, and not on loopback. */
  readonly deflates?: boolean;
  readonly maxSockets: number;
  readonly folders: readonly Handler[];
}

export interface Door {
  readonly port: number;
  /** Ends every connection to the engine; the clients are told not to come back. */
  expel(): Promise<void>;
  close(): Promise<void>;
}

/** The request's address, unless it names a foreign host or comes from a foreign page. */
function ownUrl({ headers: { host, origin }, url }: IncomingMessage, rules: DoorRules): URL | undefined {
  const own = `http://${host}`;
  if (!host || !url?.startsWith('/') || !URL.canParse(own + url)) return undefined;
  const parsed = new URL(own + url);
  return rules.isOwnName(parsed.hostname) && (origin === undefined || origin === own) ? parsed : undefined;
}

const GOODBYE_MS = 1000;

/** Browsers hide the status of a refused upgrade, but show a close code. */
async function turnAway(socket: WebSocket): Promise<void> {
  socket.close(NOT_INVITED);
  await once(socket, 'close', { signal: AbortSignal.timeout(GOODBYE_MS) }).catch(() => socket.terminate());
}

async function openDoor(rules: DoorRules, hub: () => Promise<Usher>): Promise<Door> {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: rules.maxMessageBytes,
    perMessageDeflate: rules.deflates,
  });
  const server = createServer((request, response) => {
    setSafetyHeaders(response);
    const url = ownUrl(request, rules);
    if (!url) return refuse(response, 403, 'Tablesight answers only to its own address and pages.');
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'Method not allowed');
    if (url.pathname === TABLE_PICTURE_PATH) {
      if (!rules.roleOf(url.searchParams)) return refuse(response, 403, 'This link is no longer valid.');
      return void hub().then(({ picture }) => {
        if (picture) response.writeHead(200, { 'Content-Type': 'image/jpeg' }).end(picture);
        else refuse(response, 404, 'No picture yet');
      });
    }
    const tryFolder = (index: number): void =>
      (rules.folders[index] ?? (() => refuse(response, 404, 'Not found')))(request, response, () =>
        tryFolder(index + 1),
      );
    tryFolder(0);
  });

  server.on('upgrade', async (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const url = ownUrl(request, rules);
    if (url?.pathname !== ENGINE_PATH || sockets.clients.size >= rules.maxSockets) {
      return void stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
    const ready = await hub();
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      const role = rules.roleOf(url.searchParams);
      if (role) return ready.welcome(socket, role);
      void turnAway(socket);
    });
  });

  server.listen(rules.port, rules.address);
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    expel: async () => void (await Promise.all([...sockets.clients].map(turnAway))),
    close: async () => {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Windows answers EACCES for the ranges of ports that Hyper-V and WSL reserve. */
const isPortTaken = ({ code }: NodeJS.ErrnoException): boolean => code === 'EADDRINUSE' || code === 'EACCES';

/** For a port that the user asked for. */
export async function openDoorOnPort(rules: DoorRules, hub: () => Promise<Usher>): Promise<Door> {
  return openDoor(rules, hub).catch((error: NodeJS.ErrnoException) => {
    if (!isPortTaken(error)) throw error;
    const cause = error.code === 'EACCES' ? 'reserved by the system' : 'in use';
    throw new Error(`port ${rules.port} is ${cause}; give --port another`);
  });
}

/** Tries the usual port first: browsers remember camera permission for each port. */
export async function openDoorOrAnyPort(rules: DoorRules, hub: () => Promise<Usher>): Promise<Door> {
  return openDoor(rules, hub).catch((error: NodeJS.ErrnoException) => {
    if (!isPortTaken(error)) throw error;
    return openDoor({ ...rules, port: 0 }, hub);
  });
}
