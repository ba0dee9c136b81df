import { useState } from 'react';

const kept = new Map<string, unknown>();

/**
 * State that, with a key, outlasts its component: a field's text when a dialog is closed or another player selects a unit,
 * a choice when its tab is left. Undefined until it is set.
 */
export function useKept<Value = string>(key?: string): [Value | undefined, (value: Value | undefined) => void] {
  const [own, setOwn] = useState<{ value?: Value }>({});
  const set = (value: Value | undefined): void => {
    if (key !== undefined) kept.set(key, value);
    setOwn({ value });
  };
  return [key === undefined ? own.value : (kept.get(key) as Value | undefined), set];
}
