import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Board } from '../../game/board/board';
import { measure } from '../../game/board/measuring';
import { spotStates } from '../../game/board/spots';
import { bookmarkIn, type Journal, type Moment } from '../../game/history/journal';
import type { ModelId, PieceId } from '../../game/ids';
import { settingOf } from '../../game/settings';
import { fieldsOf, steady, type Signals } from '../../game/steady';
import { FOLLOW } from '../../game/table-rules';
import type { Offer } from '../../game/table/offers';
import { findUnit, isOnTable, unitById } from '../../game/units/units';
import type { Overlay } from '../../overlay/overlay';
import { playLayers } from '../../overlay/play/play-overlay';
import type { Aiming } from '../../overlay/play/verdict-layer';
import { weighed } from '../../rules/doubt/weigh';
import { verdictsNear } from '../../rules/referee/nearby';
import { statisticsOf } from '../../rules/referee/statistics';
import type { Ruleset } from '../../rules/ruleset';
import { answerAid } from '../aids/aids';
import { withFlaws } from '../doubts/flaws';
import { movedIn } from '../doubts/moved-terrain';
import { idOfGame } from '../history/admission';
import { letterer } from '../questions/draft';
import { aboutGuess } from '../questions/places';
import { ABOUT_CLEARED, aboutProgress } from '../questions/putting-back';
import { questionsFor } from '../questions/questions';
import { isCleared } from '../replay/put-back';
import { checkLayout, deploymentWarnings } from '../table/setting-up';
import { asShown, mayKnow, rangesAreHidden } from '../turns/hidden-ranges';
import { describeMovement, judgeMove } from '../turns/moves';
import { whyNotItsMove } from '../turns/out-of-turn';
import type { Likenesses } from '../units/likeness';
import type { Attention } from './attention';
import { describeGame, describeMeasurement, describeSelection, pieceView } from './describe';
import type { PlayState } from './play-state';

/** All that decides what the screens show. */
export interface Showing {
  readonly journal: Journal;
  readonly moment: Moment;
  readonly board: Board;
  readonly ruleset: Ruleset;
  readonly attention: Attention;
  /** False while positions may be out of date. */
  readonly live: boolean;
  readonly likenesses: Likenesses;
  /** The miniatures that may still be in a player's hand. */
  readonly unsettled: ReadonlySet<ModelId>;
  readonly offers: readonly Offer[];
  /** All the terrain that the camera sees, dealt with or not. */
  readonly surveyed: readonly Offer[];
  /** The accepted pieces that it no longer finds in their places. */
  readonly gone: readonly PieceId[];
}

export type Screens = Signals<{ state: PlayState; overlay: Overlay }>;

