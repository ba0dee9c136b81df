import { trackFinder } from '../../game/board/bindings';
import type { Board } from '../../game/board/board';
import type { Step } from '../../game/game';
import type { UnitId } from '../../game/ids';
import {
  advance,
  boardAt,
  holds,
  momentAt,
  type Bookmark,
  type Journal,
  type Moment,
} from '../../game/history/journal';
import { endMove, NO_DEPARTURES } from '../../game/board/movement';
import { refuse } from '../../game/refusal';
import { boundToSpots, spotsFrom, spotStates, type PuttingBack, type SpotState } from '../../game/board/spots';
import { findUnit, nameOf, sameSide, unitById } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { polygonContains } from '../../geometry/polygon';
import { tableCorners } from '../../geometry/spaces';
import type { Question } from '../../protocol/play-state';
import type { Attention } from '../screens/attention';

const SET_UP = 'set-up-again';

/** Whether most models are gone, and from both sides, which no attack would do. */
function isCleared({ game, places }: Pick<Moment, 'game' | 'places'>): boolean {
  const tracksOf = trackFinder(game);
  const tracked = game.units.flatMap((unit) =>
    tracksOf(unit.models.map(({ id }) => id)).map((track) => ({ unit, missing: places.get(track)?.missing })),
  );
  const gone = tracked.filter(({ missing }) => missing);
  return gone.length > tracked.length / 2 && gone.some(({ unit }) => !sameSide(unit, gone[0]!.unit));
}

/** The places of the moment when the table was last cleared, since the camera may take what is unpacked for moves. */
function whenCleared(journal: Journal): Moment {
  let moment = momentAt(journal, 0);
  let [cleared, wasCleared]: [Moment | undefined, boolean] = [undefined, false];
  for (const entry of journal.entries) {
    moment = advance(moment, entry);
    if (!entry.places) continue;
    const isNow = isCleared(moment);
    if (isNow && (!wasCleared || entry.replaced)) cleared = moment;
    wasCleared = isNow;
  }
  return cleared ?? moment;
}

export function startPuttingBack(journal: Journal, board: Board, to?: Bookmark, unit?: UnitId): PuttingBack {
  if (to && !holds(journal, to)) refuse('stale', 'That step is no longer in this game.');
  const puttingBack = spotsFrom(boardAt(to ? momentAt(journal, to.entries) : whenCleared(journal)), board, unit);
  if (puttingBack.spots.length > 0) return puttingBack;
  const who = unit ? `No model of ${nameOf(unitById(board.game, unit))}` : 'No model';
  return refuse('nothing-to-put-back', `${who} was on the table then and is still in play.`);
}

const subjectOf = ({ unit }: PuttingBack, [first]: readonly SpotState[]): string =>
  unit && first ? nameOf(first.unit) : 'The table';

export function finishPuttingBack(board: Board, puttingBack: PuttingBack, live: boolean): Step {
  if (!live) refuse('paused', 'The camera must see the table to tell which models are home.');
  const states = spotStates(board, puttingBack);
  const filled = states.filter(({ taken }) => taken).length;
  if (filled === 0) refuse('no-change', 'No model is on its mark yet.');
  const count = filled < states.length ? `${filled} of ${states.length} models` : plural(filled, 'model');
  const text = `${subjectOf(puttingBack, states)} is ${puttingBack.unit ? 'put back' : 'set up again'}: ${count}.`;
  return { game: boundToSpots(board, states), text };
}

/** To be put back is no move, so the next is measured from there; and each leader is known by its spot. */
export function afterPuttingBack({ game }: Board, { puttingBack, departures, doubts }: Attention): Partial<Attention> {
  const unit = findUnit(game, puttingBack?.unit);
  if (!unit) return { departures: NO_DEPARTURES, doubts: [] };
  return { departures: endMove(departures, unit), doubts: doubts.filter((doubt) => doubt.unit !== unit.id) };
}

function aboutProgress({ game }: Board, puttingBack: PuttingBack, states: readonly SpotState[]): Question {
  const count = (wanted: SpotState['state']): number => states.filter(({ state }) => state === wanted).length;
  const [home, near, askew] = [count('home'), count('near'), count('askew')];
  const corners = tableCorners(game.table);
  const outside = states.filter(({ footprint }) => !polygonContains(corners, centerOf(footprint))).length;
  const done = home === states.length;
  const text = [
    `${subjectOf(puttingBack, states)}: ${home} of ${plural(states.length, 'model')} home.`,
    count('empty') > 0 && 'Stand a model on each cross.',
    near > 0 && `${near} to nudge.`,
    askew > 0 && `${askew} to turn.`,
    outside > 0 && `${outside} would stand off this table: the game may be from a larger one.`,
  ];
  return {
    id: 'put-back',
    text: text.filter(Boolean).join(' '),
    buttons: [
      { label: 'Play on', weight: done ? 'main' : undefined, command: { type: 'end-put-back', keep: true } },
      { label: 'Cancel', command: { type: 'end-put-back', keep: false } },
    ],
    models: [],
  };
}

const ABOUT_CLEARED: Question = {
  id: SET_UP,
  text: 'Most of the models are not on the table.',
  buttons: [
    { label: 'Set it up again', weight: 'main', command: { type: 'put-back' } },
    { label: 'Ask unit by unit', command: { type: 'dismiss', question: SET_UP } },
  ],
  models: [],
};

interface Asking {
  readonly moment: Moment;
  readonly board: Board;
  readonly live: boolean;
  readonly attention: Attention;
}

/** One question takes the place of all that the camera would raise about models that are in the players' hands. */
export function amidPuttingBack(
  { moment, board, live, attention: { puttingBack, dismissed } }: Asking,
  questions: readonly Question[],
): { questions: readonly Question[]; spots?: SpotState[] } {
  const others = questions.filter(({ models }) => models.length === 0);
  if (puttingBack) {
    const spots = spotStates(board, puttingBack);
    return { questions: [aboutProgress(board, puttingBack, spots), ...others], spots };
  }
  const asked = live && !dismissed.includes(SET_UP) && isCleared(moment);
  return { questions: asked ? [ABOUT_CLEARED, ...others] : questions };
}
