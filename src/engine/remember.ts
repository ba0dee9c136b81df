import { isDeepStrictEqual } from 'node:util';

/** Wraps a pure function so that equal arguments twice running give the very same result, at no cost. */
export function remember<Args extends unknown[], Result>(work: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || !isDeepStrictEqual(last.args, args)) last = { args, result: work(...args) };
    return last.result;
  };
}