/** What to draw on the table, and what the panels say. Each part is worked out again only when what it reads changes. */
export function show(showing: Signals<Showing>, rulesets: readonly Ruleset[]): Screens {
  const { journal, moment, board, ruleset, live, offers } = showing;
  const attention = fieldsOf(showing.attention);
  const game = computed(() => board.value.game);
  const settings = steady(() => game.value.settings);
  const shown = computed(() => asShown({ settings: settings.value }, ruleset.value));
  const whileLive = <T>(derive: () => T | undefined): ReadonlySignal<T | undefined> =>
    computed(() => (live.value ? derive() : undefined));

  const shooter = computed(() => findUnit(game.value, attention.unit.value));
  const near = whileLive(() => shooter.value && verdictsNear(ruleset.value, game.value, shooter.value));
  /** With the verdicts as the ruleset gave them. */
  const plain = computed((): Aiming | undefined => {
    const [unit, wanted] = [shooter.value, attention.focus.value];
    if (!unit) return undefined;
    const verdicts = (near.value ?? [])
      .filter((one) => mayKnow(game.value, unit, one.unit))
      .map((one) =>
        one.brief && one.unit === wanted ? ruleset.value.verdict(game.value, unit, unitById(game.value, wanted)) : one,
      );
    const focus = verdicts.find((one) => one.unit === wanted)?.unit;
    const picked = attention.picked.value.filter((id) => unit.models.some((model) => model.id === id));
    return { shooter: unit, verdicts, focus, detail: attention.detail.value, picked };
  });
  const verdicts = steady(() => plain.value?.verdicts ?? []);
  const terrain = computed(() => game.value.terrain);
  const moved = steady(() => movedIn(terrain.value, showing.gone.value, offers.value));
  const doubted = computed(() =>
    shooter.value ? weighed(ruleset.value, game.value, shooter.value, verdicts.value, moved.value) : [],
  );
  const aiming = computed(
    (): Aiming | undefined =>
      plain.value && { ...plain.value, verdicts: withFlaws(board.value, plain.value.shooter, doubted.value) },
  );

  const spots = computed(() => attention.puttingBack.value && spotStates(board.value, attention.puttingBack.value));
  const warnings = whileLive(() => deploymentWarnings(game.value, ruleset.value));
  const cleared = whileLive(() => isCleared(moment.value));
  const asked = steady(() => {
    const { doubts, passedOver, arrivals, unit, dismissed, puttingBack } = attention;
    const asking = {
      board: board.value,
      moment: moment.value,
      ruleset: ruleset.value,
      live: live.value,
      likenesses: showing.likenesses.value,
      unsettled: showing.unsettled.value,
      attention: { unit: unit.value, doubts: doubts.value, passedOver: passedOver.value, arrivals: arrivals.value },
    };
    const [lettered, isOpen] = [letterer(), ({ id }: { id: string }): boolean => !dismissed.value.includes(id)];
    const all = [...questionsFor(asking, plain.value), ...(warnings.value ?? [])].filter(isOpen).map(lettered);
    // One question takes the place of all that the camera would raise about models that are in the players' hands.
    const instead = spots.value
      ? aboutProgress(board.value, puttingBack.value!, spots.value)
      : cleared.value && isOpen(ABOUT_CLEARED) && ABOUT_CLEARED;
    const underVerdicts = doubted.value
      .flatMap(({ doubts = [] }) => doubts)
      .flatMap(({ cure }) => (cure?.by === 'placing' ? cure.units.map((id) => unitById(game.value, id)) : []));
    const guessed = shooter.value ? new Set([shooter.value, ...underVerdicts]) : game.value.units;
    return {
      questions: instead ? [instead, ...all.filter(({ models }) => models.length === 0)] : all,
      guesses: (live.value && !spots.value ? [...guessed] : []).flatMap((one) =>
        aboutGuess(one).map((draft) => ({ ...lettered(draft), unit: one.id })),
      ),
    };
  });

  const aid = whileLive(() => {
    const { value } = attention.aid;
    return value && value.unit === attention.unit.value ? answerAid(game.value, ruleset.value, value) : undefined;
  });
  const layout = computed(() => {
    const { value } = attention.layout;
    return value && checkLayout(game.value, ruleset.value, value, showing.surveyed.value);
  });
  const departures = steady(() => attention.departures.value);
  const movement = whileLive(() => (spots.value ? undefined : judgeMove(game.value, ruleset.value, departures.value)));
  const ofMove = computed(() => {
    const { value } = movement;
    const isOutOfTurn = value && !departures.value.isRead;
    return (
      value &&
      describeMovement(
        shown.value.tape,
        value,
        isOutOfTurn ? whyNotItsMove(ruleset.value, game.value, value.unit) : undefined,
      )
    );
  });
  const measurement = whileLive(() => {
    const { from, to, via } = attention;
    if (rangesAreHidden(game.value)) return undefined;
    return measure(board.value, ruleset.value.tape, from.value, to.value, via.value);
  });

  const inferred = computed(() => {
    const { text, revision } = attention.inferred.value ?? {};
    return revision === moment.value.revision ? text : undefined;
  });

  const overlay = playLayers({
    inferred,
    board,
    ruleset: shown,
    offers,
    // A guessed model has a ring of its own.
    inQuestion: computed(() => [
      ...asked.value.questions,
      ...asked.value.guesses.map((one) => ({ ...one, models: [] })),
    ]),
    aiming: whileLive(() => (aiming.value && isOnTable(aiming.value.shooter) ? aiming.value : undefined)),
    aid: computed(() => aid.value?.layer),
    layout: computed(() => layout.value?.layer),
    spots,
    movement,
    projects: computed(() => {
      if (!settingOf(game.value, FOLLOW) || !movement.value || aid.value) return undefined;
      return attention.isMoving.value ? 'move' : ofMove.value?.fault ? undefined : 'targets';
    }),
    measurement,
  });

  const always = { rulesets: rulesets.map(({ id, name }) => ({ id, name })), statistics: statisticsOf(rulesets) };
  const ofGame = computed(() => describeGame(game.value, shown.value));
  const ofHistory = computed(() => ({
    game: idOfGame(journal.value),
    journalEnd: bookmarkIn(journal.value),
    undo: moment.value.past.at(-1)?.text,
    redo: moment.value.future.at(-1)?.text,
    revision: moment.value.revision,
  }));
  const log = computed(() => game.value.log.slice(-attention.logLines.value).map(({ inputs, ...entry }) => entry));
  const selection = computed(() => aiming.value && describeSelection(game.value, shown.value, aiming.value));
  const offerViews = computed(() => offers.value.map(pieceView));
  const state = computed((): PlayState => ({
    ...always,
    ...ofGame.value,
    ...ofHistory.value,
    ...asked.value,
    inferred: inferred.value,
    live: live.value,
    log: log.value,
    selection: selection.value,
    offers: offerViews.value,
    aid: aid.value?.view,
    projectedLayout: layout.value?.view,
    measurement: measurement.value && describeMeasurement(shown.value, measurement.value),
    movement: ofMove.value,
  }));
  return { state, overlay };
}
