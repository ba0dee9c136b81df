import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { tapeIn } from '../../../game/table-rules';
import { findUnit, nameOf, unitById } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import { strideText } from '../../../geometry/tape';
import type { Control, Prompt, Verdict } from '../../ruleset';
import { rollControls, switchControl } from '../../kit/shooting';
import { NUDGE } from '../../seen-move';
import { describeFear } from './fear';
import { objectionToFire, SWITCHES, type Switch } from './moves';
import { POSITION, standOf } from './position';
import { orderOf, ORDERS, stateOf, type Order } from './state';
import { SOLIDS, type Facts } from './verdict';

export const orderName = (order: Order): string => capitalised(order.replace('-', ' '));

export function unitControls(game: PlacedGame, unit: PlacedUnit): Control[] {
  const switchFor = (key: Switch): Control => switchControl(SWITCHES[key], unit, key, stateOf(unit)[key]);
  return [
    ...ORDERS.map((order) => ({
      label: orderName(order),
      move: { name: 'order', unit: unit.id, value: order },
      active: order === orderOf(unit),
    })),
    switchFor('hiddenMarker'),
    ...(['fired', 'actedLastTurn', 'firedLastTurn', 'sightedLastTurn'] as const).map((key): Control => ({
      ...switchFor(key),
      group: 'History',
      weight: 'rare',
    })),
    ...POSITION.controls(game, [unit]),
  ];
}

export function targetControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict<Facts>): Control[] {
  const aim = { unit: shooter.id, target: verdict.unit };
  const fire: Control = {
    label: 'Fire',
    move: { name: 'fire', ...aim },
    weight: objectionToFire(shooter, verdict) ? 'blocked' : 'main',
  };
  return [
    ...(verdict.outcome === 'check' ? rollControls('Visibility roll', { name: 'roll', ...aim }) : [fire]),
    { label: 'Charge', move: { name: 'charge', ...aim }, active: stateOf(shooter).charging === verdict.unit },
    ...SOLIDS.controls(game, [shooter, unitById(game, verdict.unit)]),
  ];
}

export function prompts(game: PlacedGame): Prompt[] {
  return game.units.flatMap((unit) => {
    const fear = stateOf(unit).fears?.[0];
    if (!fear) return [];
    const charger = findUnit(game, fear.from);
    const text = `${nameOf(unit)} is charged${charger ? ` by ${nameOf(charger)}` : ''} and tests for ${describeFear(game, fear)}.`;
    const controls = rollControls('Fear of charge', { name: 'fear', unit: unit.id, target: fear.from });
    return { id: `fear-${unit.id}`, text, controls };
  });
}

/** Only in woods does a unit's order decide how it is seen. */
export function promptAfterMove(game: PlacedGame, unit: PlacedUnit, inches: number): Prompt | undefined {
  if (inches <= NUDGE || orderOf(unit) !== 'hold' || stateOf(unit).nudged) return undefined;
  if (standOf(game, unit).position === 'outside') return undefined;
  const orders = (['move', 'charge', 'formation-change', 'disengage'] as const).map((value): Control => ({
    label: orderName(value),
    move: { name: 'order', unit: unit.id, value },
    weight: value === 'move' ? 'main' : undefined,
  }));
  return {
    id: `order-${unit.id}`,
    text: `${nameOf(unit)} moved ${strideText(tapeIn(game), inches)} in the woods, but is on hold. What is its order?`,
    controls: [...orders, { label: 'It holds', move: { name: 'nudged', unit: unit.id } }],
  };
}
