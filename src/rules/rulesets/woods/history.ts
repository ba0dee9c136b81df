import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { FOLLOW } from '../../../game/table-rules';
import { enemiesOf, isOnTable } from '../../../game/units/units';
import { couldShoot, unknownShot } from '../../kit/shots';
import type { Unknown } from '../../ruleset';
import { acts, hasFired, PHASES, stateOf, type State } from './state';
import { verdictOn, type Facts } from './verdict';

/** Area and blind fire go by guesswork; only a normal target has been sighted. */
export const isSightedFromOutside = ({ result, sameWood }: Facts): boolean => result === 'normal' && !sameWood;

const isShotUntold = (unit: PlacedUnit): boolean =>
  stateOf(unit).fired === undefined && !hasFired(unit) && couldShoot(unit);

/** A unit that fired has acted, and at the edge of a wood that gave it away. */
export const AFTER_FIRING: State = { firedLastTurn: true, actedLastTurn: true, sightedLastTurn: true };

/** Nothing on the table shows when the Fire phase begins, so a game that is followed may be in it from Movement on. */
export function unknownShots(game: PlacedGame, target: PlacedUnit): Unknown[] {
  const firing = PHASES.indexOf(settingOf(game, FOLLOW) ? 'Movement' : 'Fire');
  return [
    ...(game.phase >= firing && isShotUntold(target)
      ? [unknownShot(target, 'this turn', 'fired', { fired: true })]
      : []),
    ...(stateOf(target).mayHaveFired ? [unknownShot(target, 'last turn', 'firedLastTurn', AFTER_FIRING)] : []),
  ];
}

/** Notes who stands in sight as a phase ends, and at the end of a turn makes it last turn's history. */
export function beginPhase(game: PlacedGame): PlacedGame {
  const nextState = (unit: PlacedUnit): State => {
    const state = stateOf(unit);
    const inSight = (enemy: PlacedUnit): boolean => isSightedFromOutside(verdictOn(game, enemy, unit).facts);
    const sighted = state.sighted || (acts(unit) && isOnTable(unit) && enemiesOf(game, unit).some(inSight));
    if (game.phase > 0) return { ...state, sighted };
    const { hiddenMarker } = state;
    const mayHaveFired = isShotUntold(unit) || undefined;
    return {
      hiddenMarker,
      mayHaveFired,
      actedLastTurn: acts(unit),
      firedLastTurn: hasFired(unit),
      sightedLastTurn: sighted,
    };
  };
  return { ...game, units: game.units.map((unit) => ({ ...unit, state: nextState(unit) })) };
}
