// What a move that the camera saw is: a unit's activation, or a part of the melee that the last one began.
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { nameOf } from '../../../game/units/units';
import { listed } from '../../../game/words/wording';
import { enemiesWithin, OVERSHOOT } from '../../kit/contact';
import { withUnitState } from '../../kit/unit-state';
import { NUDGE, type Meaning, type SeenMove } from '../../seen-move';
import { APART, movesOf, STRIKE, whyStill } from './positions';
import { stateOf, type State } from './state';

/** Inches. A unit that stops just short of an enemy, by eye, has not Charged. */
const BY_EYE = 0.3;

const withState = withUnitState<State>;

/** A unit's activation lasts through its shooting and its melee, so it ends only when the next unit moves. */
function activating(game: PlacedGame, { unit, movedIn }: SeenMove): PlacedGame {
  const ended = (other: PlacedUnit): PlacedUnit => {
    const { melee, closing, ...state } = stateOf(other);
    return { ...other, ...(movedIn(other.id).length > 0 && { activated: true }), ...(melee && { state }) };
  };
  return { ...game, active: unit.side, units: game.units.map(ended) };
}

function asActivation(game: PlacedGame, seen: SeenMove): Meaning | undefined {
  const [{ unit, distance }, name] = [seen, nameOf(seen.unit)];
  const [targets, still] = [enemiesWithin(game, unit, APART - BY_EYE), whyStill(unit)];
  if (seen.isSlight && targets.length === 0) return undefined;
  const active = activating(game, seen);
  if (still) return { game: active, text: `${name} is activated, and moves although it is ${still}.` };
  if (targets.length > 0) {
    const charged = targets.reduce((sofar, target) => withState(sofar, target, { melee: 'struck' }), active);
    return {
      game: withState(charged, unit, { charging: targets.map(({ id }) => id), melee: 'striking', rushed: undefined }),
      text: `${name} Charges ${listed(targets.map(nameOf))}.`,
    };
  }
  return distance > movesOf(unit).advance
    ? { game: withState(active, unit, { rushed: true }), text: `${name} Rushes.` }
    : { game: active, text: `${name} is activated.` };
}

export function readMove(game: PlacedGame, seen: SeenMove): Meaning | undefined {
  const { unit, distance, straight } = seen;
  const { melee } = stateOf(unit);
  const hasMoved = seen.movedIn(unit.id).length > 0;
  if ((melee === 'struck' || (melee && hasMoved)) && straight <= STRIKE + NUDGE) {
    if (distance <= NUDGE) return undefined;
    const text = `${nameOf(unit)} moves in the melee.`;
    return { game: withState(game, unit, { closing: true }), text, isAside: true };
  }
  const farthest = Math.max(...Object.values(movesOf({ ...unit, state: {} })));
  return unit.activated || hasMoved || straight > farthest + OVERSHOOT ? undefined : asActivation(game, seen);
}
