import type { PlacedGame, PlacedUnit } from '../../game/game';
import { enemiesOf, isOnTable, modelsOnTable, unitById } from '../../game/units/units';
import { circled, circleGap, closestPair } from '../../geometry/nearest';
import { circleOf } from '../referee/nearby';
import { NUDGE, type SeenMove } from '../seen-move';

/** Inches. Bases that are pushed together, with figures leaning over them, are no nearer than this. */
export const BASE_CONTACT = 0.5;
/** Inches by which a move may be too long and still be taken for what it seems, and be called too long. */
export const OVERSHOOT = 3;

/** Seen from above: how far apart the nearest bases of two units are, and how far out that may be. */
export function gapBetweenUnits(a: PlacedUnit, b: PlacedUnit): { distance: number; error: number } {
  const basesOf = (unit: PlacedUnit) =>
    modelsOnTable(unit).map(({ footprint, uncertainty = 0 }) => ({ ...circled(footprint), uncertainty }));
  const { from, to, distance } = closestPair(basesOf(a), basesOf(b));
  return { distance, error: Math.hypot(from.uncertainty, to.uncertainty) };
}

/** The enemy units that are `within` so many inches, whatever the camera's error. Bases that touch always are. */
export const enemiesWithin = (game: PlacedGame, unit: PlacedUnit, within: number): PlacedUnit[] =>
  (isOnTable(unit) ? enemiesOf(game, unit) : []).filter((enemy) => {
    if (circleGap(circleOf(unit), circleOf(enemy)) > within) return false;
    const { distance, error } = gapBetweenUnits(unit, enemy);
    return distance <= Math.max(BASE_CONTACT, within - error);
  });

/** The unit of a move, where it set out from. */
export const atStart = ({ before, unit }: SeenMove): PlacedUnit => unitById(before, unit.id);

/** How a move stands to base contact, in a game that has no range of engagement. */
export function contactsOf(game: PlacedGame, seen: SeenMove): { made: PlacedUnit[]; had: boolean; keeps: boolean } {
  const had = enemiesWithin(seen.before, atStart(seen), BASE_CONTACT).length > 0;
  return {
    made: had ? [] : enemiesWithin(game, seen.unit, BASE_CONTACT),
    had,
    keeps: had && (seen.distance <= NUDGE || enemiesWithin(game, seen.unit, 2 * BASE_CONTACT).length > 0),
  };
}
