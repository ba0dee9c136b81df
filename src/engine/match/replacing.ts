import { batch } from '@preact/signals-core';
import type { LastSeen } from '../../game/board/miniature';
import type { Game, Step } from '../../game/game';
import { startJournal, type Journal } from '../../game/history/journal';
import type { Replacing } from '../../play/history/live-game';
import { playedPart } from '../../play/history/played-part';
import type { AtMatch } from './context';

type Parts = Pick<AtMatch, 'match' | 'library'>;

/** Goes on with another game, and keeps a copy of the one that was being played. */
export function switchTo(
  { match, library }: Parts,
  change: Replacing,
  journal: Journal,
  game: Game,
  absent?: LastSeen[],
): Promise<void> {
  const { name, written } = library.games.keep(playedPart(match.saved(), match.ruleset.value));
  batch(() => match.replace({ ...change, kept: name }, journal, game, absent));
  return written;
}

export function beginWith(parts: Parts, step: Step, action: AtMatch['action']): Promise<void> {
  const { match } = parts;
  const change = { kind: 'action', action, text: step.text } as const;
  return switchTo(parts, change, startJournal(step.game, match.places), match.logged(step));
}

/** No undo can take back a change of table, so the last game is safely on the disk first. */
export async function beginOnAnotherTable({ match, library }: Parts, step: Step): Promise<void> {
  const kept = await library.games.keepForGood(playedPart(match.saved(), match.ruleset.value));
  const change = { kind: 'table', text: step.text, kept } as const;
  batch(() => match.replace(change, startJournal(step.game, match.places), match.logged(step)));
}
