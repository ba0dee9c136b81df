import { centerOf } from '../geometry/footprint';
import type { Game, Override, PlacedGame, PlacedUnit, Unit } from './game';

/** The kind of override that holds a tape's reading; rulesets add kinds of their own. */
export const TAPE = 'tape';

function isAbout(override: Override, kind: string, units: readonly Unit[]): boolean {
  if (override.kind !== kind || override.units.length !== units.length) return false;
  // A distance is the same from either end; what one unit sees of another is not.
  return units.every(({ id }, i) => (kind === TAPE ? override.units.includes(id) : override.units[i] === id));
}

export const overrideOf = (game: Game, kind: string, units: readonly Unit[]): Override | undefined =>
  game.overrides.find((override) => isAbout(override, kind, units));

/** Sets an override, anchored where the units' models stand now; without `ruling`, clears it. */
export function withOverride(
  game: PlacedGame,
  kind: string,
  units: readonly PlacedUnit[],
  ruling?: Pick<Override, 'value' | 'measured' | 'models'>,
): PlacedGame {
  const others = game.overrides.filter((override) => !isAbout(override, kind, units));
  if (!ruling) return { ...game, overrides: others };
  const anchors = units.flatMap((unit) =>
    unit.models.map(({ id, footprint }) => ({ model: id, at: centerOf(footprint) })),
  );
  return { ...game, overrides: [...others, { kind, units: units.map((unit) => unit.id), ...ruling, anchors }] };
}
