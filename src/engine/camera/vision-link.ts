import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../protocol/refusal';
import type { VisionState } from '../../protocol/state';
import type { FromVision, Inspection, ToVision } from '../../protocol/vision';

/** A vision process, as each host starts it. */
export interface VisionProcess {
  post(message: ToVision): void;
  kill(): void;
}
export type SpawnVision = (listeners: { message(message: FromVision): void; exit(): void }) => VisionProcess;

/** What the link passes on. */
export type VisionNews = Exclude<FromVision, { type: 'ready' | 'fault' | 'inspected' }> | { type: 'state' };

/** This many deaths within the time mean that restarting will not help. */
const MOST_DEATHS = 4;
const DEATHS_WITHIN_MS = 30_000;
const ANSWER_MS = 15_000;

/** Keeps one vision process running. A new one is told everything again, with the models' last places. */
export class VisionLink {
  state: VisionState = { state: 'starting' };
  private process?: VisionProcess;
  private readonly told = new Map<ToVision['type'], ToVision>();
  private readonly asked = new Map<number, (answer: { result?: unknown; error?: string }) => void>();
  private questions = 0;
  private deaths: number[] = [];

  constructor(
    private readonly spawn: SpawnVision,
    private readonly onNews: (news: VisionNews) => void,
  ) {}

  start(modelsFolder: string): void {
    this.stop();
    const captureToken = randomBytes(24).toString('base64url');
    const process = this.spawn({
      message: (message) => {
        if (this.process !== process) return;
        if (message.type === 'ready') {
          const captureUrl = `ws://127.0.0.1:${message.capturePort}/${captureToken}`;
          this.setState({ state: 'ready', captureUrl, warning: message.warning });
        } else if (message.type === 'fault') this.setState({ state: 'fault', message: message.message });
        else if (message.type === 'inspected') this.asked.get(message.id)?.(message);
        else this.onNews(message);
      },
      exit: () => this.process === process && this.restart(modelsFolder),
    });
    this.process = process;
    process.post({ type: 'start', modelsFolder, captureToken });
    for (const message of this.told.values()) process.post(message);
    this.setState({ state: 'starting' });
  }

  /** For later processes only. Each message replaces the last of its type. */
  remember(message: ToVision): void {
    this.told.set(message.type, message);
  }

  /** For the running process only. */
  ask(message: ToVision): void {
    this.process?.post(message);
  }

  /** Puts a question about the next frame. */
  inspect(question: Inspection): Promise<unknown> {
    const id = ++this.questions;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => this.asked.get(id)?.({ error: 'No picture is coming from the camera.' }),
        ANSWER_MS,
      );
      this.asked.set(id, ({ result, error }) => {
        clearTimeout(timer);
        this.asked.delete(id);
        if (error === undefined) resolve(result);
        else reject(new Refusal('not-seen', error));
      });
      this.ask({ type: 'inspect', id, question });
    });
  }

  tell(message: ToVision): void {
    this.remember(message);
    this.ask(message);
  }

  tellIfNew(message: ToVision): void {
    if (!isDeepStrictEqual(message, this.told.get(message.type))) this.tell(message);
  }

  stop(): void {
    const { process } = this;
    this.process = undefined;
    process?.kill();
    this.giveUpQuestions();
  }

  private restart(modelsFolder: string): void {
    const now = Date.now();
    this.process = undefined;
    this.giveUpQuestions();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_WITHIN_MS), now];
    if (this.deaths.length < MOST_DEATHS) return this.start(modelsFolder);
    this.deaths = [];
    this.setState({
      state: 'fault',
      message: 'The detector keeps crashing. The game is safe; the terminal shows the cause.',
    });
  }

  /** The process that was to answer them is gone. */
  private giveUpQuestions(): void {
    for (const answer of this.asked.values()) answer({ error: 'The detector was restarted. Try again.' });
  }

  private setState(state: VisionState): void {
    this.state = state;
    this.onNews({ type: 'state' });
  }
}
