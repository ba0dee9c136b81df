import type { PlacedUnit } from '../../game/game';
import { measure } from '../../game/board/measuring';
import type { Offer } from '../../game/table/offers';
import { refuse } from '../../game/refusal';
import { findUnit, isOnTable, unitById } from '../../game/units/units';
import type { Piece } from '../../geometry/piece';
import { playOverlay, type PlayScene } from '../../overlay/play/play-overlay';
import type { Aiming } from '../../overlay/play/verdict-layer';
import type { Aid, Peek } from '../../protocol/aids';
import type { PlayState } from '../../protocol/play';
import type { verdictsNear } from '../../rules/referee/nearby';
import type { Ruleset } from '../../rules/ruleset';
import { statisticsOf } from '../../rules/referee/statistics';
import { answerAid } from '../aids/aids';
import { describeScene, describeSelection, pieceView } from './describe';
import { guessesUnder } from '../corrections/guesses';
import { asShown, mayKnow, rangesAreHidden } from '../turns/hidden-ranges';
import { keepingLast } from '../last-answer';
import { judgeMove } from '../turns/moves';
import { letterer } from '../questions/draft';
import { aboutGuess } from '../questions/places';
import { questionsFor, type Asking } from '../questions/questions';
import { amidPuttingBack } from '../replay/put-back';
import { checkLayout, deploymentWarnings } from '../table/setting-up';
import { markUnsure } from '../corrections/unsure';

/** All that decides what the screens show. */
export interface Showing extends Asking {
  readonly rulesets: readonly Ruleset[];
  readonly offers: readonly Offer[];
  /** All the terrain that the camera sees, dealt with or not. */
  readonly surveyed: readonly Piece[];
  /** `verdictsNear`, or a cache of it. */
  readonly verdicts: typeof verdictsNear;
}

function aimingIn({ board, attention, ruleset, live, verdicts: judge }: Showing): Aiming | undefined {
  const { game } = board;
  const shooter = findUnit(game, attention.unit);
  if (!shooter) return undefined;
  const known = live ? judge(ruleset, game, shooter).filter(({ unit }) => mayKnow(game, shooter, unit)) : [];
  const verdicts = known.map((one) =>
    one.brief && one.unit === attention.focus ? ruleset.verdict(game, shooter, unitById(game, one.unit)) : one,
  );
  const focus = verdicts.find(({ unit }) => unit === attention.focus)?.unit;
  const picked = attention.picked.filter((id) => shooter.models.some((model) => model.id === id));
  return { shooter, verdicts, focus, detail: attention.detail, picked };
}

const lastGuesses = keepingLast(guessesUnder);

/** The aiming with its unsure verdicts marked, and the units whose guessed models are then worth a word. */
function weighGuesses({ board, ruleset, live }: Showing, plain?: Aiming): { aiming?: Aiming; guessed: PlacedUnit[] } {
  if (!plain) return { guessed: live ? board.game.units : [] };
  const { shooter, verdicts } = plain;
  const under = lastGuesses(board.game, ruleset, shooter, ...verdicts);
  return {
    aiming: { ...plain, verdicts: markUnsure(board, shooter, verdicts, under) },
    guessed: live ? [...new Set([shooter, ...[...under.values()].flat()])] : [],
  };
}

const lastAid = keepingLast(answerAid);
const lastMove = keepingLast(judgeMove);
const lastLayout = keepingLast(checkLayout);
const lastWarnings = keepingLast(deploymentWarnings);

/** An aid for one screen alone. It leaves no trace. */
export function peek(
  { board, ruleset, offers, live }: Pick<Showing, 'board' | 'ruleset' | 'offers' | 'live'>,
  aid: Aid,
): Peek | undefined {
  if (!live) refuse('paused', 'Aids are paused until the camera sees the table again.');
  const answer = answerAid(board.game, ruleset, aid);
  const overlay = answer && playOverlay({ board, ruleset, offers, inQuestion: [], aid: answer.layer });
  return answer && { view: answer.view, overlay: overlay!.filter(({ only }) => only !== 'projector') };
}

/** What to draw on the table, and what the panels say. */
export function show(showing: Showing): { scene: PlayScene; state: Omit<PlayState, 'armies' | 'layouts' | 'game'> } {
  const { board, moment, attention, ruleset, rulesets, offers, live } = showing;
  const { game } = board;
  const warnings = live ? lastWarnings(game, ruleset) : [];
  const [plain, lettered] = [aimingIn(showing), letterer()];
  const asked = [...questionsFor(showing, plain), ...warnings].filter(({ id }) => !attention.dismissed.includes(id));
  const { questions, spots } = amidPuttingBack(showing, asked.map(lettered));
  const { aiming, guessed } = weighGuesses(showing, plain);
  const guesses = (spots ? [] : guessed).flatMap((unit) =>
    aboutGuess(unit).map((draft) => ({ ...lettered(draft), unit: unit.id })),
  );
  const shown = asShown(game, ruleset);
  const aid =
    live && attention.aid && attention.aid.unit === attention.unit ? lastAid(game, ruleset, attention.aid) : undefined;
  const layout = attention.layout && lastLayout(game, ruleset, attention.layout, showing.surveyed);
  const scene: PlayScene = {
    board,
    ruleset: shown,
    aid: aid?.layer,
    layout: layout?.layer,
    offers,
    // A guessed model has a ring of its own.
    inQuestion: [...questions, ...guesses.map((guess) => ({ ...guess, models: [] }))],
    spots,
    ...(live && {
      aiming: aiming && isOnTable(aiming.shooter) ? aiming : undefined,
      movement: spots ? undefined : lastMove(game, ruleset, attention.departures),
      measurement: rangesAreHidden(game)
        ? undefined
        : measure(board, ruleset.tape, attention.from, attention.to, attention.via),
    }),
  };
  const state = {
    ...describeScene(scene, attention.logLines),
    rulesets: rulesets.map(({ id, name }) => ({ id, name })),
    statistics: statisticsOf(rulesets),
    live,
    undo: moment.past.at(-1)?.text,
    redo: moment.future.at(-1)?.text,
    revision: moment.revision,
    selection: aiming && describeSelection(game, shown, aiming),
    aid: aid?.view,
    projectedLayout: layout?.view,
    questions,
    guesses,
    offers: offers.map(pieceView),
  };
  return { scene, state };
}
