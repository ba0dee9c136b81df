import { computed, signal } from '@preact/signals-core';
import type { WebSocket } from 'ws';
import { definitionOf, parseCommand, TRAITS, typeOf, type Command } from '../../engine/commands';
import type { Engine } from '../../engine/engine';
import { SetupError } from '../../optics/setup';
import { occasionOf } from '../../play/history/taps';
import { BEAT_MS, isLocal, requestSchema, type Reply, type Request, type Role } from '../../protocol/messages';
import { messageOf, Refusal } from '../../protocol/refusal';
import type { HostState, TableState } from '../../protocol/state';
import { CommandQueue } from './command-queue';
import type { Usher } from './door';
import { rateLimit } from './rate-limit';
import type { PhoneDoor } from './sharing';
import { StateFeed, updateMessage, type News } from './state-feed';

const REMEMBERED_REPLIES = 5000;
const PLAYER_BURST = 40;
const PLAYER_COMMANDS_PER_SECOND = 15;
/** A client this far behind, such as a sleeping phone, is dropped; it gets the whole state when it returns. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

const onlyReads = ({ command }: Request): boolean => TRAITS[typeOf(command) ?? '']?.effect === 'none';

function parseRequest(text: string): Request | undefined {
  try {
    return requestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Screens draw `overlay` and the projector draws `projected`; each is spared the other's. */
function updateFor(role: Role, table: readonly News[], host: readonly News[]): string | undefined {
  const unwanted = role === 'projector' ? ['overlay', 'play'] : ['projected'];
  const news = (isLocal(role) ? [...table, ...host] : table).filter(({ field }) => !unwanted.includes(field));
  return news.length > 0 ? updateMessage(news) : undefined;
}

/** Connects every screen to the engine: commands in, in order and each only once; updates out. */
export class Hub implements Usher {
  /** The table from above, as a JPEG from the window that owns the camera. It shows nothing off the table. */
  picture?: Buffer;
  private readonly pictureSerial = signal(0);
  private readonly roles = signal<readonly Role[]>([]);
  private readonly clients = new Map<WebSocket, Role>();
  private lastToTap?: WebSocket;
  private readonly tableFeed = new StateFeed();
  private readonly hostFeed = new StateFeed();
  private readonly replies = new Map<string, Promise<Reply>>();
  private readonly queue = new CommandQueue();
  private readonly beat = setInterval(() => this.onBeat(), BEAT_MS);
  private readonly stopPublishing: () => void;

  private readonly state = computed(() => {
    const [{ engine }, roles] = [this, this.roles.value];
    const sharing = {
      ...this.phones.invitations.value,
      players: roles.filter((role) => role === 'player').length,
      projectorOpen: roles.includes('projector'),
      picturesWanted: roles.some((role) => !isLocal(role)),
    };
    const table: TableState = { ...engine.tableState.value, pictureSerial: this.pictureSerial.value };
    const projected = sharing.projectorOpen ? engine.projected.value : [];
    const host: HostState = { ...engine.hostState.value, sharing, projected };
    return { table, host };
  });

  constructor(
    private readonly engine: Engine,
    private readonly phones: PhoneDoor,
  ) {
    engine.phones = {
      turnOn: () => phones.turnOn(this),
      turnOff: () => phones.turnOff(),
      revoke: () => phones.revoke(),
    };
    // What changes in one run of the engine goes out as one update.
    this.stopPublishing = this.state.subscribe(() => queueMicrotask(() => this.publish()));
  }

  async close(): Promise<void> {
    clearInterval(this.beat);
    await this.queue.idle();
    this.stopPublishing();
  }

