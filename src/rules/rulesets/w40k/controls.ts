import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { unitById } from '../../../game/units/units';
import { rulingControls } from '../../kit/encounter-moves';
import type { Control, Verdict } from '../../ruleset';
import { switchControl } from '../../kit/shooting';
import { needsKeyword } from './concealment';
import { TYPES } from './moves';
import { phaseOf, stateOf } from './state';
import type { Facts } from './verdict';

export function unitControls(game: PlacedGame, unit: PlacedUnit): Control[] {
  const { advanced, fellBack, battleShocked, fired, firedLastTurn } = stateOf(unit);
  const shownIf = (shown: boolean | undefined, control: Control): Control =>
    shown ? control : { ...control, weight: 'rare' };
  const moving = phaseOf(game) === 'Movement';
  return [
    shownIf(moving || advanced, switchControl('Advanced', unit, 'advanced', advanced)),
    shownIf(moving || fellBack, switchControl('Fell Back', unit, 'fell-back', fellBack)),
    switchControl('Battle-shocked', unit, 'battle-shocked', battleShocked),
    shownIf(false, switchControl('Shot this turn', unit, 'fired', fired)),
    shownIf(false, switchControl('Shot last turn', unit, 'fired-last-turn', firedLastTurn)),
  ];
}

/** The button of the phase is in view. The other is folded away, since stratagems allow either out of turn. */
export function targetControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict<Facts>): Control[] {
  const [aim, target] = [{ unit: shooter.id, target: verdict.unit }, unitById(game, verdict.unit)];
  const [{ firedAt, charging }, phase] = [stateOf(shooter), phaseOf(game)];
  const weightOf = (now: boolean, done: boolean | undefined): Control['weight'] =>
    !now ? 'rare' : done ? undefined : 'main';
  const [shot, charged] = [firedAt?.includes(target.id), charging?.includes(target.id)];
  const shoots = verdict.modelsInRange.length > 0;
  const charges = verdict.details?.some(({ label, models }) => label === 'Charge' && models.length > 0);
  const shoot: Control = {
    label: shot ? 'Shot' : 'Shoot',
    move: { name: 'shoot', ...aim },
    weight: weightOf(phase === 'Shooting', shot),
  };
  const charge: Control = {
    label: charged ? 'Charging' : 'Charge',
    move: { name: 'charge', ...aim },
    weight: weightOf(phase === 'Charge', charged),
  };
  const types = (shoots && needsKeyword(game, target) ? TYPES : []).map((value): Control => ({
    label: value,
    group: 'It is',
    move: { name: 'keyword', unit: target.id, value },
    weight: 'rare',
  }));
  return [
    ...(shoots ? [shoot] : []),
    ...(charges ? [charge] : []),
    ...types,
    ...rulingControls(game, shooter, verdict),
  ];
}
