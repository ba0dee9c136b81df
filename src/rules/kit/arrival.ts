import type { PlacedGame, PlacedUnit, Step, Unit } from '../../game/game';
import { isOnTable, isWipedOut, modelsOnTable, nameOf, unitById } from '../../game/units/units';
import { placingOf } from '../../geometry/boundary';
import { tableCorners } from '../../geometry/spaces';
import type { Move, Prompt } from '../ruleset';
import { withUnitState } from './unit-state';

export const isInReserve = (unit: Unit): boolean => unit.models.length === 0 && !unit.aboard && !isWipedOut(unit);

export const isWhollyOnTable = (game: PlacedGame, unit: PlacedUnit): boolean =>
  modelsOnTable(unit).every(({ footprint }) => placingOf(footprint, [tableCorners(game.table)]) === 'inside');

/** Says of each unit whose state is `arriving`, once it is set down, whether it may be there. */
export const arrivalPrompts = (game: PlacedGame, faultsOf: (unit: PlacedUnit) => string[]): Prompt[] =>
  game.units
    .filter((unit) => unit.state?.arriving && isOnTable(unit))
    .map((unit) => {
      const faults = faultsOf(unit);
      const move = { name: 'arrive', unit: unit.id, value: faults.length > 0 ? 'allowed' : undefined };
      return {
        id: `arrival-${unit.id}`,
        text: `${nameOf(unit)} may ${faults.length > 0 ? `not arrive there: ${faults.join('; ')}` : 'arrive there'}.`,
        controls: [faults.length > 0 ? { label: 'Allow it', move } : { label: 'Done', move, weight: 'main' }],
      };
    });

export function arrive(game: PlacedGame, move: Move): Step {
  const unit = unitById(game, move.unit);
  return {
    game: withUnitState(game, unit, { arriving: undefined }),
    text: `${nameOf(unit)} arrives from reserve${move.value ? ', as the players allow' : ''}.`,
  };
}
