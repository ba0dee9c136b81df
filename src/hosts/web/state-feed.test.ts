import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';
import { applyPatch } from '../../game/history/patch';
import { StateFeed, updateMessage } from './state-feed';

const asSent = (value: unknown) => JSON.parse(JSON.stringify(value));

/** Follows a feed as a screen does, and gives each update. */
function follower(first: object) {
  const feed = new StateFeed();
  feed.advance(first);
  let shown = applyPatch({}, JSON.parse(updateMessage(feed.everything())).patch);
  return (state: object) => {
    const [before, update] = [shown, updateMessage(feed.advance(state))];
    shown = applyPatch(shown, JSON.parse(update).patch);
    expect(shown).toEqual(asSent(state));
    return { update, before, shown };
  };
}

it('keeps a screen in step through any states', () => {
  const point = fc.tuple(fc.nat(1), fc.nat(1));
  const tone = fc.constantFrom('white', 'sky');
  const shape = fc.oneof(
    fc.record(
      { kind: fc.constant('line'), points: fc.array(point, { maxLength: 3 }), tone, dashed: fc.boolean() },
      { requiredKeys: ['kind', 'points'] },
    ),
    fc.record({ kind: fc.constant('label'), at: point, tone }),
  );
  const play = fc.option(fc.record({ units: fc.array(fc.record({ tone, at: point })), tone }, { requiredKeys: [] }));
  const state = fc.record({ overlay: fc.array(fc.record({ name: tone, shapes: fc.array(shape) })), play });
  fc.assert(fc.property(state, fc.array(state), (first, later) => later.map(asSent).forEach(follower(asSent(first)))));
});

it('leaves out what a tap in a game does not change, so that a screen keeps those layers as they are', async () => {
  const table = await TestTable.skirmish();
  const now = () => ({
    play: table.state,
    overlay: table.match.screens.overlay.value,
    models: table.match.models.value,
  });
  await table.do({ type: 'select' });
  const follow = follower(now());
  for (const tap of [
    () => table.nextPhase(),
    () => table.do({ type: 'select', unit: 'unit-1' }),
    () => table.do({ type: 'select' }),
  ]) {
    await tap();
    const { update, before, shown } = follow(now());
    expect(update.length).toBeLessThan(JSON.stringify(now()).length / 2);
    const redrawn = shown.overlay
      .filter(({ shapes }, i) => shapes !== before.overlay[i].shapes)
      .map(({ name }) => name);
    expect(['selection', 'labels']).toEqual(expect.arrayContaining(redrawn));
  }
});
