import { useState } from 'react';
import { ifAllowed } from '../widgets/if-allowed';

const PREFIX = 'tablesight-draft-1:';

const stored = (key: string): string | null => ifAllowed(() => localStorage.getItem(PREFIX + key)) ?? null;

export const hasDraft = (key: string): boolean => stored(key) !== null;

export interface Kept<T> {
  readonly value: T;
  /** It was typed before this form was opened. */
  readonly resumed: boolean;
  set(value: T): void;
  /** Once it is saved, or the player gives it up. */
  discard(): void;
}

/** What is being typed into a form. It outlasts the form and a reload, so no way of leaving loses it. */
export function useDraft<T>(key: string, initial: () => T): Kept<T> {
  const [state, setState] = useState(() => {
    const kept = stored(key);
    return { value: kept === null ? initial() : (JSON.parse(kept) as T), resumed: kept !== null };
  });
  return {
    ...state,
    set(value) {
      setState({ ...state, value });
      ifAllowed(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)));
    },
    discard() {
      setState({ value: initial(), resumed: false });
      ifAllowed(() => localStorage.removeItem(PREFIX + key));
    },
  };
}
