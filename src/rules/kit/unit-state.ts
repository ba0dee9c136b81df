import type { PlacedGame, PlacedUnit, Step } from '../../game/game';
import { changeUnit, nameOf, unitById } from '../../game/units/units';
import type { Move } from '../ruleset';
import { isSwitchedOn } from './shooting';

export const withUnitState = <State extends object>(game: PlacedGame, unit: PlacedUnit, change: State): PlacedGame =>
  changeUnit(game, unit.id, ({ state }) => ({ state: { ...state, ...change } }));

/** A move that switches one word of a unit's state. The log has the unit's name, then `on` or `off`. */
export const switchMove =
  (key: string, on: string, off: string, alsoWhenOn: object = {}) =>
  (game: PlacedGame, move: Move): Step => {
    const unit = unitById(game, move.unit);
    return isSwitchedOn(move)
      ? { game: withUnitState(game, unit, { ...alsoWhenOn, [key]: true }), text: `${nameOf(unit)} ${on}.` }
      : { game: withUnitState(game, unit, { [key]: undefined }), text: `${nameOf(unit)} ${off}.` };
  };

/** As `switchMove`, for what the camera cannot see: there the players' no is worth keeping too. */
export const wordMove =
  (key: string, yes: string, no: string) =>
  (game: PlacedGame, move: Move): Step => {
    const [unit, isSo] = [unitById(game, move.unit), isSwitchedOn(move)];
    return { game: withUnitState(game, unit, { [key]: isSo }), text: `${nameOf(unit)} ${isSo ? yes : no}.` };
  };
