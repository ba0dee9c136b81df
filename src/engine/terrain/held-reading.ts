import type { Reading } from '../../vision/survey/reading';
import type { SurveyService } from '../../vision/survey/service';
import { startWorker, type Spawn, type Worker } from '../worker';

/** Terrain is corrected in a few minutes before a game. Later taps wait a moment for a new process. */
const IDLE_MS = 120_000;

/** A survey's reading, and a light process that answers questions about it for as long as they keep coming. */
export class HeldReading {
  private process?: Worker<SurveyService>;
  private holding?: Promise<void>;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly spawn: Spawn,
    private readonly reading: Reading,
    private readonly modelsFolder: string,
  ) {}

  async service(): Promise<Worker<SurveyService>['service']> {
    if (this.process?.service.$closed !== false) {
      this.process = startWorker<SurveyService>(this.spawn);
      this.holding = this.process.service.hold(this.reading, this.modelsFolder);
    }
    const { service } = this.process;
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.release(), IDLE_MS).unref();
    await this.holding;
    return service;
  }

  release(): void {
    clearTimeout(this.idleTimer);
    this.process?.end();
  }
}
