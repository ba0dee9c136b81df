import { batch, computed, signal } from '@preact/signals-core';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { placeOf } from '../../game/board/miniature';
import { refuse } from '../../game/refusal';
import { messageOf } from '../../protocol/refusal';
import type { VisionState } from '../../protocol/state';
import {
  LIGHT_LAG_MS,
  type AlignmentEvent,
  type Calibration,
  type Inspected,
  type Inspection,
  type VisionControls,
  type VisionListener,
  type VisionService,
  type WatchEvent,
} from '../../protocol/vision';
import { startWorker, type Spawn, type Worker } from '../worker';

export interface VisionCallbacks {
  onState(state: VisionState): void;
  /** Only events about the latest calibration. */
  onEvent(event: WatchEvent): void;
  onAlignment(event: AlignmentEvent): void;
}

type Control = keyof VisionControls;
type Sender<Name extends Control> = (...args: Parameters<VisionControls[Name]>) => void;

/** This many deaths within the time mean that restarting will not help. */
const MOST_DEATHS = 4;
const DEATHS_WITHIN_MS = 30_000;
const ANSWER_MS = 15_000;
/** These pictures are searched for terrain, or compared with later ones, so our own lines must not be in them. */
const IN_THE_DARK: readonly Inspection['tool'][] = ['frame', 'snapshot'];

/** Keeps one vision process running. A new one is told everything again, with the models' last places. */
export class VisionLink {
  readonly state = signal<VisionState>({ state: 'starting' });
  private readonly darkPictures = signal(0);
  /** The projector must show nothing. */
  readonly needsDark = computed(() => this.darkPictures.value > 0);
  /** When the camera last may see the projector's light; Infinity while that is on. */
  private litUntilMs = -Infinity;
  private worker?: Worker<VisionService>;
  private readonly told = new Map<Control, unknown[]>();
  private calibration: Calibration = {};
  private revision = 0;
  private isMuted = false;
  private deaths: number[] = [];

  readonly follow = this.lasting('follow');
  readonly pause = this.lasting('pause');
  readonly setLearned = this.lasting('setLearned');
  readonly setHints = this.lasting('setHints');
  readonly disown = this.passing('disown');
  readonly align = this.passing('align');
  readonly measureAnyway = this.passing('measureAnyway');

  constructor(
    private readonly spawn: Spawn,
    private readonly callbacks: VisionCallbacks,
  ) {}

  start(modelsFolder: string): void {
    this.stop();
    const listener = {
      event: (revision, event) => this.hear(revision, event),
      alignment: (event) => this.callbacks.onAlignment(event),
    } satisfies VisionListener;
    const { service } = (this.worker = startWorker<VisionService>(this.spawn, listener, () =>
      this.restart(modelsFolder),
    ));
    const token = randomBytes(24).toString('base64url');
    service.start(modelsFolder, token).then(
      ({ port, warning }) => this.setState({ state: 'ready', captureUrl: `ws://127.0.0.1:${port}/${token}`, warning }),
      (error: unknown) => service.$closed || this.setState({ state: 'fault', message: messageOf(error) }),
    );
    for (const [name, args] of this.told) this.send(name, args);
    this.send('calibrate', [this.revision, this.calibration]);
    this.setState({ state: 'starting' });
  }

  stop(): void {
    this.worker?.end();
  }

  calibrate(calibration: Calibration): void {
    [this.calibration, this.isMuted] = [calibration, false];
    this.send('calibrate', [++this.revision, calibration]);
  }

  readonly project: Sender<'project'> = (shapes) => {
    this.litUntilMs = shapes.length > 0 ? Infinity : Math.min(this.litUntilMs, Date.now() + LIGHT_LAG_MS);
    this.lasting('project')(shapes);
  };

  /** Drops all events until the next `calibrate`. */
  mute(): void {
    this.isMuted = true;
  }

  /** Puts a question about the next frame. Rejects with a Refusal. */
  async inspect<Question extends Inspection>(question: Question): Promise<Inspected[Question['tool']]> {
    if (!IN_THE_DARK.includes(question.tool)) return this.ask(question);
    this.darkPictures.value++;
    try {
      if (this.litUntilMs > Date.now()) await sleep(LIGHT_LAG_MS);
      return await this.ask(question);
    } finally {
      this.darkPictures.value--;
    }
  }

  private async ask<Question extends Inspection>(question: Question): Promise<Inspected[Question['tool']]> {
    const { service } = this.worker ?? refuse('not-seen', 'The detector has not started yet.');
    const answer = service.inspect(question) as Promise<Inspected[Question['tool']]>;
    const answered = new AbortController();
    const silence = sleep(ANSWER_MS, undefined, answered).then(() => {
      throw new Error('No picture is coming from the camera.');
    });
    try {
      return await Promise.race([answer, silence]);
    } catch (error) {
      return refuse('not-seen', service.$closed ? 'The detector was restarted. Try again.' : messageOf(error));
    } finally {
      answered.abort();
    }
  }

  /** For this process and all later ones. */
  private lasting<Name extends Control>(name: Name): Sender<Name> {
    return (...args) => {
      this.told.set(name, args);
      this.send(name, args);
    };
  }

  /** For the running process only. */
  private passing<Name extends Control>(name: Name): Sender<Name> {
    return (...args) => this.send(name, args);
  }

  private send(method: Control, args: unknown[]): void {
    const service = this.worker?.service;
    service?.$callRaw({ method, args }).catch((error: unknown) => service.$closed || console.error(error));
  }

  /** What vision found out by itself is kept for its successor. */
  private hear(revision: number, event: WatchEvent): void {
    if (this.isMuted || revision !== this.revision) return;
    if (event.type === 'tracks')
      this.told.set('follow', [event.models.map((model) => ({ id: model.id, ...placeOf(model) }))]);
    else if (event.type === 'features') this.calibration = { ...this.calibration, features: event.features };
    else if (event.type === 'moved') this.calibration = { ...this.calibration, setup: event.setup };
    this.callbacks.onEvent(event);
  }

  private restart(modelsFolder: string): void {
    const now = Date.now();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_WITHIN_MS), now];
    if (this.deaths.length < MOST_DEATHS) return this.start(modelsFolder);
    this.deaths = [];
    this.setState({
      state: 'fault',
      message: 'The detector keeps crashing. The game is safe; the terminal shows the cause.',
    });
  }

  private setState(state: VisionState): void {
    batch(() => {
      this.state.value = state;
      this.callbacks.onState(state);
    });
  }
}
