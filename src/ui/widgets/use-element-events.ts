import { useEffect, useReducer } from 'react';

/** Renders the component again whenever the target sends one of the events. `names` must be a constant. */
export function useElementEvents(target: EventTarget | undefined, names: readonly string[]): void {
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const listening = new AbortController();
    for (const name of names) target?.addEventListener(name, rerender, { signal: listening.signal });
    return () => listening.abort();
  }, [target, names]);
}
