import { signal } from '@preact/signals-core';
import { messageOf } from '../../protocol/refusal';
import type { SurveyState } from '../../protocol/survey';
import type { Download } from '../../storage/survey/download';
import type { Weights } from '../../storage/survey/weights';
import type { Notify } from '../notices';

/** Knows whether the survey's weights are there, and fetches them when a player asks. */
export class WeightsKeeper {
  readonly file = signal<string>();
  readonly progress = signal(0);
  private readonly fetching = signal<AbortController>();

  constructor(
    private readonly weights: Weights,
    private readonly notify: Notify,
    private readonly download?: Download,
  ) {}

  get state(): SurveyState['weights'] {
    return this.fetching.value ? 'fetching' : this.file.value ? 'ready' : 'missing';
  }

  /** `tablesight models` may have fetched them meanwhile. */
  async look(): Promise<void> {
    let fault: string | undefined;
    this.file.value = await this.weights.find().catch((error: unknown) => void (fault = messageOf(error)));
    this.notify('damaged-weights', fault && `${fault}, or with “Get the weights…” in the Table tab.`);
  }

  /** From the model hub, or from a folder. Resolves to whether they have just arrived. */
  async get(folder?: string): Promise<boolean> {
    if (this.fetching.value) return false;
    const { signal } = (this.fetching.value = new AbortController());
    this.progress.value = 0;
    this.notify('weights', undefined);
    const onProgress = (share: number): void => {
      if (share - this.progress.value >= 0.01) this.progress.value = share;
    };
    try {
      await (folder
        ? this.weights.takeFrom(folder)
        : this.weights.fetch({ download: this.download, onProgress, signal }));
    } catch (error) {
      if (!signal.aborted) this.notify('weights', `The survey's weights did not arrive. ${messageOf(error)}.`);
    }
    await this.look();
    this.fetching.value = undefined;
    return this.file.value !== undefined;
  }

  cancel(): void {
    this.fetching.value?.abort();
  }
}
