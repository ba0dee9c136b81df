import { computed, type ReadonlySignal } from '@preact/signals-core';
import { isSame } from './history/patch';

/** A derived value that stays the very same one for as long as it is equal, so that nothing after it runs again. */
export function steady<T>(derive: (last: T | undefined) => T): ReadonlySignal<T> {
  let last: T | undefined;
  return computed(() => {
    const next = derive(last);
    return (last = isSame(last, next) ? (last as T) : next);
  });
}

export type Signals<Values> = { readonly [Name in keyof Values]-?: ReadonlySignal<Values[Name]> };

/** A signal for each field of an object, which tells only of changes to that field. */
export function fieldsOf<Values extends object>(whole: ReadonlySignal<Values>): Signals<Values> {
  const fields = new Map<PropertyKey, ReadonlySignal<unknown>>();
  return new Proxy({} as Signals<Values>, {
    get(_target, name) {
      if (!fields.has(name))
        fields.set(
          name,
          computed(() => whole.value[name as keyof Values]),
        );
      return fields.get(name);
    },
  });
}
