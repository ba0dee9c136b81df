import { changesBetween } from '../../game/board/trails';
import { boardAt, momentAt, type Journal } from '../../game/history/journal';
import type { Journalled } from '../../game/history/saved-game';
import { unitById } from '../../game/units/units';
import type { Ruleset } from '../../rules/ruleset';
import { natureOf } from '../commands';
import { INFERRED, isInferred } from '../following/inferring';
import { isCleared } from '../replay/put-back';
import { timelineOf, type ReplayStep } from '../replay/timeline';
import { isLifted } from '../turns/moves';

/** Whether the players were by then packing up or deploying again, going by what has changed `since` an action. */
function isAfterGame(ruleset: Ruleset, since: ReplayStep, step: ReplayStep): boolean {
  if (isCleared(step.before) || isCleared(step.after)) return true;
  if (step.entry?.kind !== 'table' || step.entry.carried) return false;
  const board = boardAt(step.after);
  return changesBetween(boardAt(since.after), board).trails.some(({ unit, distance }) =>
    isLifted(distance, ruleset.reach(board.game, unitById(board.game, unit.id))),
  );
}

/** How many entries belong to the game. */
function endOf(journal: Journal, ruleset: Ruleset): number {
  const { steps } = timelineOf(journal);
  const lastPlay = steps.findLastIndex(({ entry, inferred }) => inferred ?? natureOf(entry) === 'play');
  if (lastPlay < 0) return journal.entries.length;
  let since = steps[lastPlay]!;
  for (const step of steps.slice(lastPlay + 1)) {
    if (isAfterGame(ruleset, since, step)) return since.entries;
    // Packing up looks like casualties at first.
    const isDecided = step.entry?.kind !== 'table' && !isInferred(step.entry, INFERRED.casualties);
    if (isDecided || step.entry?.carried) since = step;
  }
  return isCleared(momentAt(journal)) ? steps.at(-1)!.entries : journal.entries.length;
}

/** A game as it is kept: without what the camera saw of the table being cleared, or deployed for the next. */
export function playedPart(saved: Journalled, ruleset: Ruleset): Journalled {
  const end = endOf(saved.journal, ruleset);
  if (end === saved.journal.entries.length) return saved;
  const journal = { ...saved.journal, entries: saved.journal.entries.slice(0, end) };
  const moment = momentAt(journal);
  return { ...boardAt(moment).game, lastSeen: [...moment.places.values()], journal };
}
