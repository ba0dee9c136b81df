import type { Game, PlacedGame, PlacedUnit } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { nameOf } from '../../../game/units/units';
import { isInReserve } from '../../kit/arrival';
import { settled } from '../../kit/objectives';
import { commonControls, commonMoves } from '../../kit/shoot-and-charge/moves';
import { switchControl } from '../../kit/shooting';
import { switchMove } from '../../kit/unit-state';
import type { Control, Ruleset, Verdict } from '../../ruleset';
import { standingsOf } from './objectives';
import { whyStill } from './positions';
import { stateOf } from './state';
import { verdictOn } from './verdict';

export const MOVES: Ruleset['moves'] = {
  ...commonMoves({
    verdictOn,
    judgeCharge(_game, charger, distance, { mayCharge }) {
      const still = whyStill(charger);
      if (still) refuse('no-charge', `${nameOf(charger)} is ${still}, and may not Charge.`);
      if (!mayCharge) refuse('out-of-range', `At ${distance}, the Charge falls short.`);
      return `, ${distance} away`;
    },
  }),
  shaken: switchMove('shaken', 'is Shaken', 'is no longer Shaken'),
  rushed: switchMove('rushed', 'Rushes', 'has not Rushed'),
  arrived: switchMove('arrived', 'came by Ambush this round', 'did not come by Ambush this round'),
};

export function unitControls(_game: PlacedGame, unit: PlacedUnit): Control[] {
  const { shaken, arrived, rushed } = stateOf(unit);
  return [
    switchControl('Shaken', unit, 'shaken', shaken),
    { ...switchControl('Rushed', unit, 'rushed', rushed), weight: rushed ? undefined : 'rare' },
    { ...switchControl('Came by Ambush', unit, 'arrived', arrived), weight: 'rare' },
  ];
}

export const targetControls = (game: PlacedGame, shooter: PlacedUnit, verdict: Verdict): Control[] =>
  commonControls(game, shooter, verdict, {
    charged: 'Charged',
    weightOf: (move) => (move === 'shoot' ? 'main' : undefined),
  });

/** A round is one phase. Markers are seized first, while those who came by Ambush still do not count. */
export function beginRound(game: PlacedGame): Game {
  const units = game.units.map((unit) => {
    const ambushing = isInReserve(unit) || undefined;
    return {
      ...unit,
      disembarked: undefined,
      state: { shaken: stateOf(unit).shaken, arrived: ambushing, arriving: ambushing },
    };
  });
  return { ...game, units, objectives: settled(standingsOf(game)) };
}
