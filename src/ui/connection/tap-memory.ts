import { ifAllowed } from '../widgets/if-allowed';

export interface TapMemory<Tap> {
  /** Takes over all that this browser's tabs have left. One that is still open does no harm: a tap runs only once. */
  adopt(): Tap[];
  keep(taps: readonly Tap[]): void;
}

/** Keeps waiting taps through a reload, and when the tab is closed. */
export function tapMemory<Tap>(prefix: string, tab: string): TapMemory<Tap> {
  const key = `${prefix}-${tab}`;
  return {
    adopt: () =>
      ifAllowed(() =>
        Object.entries<string>(localStorage)
          .filter(([name]) => name.startsWith(`${prefix}-`))
          .flatMap(([name, text]) => (localStorage.removeItem(name), JSON.parse(text) as Tap[])),
      ) ?? [],
    keep: (taps) =>
      ifAllowed(() =>
        taps.length > 0 ? localStorage.setItem(key, JSON.stringify(taps)) : localStorage.removeItem(key),
      ),
  };
}
