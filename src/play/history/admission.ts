import type { Journal, Moment } from '../../game/history/journal';
import { refuse } from '../../game/refusal';
import { capitalised } from '../../game/words/wording';
import { isHostOnly, type PlayCommand } from '../../protocol/play';
import type { Occasion, Tap } from '../../protocol/taps';
import type { Ruleset } from '../../rules/ruleset';
import { activeSide } from '../../rules/referee/turn-flow';

interface Present {
  readonly journal: Journal;
  readonly moment: Moment;
}

/** Tells a game from the one that it replaced, and from the demo's. It outlasts a restart. */
export const idOfGame = ({ start, entries }: Journal): string =>
  String(entries.findLast(({ replaced }) => replaced)?.at ?? start.game.diceSeed);

/** The command as the journal keeps it. The app may stop between saving a tap and answering it, and then gets it again. */
export const stamped = <Command extends PlayCommand>(command: Command, tap: Tap | undefined): Command =>
  tap?.seen ? { ...command, tap: tap.id } : command;

export const wasTaken = ({ entries }: Journal, { id }: Tap): boolean =>
  entries.some(({ action }) => action?.tap === id);

function checkOccasion({ journal, moment: { game } }: Present, ruleset: Ruleset, seen: Occasion): void {
  if (seen.game !== idOfGame(journal)) refuse('stale', 'That tap was made in another game.');
  const { round, phases } = ruleset.flow;
  const when = ({ turn, phase, active }: Omit<Occasion, 'game'>): string =>
    [`${round} ${turn}`, active && capitalised(active), phases[phase]].filter(Boolean).join(' · ');
  const [then, now] = [when(seen), when({ ...game, active: activeSide(ruleset, game) })];
  if (then !== now) refuse('stale', `That tap was made in ${then}, and it is now ${now}.`);
}

/** Refuses a tap that the game has left behind, and a phone's undo or redo of what only the host may do. */
export function admit(present: Present, ruleset: Ruleset, command: PlayCommand, { seen, late, byHost }: Tap): void {
  // Files, armies and house rules belong to no phase.
  if (seen && !isHostOnly(command)) {
    checkOccasion(present, ruleset, seen);
    if (late) refuse('stale', 'That tap was made minutes ago, and the table may have changed.');
  }
  if (byHost || (command.type !== 'undo' && command.type !== 'redo')) return;
  const turning = present.moment[command.type === 'undo' ? 'past' : 'future'].at(-1);
  if (turning?.type && isHostOnly({ type: turning.type })) {
    refuse('host-only', `Only the host’s computer can ${command.type} that: “${turning.text}”`);
  }
}