  welcome(socket: WebSocket, role: Role): void {
    this.roles.value = [...this.clients.values(), role];
    this.publish();
    socket.send(updateFor(role, this.tableFeed.everything(), this.hostFeed.everything())!);
    this.clients.set(socket, role);

    const limit = (): (() => boolean) =>
      isLocal(role) ? () => true : rateLimit(PLAYER_BURST, PLAYER_COMMANDS_PER_SECOND);
    // A drag reads an aid many times a second, which must not use up the player's taps.
    const [mayRead, mayTap] = [limit(), limit()];
    socket.on('message', (data: Buffer, isBinary) => {
      // Messages can still arrive from a socket that is being closed for a revoked token.
      if (socket.readyState !== socket.OPEN) return;
      if (isBinary && isLocal(role)) return this.showPicture(data);
      const request = parseRequest(data.toString());
      if (!request) return socket.close(POLICY_VIOLATION);
      const tooFast: Reply = {
        type: 'reply',
        id: request.id,
        refusal: { code: 'too-fast', message: 'Too many taps at once. Try again.' },
      };
      this.lastToTap = socket;
      const allowed = onlyReads(request) ? mayRead() : mayTap();
      const reply = allowed ? this.once(role, request) : Promise.resolve(tooFast);
      void reply.then((message) => this.send(socket, JSON.stringify(message)));
    });
    socket.on('close', () => {
      this.clients.delete(socket);
      // Otherwise ranges would stay paused for a window that is gone.
      if (role === 'projector') this.order({ type: 'show-on-projector', showing: 'overlay' });
      this.roles.value = [...this.clients.values()];
    });
  }

  private onBeat(): void {
    this.broadcast(() => '{"type":"beat"}');
    if (this.phones.hasExpired) {
      this.order({ type: 'share', on: false });
      this.engine.notify('phones-ended', 'The phones’ codes have run out. For new ones, open Phones.');
    }
    this.phones.lookForNetworks();
  }

  private order(command: Command): void {
    void this.queue.run(definitionOf(command), () => this.engine.execute(command));
  }

  private showPicture(jpeg: Buffer): void {
    this.picture = jpeg;
    this.pictureSerial.value++;
  }

  private once(role: Role, request: Request): Promise<Reply> {
    const known = this.replies.get(request.id);
    if (known) return known;
    const reply = this.answer(role, request);
    // Answers to readings are large, and asking again does no harm.
    if (onlyReads(request)) return reply;
    this.replies.set(request.id, reply);
    if (this.replies.size > REMEMBERED_REPLIES) this.replies.delete(this.replies.keys().next().value!);
    return reply;
  }

  private async answer(role: Role, { command: given, ...tap }: Request): Promise<Reply> {
    const { id } = tap;
    try {
      const command = parseCommand(given);
      const definition = definitionOf(command);
      if (!isLocal(role) && role !== definition.role)
        throw new Refusal('host-only', "Only the host's computer can do that.");
      return await this.queue.run(definition, async (): Promise<Reply> => {
        const result = await this.engine.execute(command, { ...tap, byHost: isLocal(role) });
        return { type: 'reply', id, result, now: tap.seen && occasionOf(this.engine.tableState.value.play) };
      });
    } catch (error) {
      const code = error instanceof Refusal ? error.code : error instanceof SetupError ? 'bad-points' : 'failed';
      if (code === 'failed') console.error(error);
      // An unexpected error may name files, which are none of a phone's business.
      const message = code === 'failed' && !isLocal(role) ? "That failed; see the host's computer." : messageOf(error);
      return { type: 'reply', id, refusal: { code, message } };
    }
  }

  private publish(): void {
    const { table, host } = this.state.value;
    const [forAll, forHosts] = [this.tableFeed.advance(table), this.hostFeed.advance(host)];
    this.broadcast((role) => updateFor(role, forAll, forHosts));
  }

  private broadcast(messageFor: (role: Role) => string | undefined): void {
    // Whoever tapped is waiting. The others look at their phones and the table, so the host's own screen comes last.
    const place = ([socket, role]: [WebSocket, Role]): number =>
      socket === this.lastToTap ? 0 : role === 'host' ? 2 : 1;
    for (const [socket, role] of [...this.clients].sort((a, b) => place(a) - place(b))) {
      const message = messageFor(role);
      if (message) this.send(socket, message);
    }
  }

  private send(socket: WebSocket, message: string): void {
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
    else if (socket.readyState === socket.OPEN) socket.send(message);
  }
}
