import { centerOf } from '../geometry/footprint';
import type { Point } from '../geometry/spaces';
import type { Board } from './board';
import { groupsWithin } from './clusters';
import { freeSpotNear } from './free-spot';
import type { Fix, PlacedUnit } from './game';
import type { ModelId } from './ids';
import type { Miniature } from './miniature';
import { modelsOnTable } from './units';

/** Inches. A player who agrees with a mark on the picture has not measured it. */
const AGREED_UNCERTAINTY = 0.5;

/** The missing models whose unit has moved on, and so are surely not on their old spots. */
export function leftBehind(unit: PlacedUnit, coherency: number): ModelId[] {
  const standing = modelsOnTable(unit).map(({ id }) => id);
  if (standing.length === 0) return [];
  return groupsWithin(unit.models, coherency)
    .filter((group) => !group.some((id) => standing.includes(id)))
    .flat();
}

/** The players' word that a model stands where it is drawn. */
export const onItsMark = ({ footprint, uncertainty }: Miniature): Partial<Fix> => ({
  center: centerOf(footprint),
  uncertainty: Math.min(uncertainty, AGREED_UNCERTAINTY),
});

/** Their word that it stands at one of its likely spots, which several models may share. */
export function onLikelySpot({ game, miniatures }: Board, model: Miniature, at: Point): Partial<Fix> {
  const others = [...miniatures.values()].filter(({ id, state }) => id !== model.id && state !== 'missing');
  const center = freeSpotNear(
    game.table,
    model.footprint,
    at,
    others.map(({ footprint }) => footprint),
  );
  return { center, elevation: 0, uncertainty: AGREED_UNCERTAINTY };
}
