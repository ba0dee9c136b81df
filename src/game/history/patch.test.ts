import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyPatch, diff } from './patch';

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.nat(2),
    fc.array(tie('fields'), { maxLength: 4 }),
    fc.array(fc.nat(2)),
    tie('fields'),
  ),
  fields: fc.dictionary(fc.constantFrom('a', 'b', 'constructor'), tie('value'), { noNullPrototype: true }),
}));

it('turns any JSON into any other', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      expect(applyPatch(before, diff(before, after))).toEqual(after);
    }),
    { numRuns: 500 },
  );
});

it('stays small when a full list loses its first item and gains a last, and when that is undone', () => {
  const before = Array.from({ length: 1000 }, (_, line) => ({ line }));
  const after = [...before.slice(1), { line: -1 }];
  for (const [from, to] of [
    [before, after],
    [after, before],
  ]) {
    const patch = diff(from, to);
    expect([applyPatch(from, patch), JSON.stringify(patch).length < 200]).toEqual([to, true]);
  }
});
