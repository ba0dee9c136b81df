// What a tap on a unit sends to a phone, and how many points the phone then draws anew. Each tap is on a unit that has
// not been tapped before, with sides alternating. The bytes are deflated as the phones' socket does it.
import { constants, createDeflateRaw } from 'node:zlib';
import { applyPatch } from '../../src/game/history/patch';
import { journalOf } from '../../src/game/history/saved-game';
import { StateFeed, updateMessage } from '../../src/hosts/web/state-feed';
import { onlyFor } from '../../src/overlay/overlay';
import { Match } from '../../src/play/match';
import { selecting } from '../../src/play/screens/attention';
import { RULESETS } from '../../src/rules/rulesets';
import { crowdedBattle } from '../support/play-positions';
import { percentile, report } from './report';

const TAPS = 12;

function deflater() {
  const stream = createDeflateRaw();
  return async (text: string) => {
    stream.write(text);
    await new Promise<void>((resolve) => stream.flush(constants.Z_SYNC_FLUSH, resolve));
    return stream.read().length;
  };
}

function matchOf(ruleset: string, times: number) {
  const battle = crowdedBattle(ruleset, 1, times);
  const units = battle.units.slice(1).map((unit, i) => ({ ...unit, side: i % 2 ? 'blue' : 'red' }));
  const match = new Match(journalOf({ ...battle, units }), {}, RULESETS);
  const models = [...match.history.tracks.value.values()].map((track) => ({ ...track, state: 'seen' }));
  match.observe({ size: battle.table, models, leaderDoubts: [], live: true });
  return match;
}

for (const times of [1, 10]) {
  for (const { id, name } of RULESETS) {
    const [match, feed, deflate] = [matchOf(id, times), new StateFeed(), deflater()];
    const { state, overlay } = match.screens;
    const next = () => updateMessage(feed.advance({ play: state.value, overlay: onlyFor('screen', overlay.value) }));
    let shown = applyPatch({}, JSON.parse(next()).patch);
    const taps = [];
    for (const unit of match.game.value.units.slice(0, TAPS)) {
      match.attend(selecting(match.situation.attention, unit.id));
      const [before, update] = [shown, next()];
      if (process.env.DUMP) console.log(update);
      shown = applyPatch(shown, JSON.parse(update).patch);
      const redrawn = shown.overlay.flatMap(({ shapes }, i) => (shapes === before.overlay[i].shapes ? [] : shapes));
      const points = redrawn.reduce((sum, shape) => sum + (shape.points?.length ?? 1), 0);
      taps.push({ sent: (await deflate(update)) / 1000, text: Buffer.byteLength(update) / 1000, points });
    }
    const [what, of] = [`${name}, ${match.models.value.length} models`, (key) => taps.map((tap) => tap[key])];
    report(`${what}: largest update, as sent`, percentile(of('sent'), 1), 'kB', { most: 5 });
    report(`${what}: median update, before deflating`, percentile(of('text'), 0.5), 'kB');
    report(`${what}: median points drawn anew`, percentile(of('points'), 0.5), '');
  }
}
