import type { Game } from '../../game/game';
import type { Journal } from '../../game/history/journal';
import { refuse } from '../../game/refusal';
import { capitalised } from '../../game/words/wording';
import type { Occasion, Tap } from './taps';
import type { Ruleset } from '../../rules/ruleset';
import { activeSide } from '../../rules/referee/turn-flow';

/** Tells a game from the one that it replaced, and from the demo's. It outlasts a restart. */
export const idOfGame = ({ start, entries }: Journal): string =>
  String(entries.findLast(({ replaced }) => replaced)?.at ?? start.game.diceSeed);

/** The app may stop between saving a tap and answering it, and then gets it again. */
export const wasTaken = ({ entries }: Journal, { id }: Tap): boolean =>
  entries.some(({ action }) => action?.tap === id);

/** Refuses a tap that the game has left behind. */
export function checkOccasion(journal: Journal, game: Game, ruleset: Ruleset, { seen, late }: Tap): void {
  if (!seen) return;
  if (seen.game !== idOfGame(journal)) refuse('stale', 'That tap was made in another game.');
  const { round, phases } = ruleset.flow;
  const when = ({ turn, phase, active }: Omit<Occasion, 'game'>): string =>
    [`${round} ${turn}`, active && capitalised(active), phases[phase]].filter(Boolean).join(' · ');
  const [then, now] = [when(seen), when({ ...game, active: activeSide(ruleset, game) })];
  if (then !== now) refuse('stale', `That tap was made in ${then}, and it is now ${now}.`);
  if (late) refuse('stale', 'That tap was made minutes ago, and the table may have changed.');
}
