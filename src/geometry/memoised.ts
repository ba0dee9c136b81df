/**
 * Keeps a function's answer for as long as its first argument lives, which must not change. Any other arguments must follow
 * from that one, since only those of the first call are used.
 */
export function memoised<Key extends object, Rest extends unknown[], Value extends NonNullable<unknown>>(
  work: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = work(key, ...rest)));
    return value;
  };
}
