// What a move that the camera saw is. It tells the unit's order, unless the players have given that.
import type { PlacedGame } from '../../../game/game';
import { nameOf } from '../../../game/units/units';
import { contactsOf, OVERSHOOT } from '../../kit/contact';
import type { Meaning, SeenMove } from '../../seen-move';
import { MOVES } from './moves';
import { orderOf, PHASES, stateOf, withState } from './state';

/** The sighting rules give no distances, so a charge may be this many times a unit's Move. */
const LONGEST_CHARGE = 2;

export function readMove(game: PlacedGame, seen: SeenMove): Meaning | undefined {
  const { unit, straight, before } = seen;
  const [{ move = Infinity }, { made, had, keeps }] = [unit, contactsOf(game, seen)];
  if (keeps) return { game, isAside: true };
  const mayMove = PHASES[game.phase] === 'Movement' && seen.movedIn(unit.id).length === 0;
  if (!mayMove || (seen.isSlight && !had && !made[0]) || straight > LONGEST_CHARGE * move + OVERSHOOT) return undefined;
  // Fear of the charge goes by where that began.
  if (made[0] && !stateOf(unit).charging)
    return MOVES.charge!(before, { name: 'charge', unit: unit.id, target: made[0].id });
  if (orderOf(unit) !== 'hold' || stateOf(unit).nudged) return { game };
  const order = had ? 'disengage' : 'move';
  return { game: withState(game, unit, { order }), text: `${nameOf(unit)} has the order: ${order}.` };
}
