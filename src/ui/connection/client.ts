import { applyPatch } from '../../game/history/patch';
import { isTap } from '../../play/command';
import type { Button } from '../../play/screens/play-state';
import { BEAT_MS, ENGINE_PATH, NOT_INVITED, type EngineMessage, type Reply, type Role } from '../../protocol/messages';
import type { HostState, TableState } from '../../protocol/state';
import { restPressedButton } from '../widgets/double-taps';
import type { Command, ResultOf } from './commands';
import { describeTap } from './describe-tap';
import { Outbox } from './outbox';
import { tapMemory } from './tap-memory';

/** A button that a ruleset has made says more of its command than the command's own definition does. */
export type Pressed = Pick<Button, 'label' | 'group' | 'repeats'>;

export type Connection = 'connecting' | 'open' | 'refused';

const RETRY_MS = 500;
const SILENCE_MS = 3 * BEAT_MS;

/** crypto.randomUUID needs HTTPS, which phones on the club's Wi-Fi do not have. */
const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36).padStart(7, '0')).join('');

/** What may stay on a screen that no longer hears from the engine. The next connection brings the whole state. */
function withoutRanges(state: TableState & HostState): TableState & HostState {
  // The projector is not told of the game.
  const play = state.play && { ...state.play, live: false, selection: undefined };
  return { ...state, view: 'stalled', overlay: [], projected: [], play };
}

/** The connection to the engine. It reconnects by itself and resends unanswered commands, which run only once. */
export class EngineClient {
  /** Undefined until the first update. Only hosts get the HostState fields. */
  state?: TableState & HostState;
  connection: Connection = 'connecting';
  /** Identifies this client to the server, in the query of each request. */
  readonly query: string;
  readonly outbox: Outbox;
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly listeners = new Set<() => void>();
  private readonly unanswered = new Map<string, { text: string; resolve(reply: Reply): void }>();

  constructor(
    readonly role: Role,
    token = '',
  ) {
    this.query = role === 'player' ? `token=${encodeURIComponent(token)}` : role;
    this.outbox = new Outbox({
      send: (request) => this.socket?.send(JSON.stringify(request)),
      newId,
      onNews: () => this.listeners.forEach((listener) => listener()),
      memory: tapMemory(`taps-${role}`, newId()),
    });
    this.connect();
    // A phone that wakes up holds a dead connection without knowing it.
    document.addEventListener('visibilitychange', () => {
      if (role === 'player' && !document.hidden && this.connection !== 'refused') this.connect();
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  request<Sent extends Command>(command: Sent, pressed?: Pressed): Promise<Reply<ResultOf<Sent['type']>>>;
  request(command: Command, pressed?: Pressed): Promise<Reply> {
    const { commands, play } = this.state!;
    const { describe, role, effect, repeats = pressed?.repeats } = commands[command.type]!;
    if (['game', 'library', 'table'].includes(effect) && !repeats) restPressedButton();
    if (isTap({ effect })) {
      const what = pressed ? [pressed.group, pressed.label].filter(Boolean).join(': ') : describe;
      return this.outbox.add({ command, role, effect, label: describeTap(what, command, play) }, play);
    }
    const id = newId();
    const text = JSON.stringify({ id, command });
    if (this.connection === 'open') this.socket?.send(text);
    return new Promise((resolve) => this.unanswered.set(id, { text, resolve }));
  }

  /** The command's result. Throws its refusal. */
  async ask<Sent extends Command>(command: Sent): Promise<ResultOf<Sent['type']>> {
    const { result, refusal } = await this.request(command);
    if (refusal) throw new Error(refusal.message);
    return result!;
  }

  sendPicture(jpeg: Blob): void {
    if (this.connection === 'open') this.socket?.send(jpeg);
  }

  private connect(): void {
    const old = this.socket;
    const socket = (this.socket = new WebSocket(`ws://${location.host}${ENGINE_PATH}?${this.query}`));
    old?.close();
    this.setConnection('connecting');
    this.reconnectIn(SILENCE_MS);
    socket.onmessage = ({ data }) =>
      socket === this.socket && this.receive(JSON.parse(data as string) as EngineMessage);
    socket.onclose = ({ code }) => {
      if (socket !== this.socket) return;
      this.setConnection(code === NOT_INVITED ? 'refused' : 'connecting');
      if (code === NOT_INVITED) clearTimeout(this.timer);
      else this.reconnectIn(RETRY_MS);
    };
  }

  private reconnectIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), delayMs);
  }

  private receive(message: EngineMessage): void {
    this.reconnectIn(SILENCE_MS);
    if (message.type === 'reply') {
      this.unanswered.get(message.id)?.resolve(message);
      this.unanswered.delete(message.id);
      this.outbox.take(message);
    } else if (message.type === 'update') {
      this.state = applyPatch(this.connection === 'open' ? this.state! : ({} as TableState & HostState), message.patch);
      if (this.connection !== 'open') for (const { text } of this.unanswered.values()) this.socket?.send(text);
      this.setConnection('open');
    }
    // The projector is not told of the game.
    if (this.state?.play) this.outbox.hear(this.state.play);
  }

  private setConnection(connection: Connection): void {
    if (connection !== 'open' && this.connection === 'open') this.state = withoutRanges(this.state!);
    this.connection = connection;
    if (connection === 'connecting') this.outbox.cutOff();
    else if (connection === 'refused') this.outbox.dropAll('This phone is no longer in the game.');
    for (const listener of this.listeners) listener();
  }
}
