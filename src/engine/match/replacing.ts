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

/** Begins a game with this step. Without an `action` it is the table that has changed, which no undo can take back. */
export function beginWith(parts: Parts, step: Step, action?: AtMatch['action']): Promise<void> {
  const { match } = parts;
  const change = { kind: action ? 'action' : 'table', action, text: step.text } as const;
  return switchTo(parts, change, startJournal(step.game, match.places), match.logged(step));
}
