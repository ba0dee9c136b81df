import { signal } from '@preact/signals-core';
import type { HostState } from '../protocol/state';

/** Shows a message on the host's screen until it is dismissed. A later call with the same key replaces or clears it. */
export type Notify = (key: string, message: string | undefined) => void;

export class Notices {
  readonly shown = signal<HostState['notices']>([]);

  readonly notify: Notify = (key, message) => {
    const shown = this.shown.peek();
    if (shown.find((notice) => notice.key === key)?.message === message) return;
    const others = shown.filter((notice) => notice.key !== key);
    this.shown.value = message === undefined ? others : [...others, { key, message }];
  };
}
