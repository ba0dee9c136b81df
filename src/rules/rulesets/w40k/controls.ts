import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { unitById } from '../../../game/units/units';
import { commonControls } from '../../kit/shoot-and-charge/moves';
import { switchControl } from '../../kit/shooting';
import type { Control, Verdict } from '../../ruleset';
import { needsKeyword, typeControls } from './concealment';
import { phaseOf, stateOf } from './state';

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
export function targetControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict): Control[] {
  const target = unitById(game, verdict.unit);
  const asksType = verdict.modelsInRange.length > 0 && needsKeyword(game, target);
  return commonControls(game, shooter, verdict, {
    charged: 'Charging',
    weightOf: (move) => (phaseOf(game) === (move === 'shoot' ? 'Shooting' : 'Charge') ? 'main' : 'rare'),
    more: (asksType ? typeControls(target) : []).map((control) => ({ ...control, group: 'It is', weight: 'rare' })),
  });
}
