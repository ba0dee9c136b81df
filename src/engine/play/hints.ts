import { describeBase } from '../../game/base';
import { rememberedMiniatures, type Miniatures } from '../../game/board';
import type { Game } from '../../game/game';
import { sameSide } from '../../game/units';
import type { KnownModel, TrackingHints } from '../../tracking/tracked-model';

/** The camera has never seen a model that was added by hand. */
function cameraIds(game: Game, models: readonly { id: string }[]): string[] {
  return models.map(({ id }) => id).filter((id) => !game.added.some((added) => added.id === id));
}

/** Only once army lists account for both sides: half a list would pull the other side's bases to the wrong sizes. */
function listedSizes({ units }: Game): TrackingHints['baseSizes'] {
  if (units.some(({ base }) => !base) || units.every((unit) => sameSide(unit, units[0]!))) return undefined;
  const sizes = units.flatMap(({ base }) => (base && base.shape !== 'hull' ? base : []));
  return [...new Map(sizes.map((size) => [describeBase(size), size])).values()];
}

export function hintsFor(game: Game, activeUnit?: string): TrackingHints {
  const units = game.units.map(({ id, models, leader }) => ({ id, modelIds: cameraIds(game, models), leader }));
  return { units, activeUnit, casualties: game.casualties, terrain: game.terrain, baseSizes: listedSizes(game) };
}

/** Where the camera last saw each model that the game has something to say about. */
export function knownModels(game: Game, sighted: Miniatures = rememberedMiniatures(game)): KnownModel[] {
  const models = [...game.units.flatMap((unit) => unit.models), ...game.fixes.map(({ model }) => ({ id: model }))];
  return [...new Set(cameraIds(game, models))].flatMap((id) => {
    const miniature = sighted.get(id);
    return miniature ? { id, footprint: miniature.footprint, elevation: miniature.elevation } : [];
  });
}
