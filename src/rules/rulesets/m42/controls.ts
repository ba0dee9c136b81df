import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId } from '../../../game/ids';
import { findUnit, hasRule, nameOf, unitById } from '../../../game/units/units';
import type { Control, Move, Prompt, Verdict } from '../../ruleset';
import { rollControls, switchControl } from '../../kit/shooting';
import { objectionToFire, objectionToMark, unspent } from './moves';
import { hasActed, stateOf } from './state';
import type { Facts } from './verdict';
import { VISIBILITY } from './visibility';

const checkControls = (move: Move): Control[] => [
  ...rollControls('Ld check', move),
  { label: 'Roll', group: 'Ld check', move: { ...move, value: 'roll' } },
];

export function unitControls(_game: PlacedGame, unit: PlacedUnit): Control[] {
  const { atTheDouble, goneToGround, exposed } = stateOf(unit);
  return [
    switchControl('At The Double', unit, 'at-the-double', atTheDouble),
    switchControl('Gone To Ground', unit, 'gone-to-ground', goneToGround),
    switchControl('Exposed', unit, 'exposed', exposed),
    ...(hasActed(unit) ? [{ label: 'Another action', move: { name: 'new-action', unit: unit.id } }] : []),
  ];
}

function shotControls(
  game: PlacedGame,
  shooter: PlacedUnit,
  verdict: Verdict<Facts>,
  picked: readonly ModelId[],
): Control[] {
  const aim = { unit: shooter.id, target: verdict.unit };
  if (verdict.facts.sight === 'ld-check') return checkControls({ name: 'check', ...aim });
  const blocked = objectionToFire(game, shooter, verdict, picked) !== undefined;
  const count = picked.length || unspent(shooter, verdict.modelsInRange).length;
  const fire: Control = {
    label: stateOf(shooter).firedAt?.includes(verdict.unit) ? 'Fired' : blocked ? 'Fire' : `Fire ${count}`,
    move: { name: 'fire', ...aim, models: picked.length > 0 ? [...picked] : undefined },
    weight: blocked ? 'blocked' : 'main',
  };
  if (!hasRule(shooter, 'taccom') || verdict.facts.sight === 'unseen') return [fire];
  const weight = objectionToMark(game, shooter, verdict) ? 'blocked' : undefined;
  return [fire, { label: 'Mark', move: { name: 'mark', ...aim }, weight }];
}

export function targetControls(
  game: PlacedGame,
  shooter: PlacedUnit,
  verdict: Verdict<Facts>,
  picked: readonly ModelId[],
): Control[] {
  const levels = VISIBILITY.controls(game, [shooter, unitById(game, verdict.unit)]);
  return [...shotControls(game, shooter, verdict, picked), ...levels];
}

export function prompts(game: PlacedGame): Prompt[] {
  return game.units.flatMap((unit) => {
    const target = findUnit(game, stateOf(unit).marking);
    if (!target) return [];
    const text = `${nameOf(unit)} takes an Ld check to make its marker on ${nameOf(target)} active.`;
    return { id: `mark-${unit.id}`, text, controls: checkControls({ name: 'mark-check', unit: unit.id }) };
  });
}
