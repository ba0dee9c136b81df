import type { PlacedGame, PlacedUnit } from '../../game/game';
import { unitById } from '../../game/units/units';
import type { Ruleset, Verdict } from '../../rules/ruleset';

/** The verdict between two units, were one of them as `changed`. */
export function verdictSupposing(
  game: PlacedGame,
  ruleset: Ruleset,
  [shooter, target]: readonly [PlacedUnit, PlacedUnit],
  changed: PlacedUnit,
): Verdict {
  const supposed = { ...game, units: game.units.map((unit) => (unit.id === changed.id ? changed : unit)) };
  return ruleset.verdict(supposed, unitById(supposed, shooter.id), unitById(supposed, target.id));
}
