import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { enemiesOf, isOnTable } from '../../../game/units/units';
import { acts, hasFired, stateOf, type State } from './state';
import { verdictOn, type Facts } from './verdict';

/** Area and blind fire go by guesswork; only a normal target has been sighted. */
export const isSightedFromOutside = ({ result, sameWood }: Facts): boolean => result === 'normal' && !sameWood;

/** Notes who stands in sight as a phase ends, and at the end of a turn makes it last turn's history. */
export function beginPhase(game: PlacedGame): PlacedGame {
  const nextState = (unit: PlacedUnit): State => {
    const state = stateOf(unit);
    const inSight = (enemy: PlacedUnit): boolean => isSightedFromOutside(verdictOn(game, enemy, unit).facts);
    const sighted = state.sighted || (acts(unit) && isOnTable(unit) && enemiesOf(game, unit).some(inSight));
    if (game.phase > 0) return { ...state, sighted };
    const { hiddenMarker } = state;
    return { hiddenMarker, actedLastTurn: acts(unit), firedLastTurn: hasFired(unit), sightedLastTurn: sighted };
  };
  return { ...game, units: game.units.map((unit) => ({ ...unit, state: nextState(unit) })) };
}
