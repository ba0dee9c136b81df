import type { PlacedUnit } from '../../game/game';
import { isOnTable, nameOf } from '../../game/units/units';
import { unrangedIn } from '../doubt/gaps';
import type { Unknown } from '../ruleset';
import { longestRange } from './shooting';

export const couldShoot = (unit: PlacedUnit): boolean =>
  isOnTable(unit) && (!!longestRange(unit) || unrangedIn(unit).length > 0);

/** The camera cannot see a shot. `move` takes the players' word, and `ifSo` is the unit's state if it did shoot. */
export function unknownShot(unit: PlacedUnit, when: 'this turn' | 'last turn', move: string, ifSo: object): Unknown {
  const answer = (label: string, value: string) => ({ label, move: { name: move, unit: unit.id, value } });
  return {
    extremes: [{ ...unit, state: { ...unit.state, ...ifSo } }],
    doubt: {
      tag: 'did it shoot?',
      text: `It depends on whether ${nameOf(unit)} shot ${when}.`,
      controls: [answer('It shot', 'on'), answer('It did not', 'off')],
    },
    cases: [`if it shot ${when}`, 'if not'],
  };
}
