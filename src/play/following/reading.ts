// Decides whether a unit has gone on with its move or made another, and asks the rules what that means.
import { movedBetween, type Departures, type Origins } from '../../game/board/movement';
import type { Game, PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { modelsOnTable, unitById } from '../../game/units/units';
import { centerOf } from '../../geometry/footprint';
import { SAME_PLACE } from '../../geometry/same-place';
import { apart } from '../../geometry/vector';
import { meaningOf, newPhaseText, turnOf, withPlacesOf, type Horizon } from '../../rules/referee/look-ahead';
import type { Ruleset } from '../../rules/ruleset';
import { NUDGE, type SeenMove } from '../../rules/seen-move';
import { isDeploying } from '../table/setting-up';
import { judgeMove } from '../turns/moves';
import { movedIn, phasesOf, withMove, withoutMove, type Moved } from './moved';

/** Inches by which a move is mended, and by which a model is shifted out of the way. */
const [MENDING, SHIFT] = [2, 3.5];
/** Inches within which a way round terrain is looked for, whatever the phase. */
const LONGEST_MOVE = 20;

/** After the first pause a unit likely goes on with its move, and after the second it may still. */
const GOES_ON_MS = { likely: 30_000, possibly: 120_000 };

/** One spell of moving a unit. A move may be made in several. */
export interface Leg {
  readonly unit: UnitId;
  readonly origins: Origins;
  /** Since the same unit was last moved in this phase, if no other has been since. */
  readonly pauseMs: number;
}

/** How things stood as a leg began. */
export interface Before {
  readonly departures: Departures;
  readonly moved?: Moved;
}

export interface Reading extends Before {
  readonly game: Game;
  /** Empty if the game is as it was. */
  readonly text: string;
  /** The part of that which is about the unit. */
  readonly deed?: string;
  /** The leg goes on with a move that the unit has made in this phase. */
  readonly isJoined: boolean;
}

const moversIn = (unit: PlacedUnit, origins: Origins): PlacedModel[] =>
  modelsOnTable(unit).filter((model) => movedBetween(origins.get(model.id), model, NUDGE));

/** One model may be shifted out of the way, or be another unit's taken for it, so that alone ends no turn. */
const isOfTheUnit = (unit: PlacedUnit, origins: Origins): boolean =>
  2 * moversIn(unit, origins).length >= modelsOnTable(unit).length;

function seenMove(ruleset: Ruleset, game: PlacedGame, unit: PlacedUnit, origins: Origins, moved: Moved): SeenMove {
  const { strides = [] } = judgeMove(game, ruleset, { unit: unit.id, origins }, LONGEST_MOVE) ?? {};
  const models = unit.models.map((model) => ({ ...model, ...origins.get(model.id) }));
  const distance = Math.max(0, ...strides.map((stride) => stride.distance - stride.error));
  return {
    unit,
    before: withPlacesOf(game, { id: unit.id, models }),
    distance,
    straight: Math.max(0, ...strides.map(({ from, to, error }) => apart(centerOf(from), centerOf(to)) - error)),
    isSlight: distance <= SHIFT && !isOfTheUnit(unit, origins),
    movedIn: (id) => phasesOf(moved, id),
  };
}

/** Until the players or the moves have said otherwise, the first side to move has the first turn. */
function withOpener(ruleset: Ruleset, game: PlacedGame, unit: PlacedUnit, { moves }: Moved): PlacedGame {
  const isOpen = game.turn === 1 && !game.first && !game.active && moves.length === 0;
  const opened = { ...game, first: unit.side };
  return isOpen && turnOf(ruleset, opened) !== turnOf(ruleset, game) ? opened : game;
}

/** `game` has the unit where it now stands, and nothing that was made of this leg before. */
export function readLeg(ruleset: Ruleset, game: PlacedGame, leg: Leg, before: Before): Reading {
  const [unit, moved] = [unitById(game, leg.unit), movedIn(ruleset, game, before.moved)];
  const joined = { unit: unit.id, origins: new Map([...leg.origins, ...before.departures.origins]) };
  const afresh = { unit: unit.id, origins: new Map([...before.departures.origins, ...leg.origins]) };
  const [movers, isWhole] = [moversIn(unit, leg.origins), isOfTheUnit(unit, leg.origins)];
  const opened = isWhole ? withOpener(ruleset, game, unit, moved) : game;
  const alone = seenMove(ruleset, opened, unit, leg.origins, moved);
  const hasMoved = phasesOf(moved, unit.id).includes(game.phase);
  const areTheRest = movers.every(({ id }) => !movedBetween(joined.origins.get(id), leg.origins.get(id), NUDGE));

  const reading = (isJoined: boolean, horizon: Horizon): Reading | undefined => {
    const earlier = isJoined ? withoutMove(moved, unit.id, game.phase) : moved;
    const seen = isJoined ? seenMove(ruleset, opened, unit, joined.origins, earlier) : alone;
    const meaning = seen.distance > SAME_PLACE ? meaningOf(ruleset, seen, horizon) : undefined;
    if (!meaning) return undefined;
    // A phase that the players chose stands, and one that only a move began gives way.
    const phase = (moved.inferredPhase === game.phase ? meaning.lateFor : undefined) ?? meaning.game.phase;
    const after = { ...meaning.game, phase };
    const begun = newPhaseText(ruleset, game, after);
    const now = { ...movedIn(ruleset, after, earlier), ...(begun && { inferredPhase: phase }) };
    return {
      game: after,
      text: [begun, meaning.text].filter(Boolean).join(' '),
      departures: { ...(isJoined ? joined : begun ? { ...afresh, origins: leg.origins } : afresh), isRead: true },
      moved: meaning.isAside ? now : withMove(now, unit.id, phase),
      deed: meaning.text,
      isJoined: isJoined && hasMoved,
    };
  };
  const goingOn = (isLikely: boolean): Reading | undefined => (isLikely ? reading(true, 'phase') : undefined);
  const isSmall = alone.distance <= MENDING;
  const isFirst = isDeploying(ruleset, game) && moved.moves.length === 0;
  const unread = {
    game,
    text: '',
    moved,
    isJoined: false,
    departures: isSmall || alone.isSlight || !hasMoved ? joined : afresh,
  };
  if (isFirst && !isWhole) return unread;
  const isTakenBack = hasMoved && movers.length > 0 && moversIn(unit, joined.origins).length === 0;
  if (isTakenBack) return { ...unread, departures: joined, moved: withoutMove(moved, unit.id, game.phase) };
  return (
    goingOn(!hasMoved || leg.pauseMs < GOES_ON_MS.likely || areTheRest || movers.length === 0) ??
    reading(false, 'turn') ??
    goingOn(isSmall || leg.pauseMs < GOES_ON_MS.possibly) ??
    (isWhole && !isSmall ? reading(false, 'round') : undefined) ??
    unread
  );
}
