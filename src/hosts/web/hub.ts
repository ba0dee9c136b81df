import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { Engine } from '../../engine/engine';
import { faultOf } from '../../game/words/faults';
import { SetupError } from '../../optics/setup';
import { commandSchema, isLocal, mayCommand, type ParsedCommand, type Role } from '../../protocol/commands';
import { BEAT_MS, requestSchema, type Reply, type Request } from '../../protocol/messages';
import { isReading } from '../../protocol/play';
import { messageOf, Refusal } from '../../protocol/refusal';
import type { HostState, TableState } from '../../protocol/state';
import { occasionOf, type Tap } from '../../protocol/taps';
import { CommandQueue } from './command-queue';
import { rateLimit } from './rate-limit';
import type { PhoneDoor } from './sharing';
import { StateFeed, updateMessage, type Form, type Member } from './state-feed';

const REMEMBERED_REPLIES = 5000;
const PLAYER_BURST = 40;
const PLAYER_COMMANDS_PER_SECOND = 15;
/** A client this far behind, such as a sleeping phone, is dropped; it gets the whole state when it returns. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

const playSchema = z.object({ command: z.object({ type: z.string() }) });

function onlyReads({ command }: Request): boolean {
  const { data } = playSchema.safeParse(command);
  return data !== undefined && isReading(data.command);
}

function parseRequest(text: string): Request | undefined {
  try {
    return requestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Screens draw `overlay` and the projector draws `projected`; each is spared the other's. */
function fieldsFor(role: Role, table: readonly Member[], host: readonly Member[]): Member[] {
  const unwanted = role === 'projector' ? ['overlay', 'play'] : ['projected'];
  return (isLocal(role) ? [...table, ...host] : table).filter(({ name }) => !unwanted.includes(name));
}

interface Client {
  readonly role: Role;
  readonly form: Form;
}

/** Connects every screen to the engine: commands in, in order and each only once; updates out. */
export class Hub {
  /** The table from above, as a JPEG from the window that owns the camera. It shows nothing off the table. */
  picture?: Buffer;
  private pictureSerial = 0;
  private readonly clients = new Map<WebSocket, Client>();
  private lastToTap?: WebSocket;
  private readonly tableFeed = new StateFeed<TableState>();
  private readonly hostFeed = new StateFeed<HostState>();
  private readonly replies = new Map<string, Promise<Reply>>();
  private readonly queue = new CommandQueue();
  private readonly beat = setInterval(() => this.onBeat(), BEAT_MS);

  constructor(
    private readonly engine: Engine,
    private readonly phones: PhoneDoor,
  ) {
    engine.onChange = () => this.publish();
  }

  async close(): Promise<void> {
    clearInterval(this.beat);
    await this.queue.idle();
  }

  welcome(socket: WebSocket, role: Role, form: Form): void {
    this.publish();
    const members = fieldsFor(role, this.tableFeed.everything(), this.hostFeed.everything());
    socket.send(updateMessage(members, 'changes'));
    this.clients.set(socket, { role, form });
    this.publish();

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
      if (role === 'projector') void this.engine.execute({ type: 'show-on-projector', showing: 'overlay' });
      this.publish();
    });
  }

  private onBeat(): void {
    this.broadcast(() => '{"type":"beat"}');
    if (this.phones.hasExpired) {
      const turnOff = { type: 'share', on: false } as const;
      void this.queue.run(turnOff, () => this.execute(turnOff));
      this.engine.notify('phones-ended', 'The phones’ codes have run out. For new ones, open Phones.');
    }
    this.phones.lookForNetworks();
    this.publish();
  }

  private showPicture(jpeg: Buffer): void {
    this.picture = jpeg;
    this.pictureSerial++;
    this.publish();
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
      const { data: command, error } = commandSchema.safeParse(given);
      if (error) throw new Refusal('invalid', faultOf(error));
      if (!mayCommand(role, command)) throw new Refusal('host-only', "Only the host's computer can do that.");
      return await this.queue.run(command, async (): Promise<Reply> => {
        const result = await this.execute(command, { ...tap, byHost: isLocal(role) });
        return { type: 'reply', id, result, now: tap.seen && occasionOf(this.engine.state().table.play) };
      });
    } catch (error) {
      const code = error instanceof Refusal ? error.code : error instanceof SetupError ? 'bad-points' : 'failed';
      if (code === 'failed') console.error(error);
      // An unexpected error may name files, which are none of a phone's business.
      const message = code === 'failed' && !isLocal(role) ? "That failed; see the host's computer." : messageOf(error);
      return { type: 'reply', id, refusal: { code, message } };
    }
  }

  private async execute(command: ParsedCommand, tap?: Tap): Promise<unknown> {
    if (command.type === 'share') await (command.on ? this.phones.turnOn(this) : this.phones.turnOff());
    else if (command.type === 'revoke-codes') await this.phones.revoke();
    else {
      const result = await this.engine.execute(command, tap);
      if (command.type !== 'play' || command.command.type !== 'new-game' || command.command.keepPhones) return result;
      // The next game may have other players.
      await this.phones.turnOff();
    }
    return this.publish();
  }

  private publish(): void {
    const { table, host } = this.engine.state();
    const roles = [...this.clients.values()].map(({ role }) => role);
    const sharing = {
      ...this.phones.invitations(),
      players: roles.filter((role) => role === 'player').length,
      projectorOpen: roles.includes('projector'),
      picturesWanted: roles.some((role) => !isLocal(role)),
    };
    const forAll = this.tableFeed.advance({ ...table, pictureSerial: this.pictureSerial });
    const forHosts = this.hostFeed.advance({
      ...host,
      sharing,
      projected: sharing.projectorOpen ? host.projected : [],
    });
    if (forAll.length + forHosts.length === 0) return;
    this.broadcast(({ role, form }) => updateMessage(fieldsFor(role, forAll, forHosts), form));
  }

  private broadcast(messageFor: (client: Client) => string): void {
    // Whoever tapped is waiting. The others look at their phones and the table, so the host's own screen comes last.
    const place = ([socket, { role }]: [WebSocket, Client]): number =>
      socket === this.lastToTap ? 0 : role === 'host' ? 2 : 1;
    for (const [socket, client] of [...this.clients].sort((a, b) => place(a) - place(b))) {
      this.send(socket, messageFor(client));
    }
  }

  private send(socket: WebSocket, message: string): void {
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
    else if (socket.readyState === socket.OPEN) socket.send(message);
  }
}
