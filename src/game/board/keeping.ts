import { centerOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import type { Board } from './board';
import { groupsWithin } from '../units/clusters';
import { freeSpotNear } from './free-spot';
import type { Binding, Fix, Game, PlacedUnit } from '../game';
import type { ModelId, TrackId } from '../ids';
import type { Miniature, Tracks } from './miniature';
import { modelsOnTable } from '../units/units';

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

/** The game without the players' word for the kept models that the camera has seen go again. */
export function withoutGoneAgain(game: Game, before: Tracks, after: Tracks): Game {
  const hasGone = (track: TrackId): boolean =>
    after.get(track)?.state === 'missing' && (before.get(track)?.state ?? 'missing') !== 'missing';
  const isOver = (binding: Binding): boolean => 'track' in binding && !!binding.fix?.present && hasGone(binding.track);
  if (!game.bindings.some(isOver)) return game;
  const bindings = game.bindings.map((one) =>
    isOver(one) ? { ...one, fix: { ...one.fix!, present: undefined } } : one,
  );
  return { ...game, bindings };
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
  return { center, elevation: 0, pointed: undefined, uncertainty: AGREED_UNCERTAINTY };
}
