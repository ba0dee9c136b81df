// What a move that the camera saw is, in each phase.
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { nameOf, sameSide } from '../../../game/units/units';
import { listed } from '../../../game/words/wording';
import { atStart, enemiesWithin, gapBetweenUnits, OVERSHOOT } from '../../kit/contact';
import { withUnitState } from '../../kit/unit-state';
import { sideToPlay } from '../../referee/turn-flow';
import { NUDGE, type Meaning, type SeenMove } from '../../seen-move';
import { ADVANCE, CHARGE_RANGE, chargeBar, ENGAGEMENT, engagedWith, moveOf, PILE_IN, rollFor } from './positions';
import { phaseOf, PHASES, stateOf, type State } from './state';

const [MOVEMENT, CHARGE] = [PHASES.indexOf('Movement'), PHASES.indexOf('Charge')];
/** Inches. A unit that stops just short of engagement, by eye, has not charged. */
const BY_EYE = 0.3;

const withState = withUnitState<State>;

function asMove(
  game: PlacedGame,
  { unit, distance, straight, isSlight }: SeenMove,
  fallsBack: boolean,
): Meaning | undefined {
  const [move = Infinity, { advanced, fellBack }] = [moveOf(unit), stateOf(unit)];
  if (straight > move + ADVANCE + OVERSHOOT || (isSlight && !fallsBack)) return undefined;
  if (fallsBack && !fellBack)
    return {
      game: withState(game, unit, { fellBack: true, advanced: undefined }),
      text: `${nameOf(unit)} Falls Back.`,
    };
  if (distance <= move || advanced || fellBack) return { game };
  return { game: withState(game, unit, { advanced: true }), text: `${nameOf(unit)} Advances.` };
}

/** The roll must cover the way to each target, and every model's move. */
function asCharge(game: PlacedGame, seen: SeenMove, targets: readonly PlacedUnit[]): Meaning {
  const [{ unit, distance }, start] = [seen, atStart(seen)];
  const gaps = targets.map((target) => gapBetweenUnits(start, target));
  const [least, most] = [-1, 1].map((lean) =>
    rollFor(Math.max(distance, ...gaps.map((gap) => gap.distance + lean * gap.error))),
  ) as [number, number];
  const bar = chargeBar(seen.before, start);
  const roll =
    least > CHARGE_RANGE
      ? 'That is farther than any roll.'
      : `It needed a roll of ${least}${most > least ? ` or ${least + 1}` : ''}.`;
  const charged = targets.reduce((sofar, target) => withState(sofar, target, { fights: true }), game);
  return {
    game: withState(charged, unit, { charging: targets.map(({ id }) => id), fights: true }),
    text: `${nameOf(unit)} charges ${listed(targets.map(nameOf))}. ${bar ? `It may not charge ${bar}.` : roll}`,
  };
}

export function readMove(game: PlacedGame, seen: SeenMove): Meaning | undefined {
  const { unit, distance, straight, before } = seen;
  const [phase, earlier] = [phaseOf(game), seen.movedIn(unit.id)];
  const [wasEngaged, isEngaged] = [engagedWith(before, atStart(seen)), engagedWith(game, unit)].map((all) => !!all[0]);
  const isOwnTurn = sameSide(unit, { side: sideToPlay(game) });
  const targets = wasEngaged ? [] : enemiesWithin(game, unit, ENGAGEMENT - BY_EYE);
  const fallsBack = !!wasEngaged && !isEngaged;
  if (distance <= NUDGE && targets.length === 0) return undefined;

  // Its enemies may have fallen, and then it consolidates.
  const isFighting = wasEngaged ? isEngaged : stateOf(unit).fights && straight <= PILE_IN + NUDGE;
  if (isFighting) return phase === 'Fight' && straight <= PILE_IN + OVERSHOOT ? { game } : undefined;
  if (!isOwnTurn) return undefined;

  if (targets.length > 0) {
    if (game.phase < CHARGE || earlier.includes(CHARGE) || straight > CHARGE_RANGE + OVERSHOOT) return undefined;
    return { ...asCharge(game, seen, targets), ...(game.phase > CHARGE && { lateFor: CHARGE }) };
  }
  const meaning = game.phase >= MOVEMENT && earlier.length === 0 ? asMove(game, seen, fallsBack) : undefined;
  return meaning && game.phase > MOVEMENT ? { ...meaning, lateFor: MOVEMENT } : meaning;
}
