import { messageOf } from '../../protocol/refusal';
import type { SurveyState } from '../../protocol/survey';
import type { Weights } from '../../storage/survey/weights';
import type { PlayHost } from '../play-session';

/** Knows whether the survey's weights are there, and fetches them when a player asks. */
export class WeightsKeeper {
  file?: string;
  progress = 0;
  private fetching?: AbortController;

  constructor(
    private readonly weights: Weights,
    private readonly notify: PlayHost['notify'],
    private readonly onChange: () => void,
  ) {}

  get state(): SurveyState['weights'] {
    return this.fetching ? 'fetching' : this.file ? 'ready' : 'missing';
  }

  /** `tablesight models` may have fetched them meanwhile. */
  async look(): Promise<void> {
    this.file = await this.weights.find();
  }

  /** From the model hub, or from a folder. Resolves to whether they have just arrived. */
  async get(folder?: string): Promise<boolean> {
    if (this.fetching) return false;
    const { signal } = (this.fetching = new AbortController());
    this.progress = 0;
    this.notify('weights', undefined);
    this.onChange();
    const onProgress = (share: number): void => {
      if (share - this.progress < 0.01) return;
      this.progress = share;
      this.onChange();
    };
    try {
      await (folder ? this.weights.takeFrom(folder) : this.weights.fetch({ onProgress, signal }));
    } catch (error) {
      if (!signal.aborted) this.notify('weights', `The survey's weights did not arrive. ${messageOf(error)}.`);
    }
    await this.look();
    this.fetching = undefined;
    this.onChange();
    return this.file !== undefined;
  }

  cancel(): void {
    this.fetching?.abort();
  }
}
