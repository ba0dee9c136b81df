import { z } from 'zod';
import { centerOf, footprintContains } from '../../geometry/footprint';
import { isSamePlace } from '../../geometry/same-place';
import { pointSchema } from '../fields';
import type { Binding, Game } from '../game';
import { trackIdSchema, type ModelId, type TrackId } from '../ids';
import { hasLeft, type Miniature, type Tracks } from './miniature';

export const trackOf = (binding: Binding | undefined): TrackId | undefined =>
  binding && 'track' in binding ? binding.track : undefined;

export const boundTracks = (game: Game): TrackId[] => game.bindings.flatMap((binding) => trackOf(binding) ?? []);

/** Finds the tracks of models. One that was placed by hand has none. */
export function trackFinder(game: Game): (models: readonly ModelId[]) => TrackId[] {
  const bindings = new Map(game.bindings.map((binding) => [binding.model, binding]));
  return (models) => models.flatMap((model) => trackOf(bindings.get(model)) ?? []);
}

export const unbound = <G extends Game>(game: G, models: readonly ModelId[]): G => ({
  ...game,
  bindings: game.bindings.filter(({ model }) => !models.includes(model)),
});

/** Hands the miniature of each key of `heirs` to the model that it maps to, which lets go of its own. */
export function rebound<G extends Game>(game: G, heirs: ReadonlyMap<ModelId, ModelId>): G {
  const taking = new Set(heirs.values());
  const bindings = game.bindings.flatMap((binding) => {
    const heir = heirs.get(binding.model);
    return heir ? { ...binding, model: heir } : taking.has(binding.model) ? [] : binding;
  });
  return { ...game, bindings };
}

/** What the camera sees that is no model yet, no casualty and no false base. */
export function straysOf(game: Game, tracks: Tracks): Miniature<TrackId>[] {
  const bound = new Set(boundTracks(game));
  return [...tracks.values()].filter(
    ({ id, state, footprint }) =>
      !bound.has(id) && state !== 'missing' && !game.falseBases.some((spot) => isSamePlace(spot, centerOf(footprint))),
  );
}

/** The camera has found the miniature that a player pointed out `at` a spot, and follows it from now on. */
export const adoptionSchema = z.object({ at: pointSchema, track: trackIdSchema, seenAt: pointSchema });
export type Adoption = z.infer<typeof adoptionSchema>;

export function adoptionsIn(game: Game, tracks: Tracks): Adoption[] {
  const byHand = game.bindings.filter((binding) => 'placed' in binding);
  const strays = new Set(byHand.length > 0 ? straysOf(game, tracks) : []);
  return byHand.flatMap(({ placed, fix }) => {
    const at = centerOf(placed);
    const there = fix?.center && placed.shape !== 'polygon' ? { ...placed, center: fix.center } : placed;
    const stray = [...strays].find(({ footprint }) => footprintContains(there, centerOf(footprint)));
    return stray && strays.delete(stray) ? { at, track: stray.id, seenAt: centerOf(stray.footprint) } : [];
  });
}

/** The camera follows a spot on the players' word alone, so once they take that back it is no miniature. */
export function withoutRetracted(game: Game, tracks: Tracks, adoptions: readonly Adoption[]): Tracks {
  if (adoptions.length === 0) return tracks;
  const bound = new Set(boundTracks(game));
  const isRetracted = ({ id, footprint }: Miniature<TrackId>): boolean =>
    !bound.has(id) && adoptions.some(({ track, seenAt }) => track === id && !hasLeft(footprint, seenAt));
  return new Map([...tracks].filter(([, track]) => !isRetracted(track)));
}

export function withAdoptions(game: Game, adoptions: readonly Adoption[]): Game {
  const bound = new Set(boundTracks(game));
  const bindings = game.bindings.map((binding): Binding => {
    if (!('placed' in binding)) return binding;
    const [x, y] = centerOf(binding.placed);
    const found = adoptions.find(({ at, track }) => at[0] === x && at[1] === y && !bound.has(track));
    if (!found) return binding;
    // The camera knows better where it stands, but not on which floor.
    const { elevation, center, pointed } = binding.fix ?? {};
    const fix =
      elevation === undefined ? undefined : { seenAt: found.seenAt, elevation, center, ...(pointed && { pointed }) };
    return { model: binding.model, track: found.track, ...(fix && { fix }) };
  });
  return bindings.every((binding, i) => binding === game.bindings[i]) ? game : { ...game, bindings };
}
