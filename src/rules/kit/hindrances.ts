import type { PlacedGame, PlacedUnit } from '../../game/game';
import { modelsOnTable } from '../../game/units/units';
import { outlineOf, type Footprint } from '../../geometry/footprint';
import { memoised } from '../../geometry/memoised';
import type { Piece } from '../../geometry/piece';
import { polygonCentroid } from '../../geometry/polygon';
import { regionContains, type Region } from '../../geometry/region';
import type { Hindrance } from '../../geometry/route/going';
import { DEFAULT_MODEL_HEIGHT } from '../../geometry/sight';
import type { Trait } from '../ruleset';

export const IMPASSABLE: Trait = { key: 'impassable', label: 'Impassable', group: 'To move through' };
export const PASSABLE: Trait = { key: 'passable', label: 'No hindrance', group: 'To move through' };

/** What the players have said a piece does to a move, if they have. */
export function ruledOn({ traits, footprint }: Piece): Hindrance[] | undefined {
  if (traits.includes(IMPASSABLE.key)) return [{ region: footprint }];
  return traits.includes(PASSABLE.key) ? [] : undefined;
}

const regionOf = memoised((footprint: Footprint): Region => [outlineOf(footprint, 0.02)]);

/** The units' bases, as barriers. */
export const basesOf = (units: readonly PlacedUnit[]): Hindrance[] =>
  units.flatMap(modelsOnTable).map(({ footprint }) => ({ region: regionOf(footprint) }));

/** Something built that stands in a model's way. */
export interface Obstruction {
  readonly region: Region;
  /** Above the table, or the hill that it stands on. */
  readonly rise: number;
  readonly standable: boolean;
}

/** The walls and blocks of a piece. A hill is a slope, and a model walks under a floor. */
export function obstructionsOf({ terrain }: PlacedGame, piece: Piece): Obstruction[] {
  if (piece.kind === 'hill' || piece.parts.length === 0) return [];
  const middle = polygonCentroid(piece.footprint[0]!);
  const hills = terrain.filter(
    ({ kind, height, footprint }) => kind === 'hill' && height < piece.height && regionContains(footprint, middle),
  );
  const ground = Math.max(0, ...hills.map(({ height }) => height));
  return piece.parts
    .filter(({ bottom }) => bottom < ground + DEFAULT_MODEL_HEIGHT)
    .map(({ region, top, standable }) => ({ region, rise: top - ground, standable }));
}

export const hasHull = (unit: PlacedUnit): boolean =>
  unit.base?.shape === 'hull' || unit.models.some(({ footprint }) => footprint.shape === 'polygon');
