// What a move that the camera saw is. Each unit has one in a turn, in the Action phase.
import type { PlacedGame } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { nameOf } from '../../../game/units/units';
import { listed } from '../../../game/words/wording';
import { contactsOf, OVERSHOOT } from '../../kit/contact';
import type { Meaning, SeenMove } from '../../seen-move';
import { RULES } from './settings';
import { PHASES, stateOf, withState } from './state';

export function readMove(game: PlacedGame, seen: SeenMove): Meaning | undefined {
  const [{ unit, distance, straight }, phase] = [seen, PHASES[game.phase]];
  const [{ move = Infinity }, { made, had, keeps }] = [unit, contactsOf(game, seen)];
  if (keeps) return { game, isAside: true };
  const mayMove = (phase === 'Action' || phase === 'Reaction') && seen.movedIn(unit.id).length === 0;
  if (
    !mayMove ||
    (seen.isSlight && !had && !made[0]) ||
    straight > move * settingOf(game, RULES.doubleMove) + OVERSHOOT
  )
    return undefined;
  const doubles = distance > move && !stateOf(unit).atTheDouble;
  const deed = made[0] ? `charges ${listed(made.map(nameOf))}` : had ? 'falls back' : doubles && 'moves';
  return {
    game: doubles ? withState(game, unit, { atTheDouble: true, goneToGround: undefined }) : game,
    text: deed ? `${nameOf(unit)} ${deed}${doubles ? ' At The Double' : ''}.` : undefined,
  };
}
