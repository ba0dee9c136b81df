import type { Game, PlacedGame, PlacedUnit } from '../../../game/game';
import { refuse } from '../../../game/refusal';
import { nameOf } from '../../../game/units/units';
import { hundredths } from '../../../geometry/tape';
import { arrive, isInReserve } from '../../kit/arrival';
import {
  detailedGrounds,
  RULING_MOVES,
  rulingControls,
  switchMove,
  withState,
  withTarget,
} from '../../kit/encounter-moves';
import { SCORE_MOVES, settled } from '../../kit/objectives';
import type { Control, Ruleset, Verdict } from '../../ruleset';
import { opponents, switchControl } from '../../kit/shooting';
import { standingsOf } from './objectives';
import { whyStill } from './positions';
import { stateOf } from './state';
import { verdictOn, type Facts } from './verdict';

export const MOVES: Ruleset['moves'] = {
  ...RULING_MOVES,
  ...SCORE_MOVES,
  arrive,
  shaken: switchMove('shaken', 'is Shaken', 'is no longer Shaken'),
  arrived: switchMove('arrived', 'came by Ambush this round', 'did not come by Ambush this round'),

  shoot(game, move) {
    const [shooter, target] = opponents(game, move);
    const verdict = verdictOn(game, shooter, target);
    if (verdict.modelsInRange.length === 0) refuse(verdict.outcome, verdict.reason);
    return {
      game: withState(game, shooter, { firedAt: withTarget(stateOf(shooter).firedAt, target) }),
      text: `${nameOf(shooter)} shoots at ${nameOf(target)}.`,
      ...detailedGrounds(verdict),
    };
  },

  charge(game, move) {
    const [charger, target] = opponents(game, move);
    const [verdict, still] = [verdictOn(game, charger, target), whyStill(charger)];
    const distance = hundredths(verdict.gap.distance);
    if (still) refuse('no-charge', `${nameOf(charger)} is ${still}, and may not Charge.`);
    if (!verdict.facts.mayCharge) refuse('out-of-range', `At ${distance} in, the Charge falls short.`);
    return {
      game: withState(game, charger, { charging: withTarget(stateOf(charger).charging, target) }),
      text: `${nameOf(charger)} charges ${nameOf(target)}, ${distance} in away.`,
      ...detailedGrounds(verdict),
    };
  },
};

export function unitControls(_game: PlacedGame, unit: PlacedUnit): Control[] {
  const { shaken, arrived } = stateOf(unit);
  return [
    switchControl('Shaken', unit, 'shaken', shaken),
    { ...switchControl('Came by Ambush', unit, 'arrived', arrived), weight: 'rare' },
  ];
}

export function targetControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict<Facts>): Control[] {
  const [aim, { firedAt, charging }] = [{ unit: shooter.id, target: verdict.unit }, stateOf(shooter)];
  const [shot, charged] = [firedAt?.includes(verdict.unit), charging?.includes(verdict.unit)];
  const shoot: Control = {
    label: shot ? 'Shot' : 'Shoot',
    move: { name: 'shoot', ...aim },
    weight: shot ? undefined : 'main',
  };
  const charges = verdict.details?.some(({ label, models }) => label === 'Charge' && models.length > 0);
  return [
    ...(verdict.modelsInRange.length > 0 ? [shoot] : []),
    ...(charges ? [{ label: charged ? 'Charged' : 'Charge', move: { name: 'charge', ...aim } }] : []),
    ...rulingControls(game, shooter, verdict),
  ];
}

/** A round is one phase. Markers are seized first, while those who came by Ambush still do not count. */
export function beginRound(game: PlacedGame): Game {
  const units = game.units.map((unit) => {
    const ambushing = isInReserve(unit) || undefined;
    return { ...unit, state: { shaken: stateOf(unit).shaken, arrived: ambushing, arriving: ambushing } };
  });
  return { ...game, units, objectives: settled(standingsOf(game)) };
}
