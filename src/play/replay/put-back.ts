import { trackFinder } from '../../game/board/bindings';
import type { Board } from '../../game/board/board';
import type { UnitId } from '../../game/ids';
import {
  advance,
  boardAt,
  holds,
  inLaterInches,
  momentAt,
  type Bookmark,
  type Journal,
  type Standing,
} from '../../game/history/journal';
import { endMove, NO_DEPARTURES } from '../../game/board/movement';
import { refuse } from '../../game/refusal';
import { boundToSpots, spotsFrom, spotStates, type PuttingBack, type SpotState } from '../../game/board/spots';
import { findUnit, nameOf, sameSide, unitById } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import type { Deed } from '../playing';
import type { Attention } from '../screens/attention';

/** Whether most models are gone, and from both sides, which no attack would do. */
export function isCleared({ game, places }: Standing): boolean {
  const tracksOf = trackFinder(game);
  const tracked = game.units.flatMap((unit) =>
    tracksOf(unit.models.map(({ id }) => id)).map((track) => ({ unit, missing: places.get(track)?.missing })),
  );
  const gone = tracked.filter(({ missing }) => missing);
  return gone.length > tracked.length / 2 && gone.some(({ unit }) => !sameSide(unit, gone[0]!.unit));
}

/** How many entries lead to when the table was last cleared, since the camera may take what is unpacked for moves. */
function whenCleared(journal: Journal): number {
  let [moment, cleared, wasCleared] = [momentAt(journal, 0), journal.entries.length, false];
  for (const [i, entry] of journal.entries.entries()) {
    moment = advance(moment, entry);
    if (!entry.places) continue;
    const isNow = isCleared(moment);
    if (isNow && (!wasCleared || entry.replaced)) cleared = i + 1;
    wasCleared = isNow;
  }
  return cleared;
}

export function startPuttingBack(journal: Journal, board: Board, bookmark?: Bookmark, unit?: UnitId): PuttingBack {
  if (bookmark && !holds(journal, bookmark)) refuse('stale', 'That step is no longer in this game.');
  const to = bookmark?.entries ?? whenCleared(journal);
  const then = inLaterInches(momentAt(journal, to), journal.entries.slice(to));
  const puttingBack = { ...spotsFrom(boardAt(then), board, unit), to };
  if (puttingBack.spots.length > 0) return puttingBack;
  const who = unit ? `No model of ${nameOf(unitById(board.game, unit))}` : 'No model';
  return refuse('nothing-to-put-back', `${who} was on the table then and is still in play.`);
}

export const subjectOf = ({ unit }: PuttingBack, [first]: readonly SpotState[]): string =>
  unit && first ? nameOf(first.unit) : 'The table';

/** To be put back is no move, so the next is measured from there; and each leader is known by its spot. */
function afterPuttingBack({ game }: Board, { departures, doubts }: Attention, id?: UnitId): Partial<Attention> {
  const unit = findUnit(game, id);
  if (!unit) return { departures: NO_DEPARTURES, doubts: [] };
  return { departures: endMove(departures, unit), doubts: doubts.filter((doubt) => doubt.unit !== unit.id) };
}

export function finishPuttingBack(board: Board, attention: Attention, puttingBack: PuttingBack): Deed {
  const states = spotStates(board, puttingBack);
  const filled = states.filter(({ taken }) => taken).length;
  if (filled === 0) refuse('no-change', 'No model is on its mark yet.');
  const count = filled < states.length ? `${filled} of ${states.length} models` : plural(filled, 'model');
  const text = `${subjectOf(puttingBack, states)} is ${puttingBack.unit ? 'put back' : 'set up again'}: ${count}.`;
  return {
    game: boundToSpots(board, states),
    text,
    isNews: true,
    attend: afterPuttingBack(board, attention, puttingBack.unit),
  };
}
