import { isSame } from '../../game/history/patch';
import type { Traits } from '../../play/command';
import { occasionOf, OUT_OF_ORDER, UNSETTLED, type Occasion } from '../../play/history/taps';
import type { PlayState } from '../../play/screens/play-state';
import type { Reply, Request } from '../../protocol/messages';
import type { Command } from './commands';
import type { TapMemory } from './tap-memory';

/** After this long, the table will not be as the player saw it. */
export const KEPT_MS = 3 * 60_000;
/** The refusal of a tap whose player has been told in another way, or took it back. */
export const DROPPED = 'dropped';

export interface Waiting extends Pick<Traits, 'role' | 'effect'> {
  id: string;
  readonly command: Command;
  readonly label: string;
  readonly madeAt: number;
  seen?: Occasion;
  anyway?: boolean;
  /** It has had to wait, so its player may have looked away. */
  kept: boolean;
  resolve?(reply: Reply): void;
}

/** What a screen has to tell its player about their taps. */
export interface TapNews {
  /** The taps that are waiting for the host or the camera. */
  readonly kept: readonly string[];
  readonly lost: readonly { readonly label: string; readonly why: string }[];
  /** The first tap waits for the camera, or for the player's word on the questions that it would drop or the rules that it would break. */
  readonly held?:
    { readonly by: 'camera' } | { readonly by: 'questions' | 'rules'; readonly questions: readonly string[] };
}

export interface Line {
  send(request: Request): void;
  newId(): string;
  onNews(): void;
  readonly memory: TapMemory<Waiting>;
}

/**
 * A screen's taps on the game, sent one at a time with the occasion that they were made on. Each is carried out, or its
 * player is told: a kept tap that is refused takes the later ones with it, since they counted on it.
 */
export class Outbox {
  news: TapNews = { kept: [], lost: [] };
  private readonly waiting: Waiting[];
  private online = false;
  private sent?: Waiting;
  private latest?: Promise<Reply>;

  constructor(private readonly line: Line) {
    this.waiting = line.memory
      .adopt()
      .map((tap) => ({ ...tap, kept: true }))
      .sort((a, b) => a.madeAt - b.madeAt);
    line.memory.keep(this.waiting);
  }

  add(tap: Pick<Waiting, 'command' | 'label' | 'role' | 'effect'>, on: Occasion): Promise<Reply> {
    const reply = new Promise<Reply>((resolve) => {
      const kept = !this.online || this.news.held !== undefined;
      this.waiting.push({ ...tap, id: this.line.newId(), madeAt: Date.now(), seen: occasionOf(on), kept, resolve });
      this.sendNext();
    });
    this.latest = reply;
    return reply;
  }

  /** Whether the tap that `act` makes, if it makes one, is carried out. */
  async outcomeOf(act: () => void): Promise<boolean> {
    const { latest } = this;
    act();
    return this.latest === latest || !(await this.latest)?.refusal;
  }

  /** Call with each message from the engine. */
  hear({ live }: Pick<PlayState, 'live'>): void {
    this.online = true;
    if (this.news.held?.by === 'camera' && live) this.news = { ...this.news, held: undefined };
    if (this.waiting.length > 0) this.sendNext();
  }

  cutOff(): void {
    [this.online, this.sent] = [false, undefined];
    for (const tap of this.waiting) tap.kept = true;
    this.tell();
  }

  take(reply: Reply): void {
    const tap = this.sent;
    if (tap?.id !== reply.id) return;
    this.sent = undefined;
    const { code, message = '' } = reply.refusal ?? {};
    if (code === UNSETTLED || code === OUT_OF_ORDER)
      this.hold(tap, { by: code === UNSETTLED ? 'questions' : 'rules', questions: message.split('\n') });
    // After a restart, the engine is back some seconds before the camera is.
    else if (code === 'paused' && tap.kept) this.hold(tap, { by: 'camera' });
    else if (code && tap.kept) this.dropAll(message);
    else {
      this.waiting.shift();
      // A tap that follows the player's own Next phase is meant for the next phase.
      for (const later of this.waiting) if (reply.now && isSame(later.seen, tap.seen)) later.seen = reply.now;
      tap.resolve?.(reply);
    }
    this.sendNext();
  }

  /** Lets the held tap drop the open questions, or break the rules. */
  goOn(): void {
    if (!this.news.held || this.news.held.by === 'camera') return;
    this.waiting[0]!.anyway = true;
    this.news = { ...this.news, held: undefined };
    this.sendNext();
  }

  /** Gives up the first tap, and so those behind it. Without a reason, the player has taken that one back. */
  dropAll(why?: string): void {
    const dropped = this.waiting.splice(0);
    const lost = dropped.flatMap(({ label }, i) => {
      if (i > 0) return { label, why: `It was to follow ${dropped[0]!.label}.` };
      return why ? { label, why } : [];
    });
    this.sent = undefined;
    this.news = { kept: [], lost: [...this.news.lost, ...lost] };
    const refusal = { code: DROPPED, message: 'That tap was not carried out.' };
    for (const { id, resolve } of dropped) resolve?.({ type: 'reply', id, refusal });
    this.tell();
  }

  forgetLost(): void {
    this.news = { ...this.news, lost: [] };
    this.tell();
  }

  /** The engine remembers its answer to an id, so a second try needs another. */
  private hold(tap: Waiting, held: TapNews['held']): void {
    tap.id = this.line.newId();
    this.news = { ...this.news, held };
  }

  private sendNext(): void {
    const [tap] = this.waiting;
    if (tap && this.online && !this.sent) {
      const { id, command, seen, anyway, kept, effect } = tap;
      const late = kept && Date.now() - tap.madeAt > KEPT_MS;
      const { held } = this.news;
      if (late && held?.by === 'camera') return this.dropAll('The camera did not see the table again in time.');
      // A look at a unit harms nothing if it crosses another player's Next phase.
      const request = { id, command, seen: kept || effect === 'game' ? seen : undefined };
      if (!held) {
        this.sent = tap;
        this.line.send({ ...request, anyway, late });
      }
    }
    this.tell();
  }

  private tell(): void {
    this.line.memory.keep(this.waiting.filter(({ effect, role }) => effect === 'game' && role === 'player'));
    this.news = { ...this.news, kept: this.waiting.flatMap(({ kept, label }) => (kept ? label : [])) };
    this.line.onNews();
  }
}
