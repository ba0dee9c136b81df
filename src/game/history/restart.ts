import { centerOf } from '../../geometry/footprint';
import { SET_UP_AGAIN } from '../../geometry/same-place';
import type { TableSize } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { trackOf } from '../board/bindings';
import { newGame, withEveryModel, type Binding, type Game } from '../game';
import { asTrackId, type ModelId, type TrackId } from '../ids';
import type { Moment } from './journal';
import { isStanding, type LastSeen, type Tracks } from '../board/miniature';
import { tableRulesOf } from '../table-rules';

/** A game at turn 1. With `keepTable`, it has the old one's terrain, objectives, zones, units and corrections. */
export function restart(old: Game, ruleset: string, keepTable: boolean): Game {
  const { table, diceSeed, lastSerial, terrain, zones, loose, falseBases, settledOffers } = old;
  const game = {
    ...newGame(ruleset, table, diceSeed),
    lastSerial,
    settings: ruleset === old.ruleset ? old.settings : tableRulesOf(old),
  };
  if (!keepTable) return game;
  const units = old.units.map(({ state, losses, leaderless, activated, ...unit }) => unit);
  const objectives = old.objectives.map(({ heldBy, state, ...objective }) => objective);
  const bindings = old.bindings.filter(({ model }) => !old.casualties.includes(model));
  const kept = { ...game, units, loose, bindings, terrain, objectives, zones, falseBases, settledOffers };
  return withEveryModel(kept, ({ state, ...model }) => model);
}

/** A game for another table. The armies come along, with no model on it yet. */
export function movedOn(old: Game, table: TableSize): Game {
  const units = restart(old, old.ruleset, true).units.map(({ waiting, leader, asking, aboard, ...unit }) => ({
    ...unit,
    models: [],
  }));
  return { ...restart(old, old.ruleset, false), table, units };
}

/** Whether anything in a game has a place on its table. */
export const standsOnTable = ({ terrain, objectives, zones, bindings, falseBases, settledOffers }: Game): boolean =>
  [terrain, objectives, zones, bindings, falseBases, settledOffers].some(({ length }) => length > 0);

/** Pairs models with the miniatures on their spots, nearest first. */
function tracksOnSpots({ game, places }: Moment, tracks: Tracks): Map<ModelId, TrackId> {
  const standing = [...tracks.values()].filter(isStanding);
  const centers = standing.map(({ footprint }) => centerOf(footprint));
  const pairs = game.bindings.flatMap((binding) => {
    const place = 'track' in binding ? places.get(binding.track) : undefined;
    if (!place || (place.missing && game.casualties.includes(binding.model))) return [];
    const spot = centerOf(place.footprint);
    return standing
      .map(({ id }, i) => ({ model: binding.model, track: id, distance: apart(centers[i]!, spot) }))
      .filter(({ distance }) => distance <= SET_UP_AGAIN);
  });
  const [paired, taken] = [new Map<ModelId, TrackId>(), new Set<TrackId>()];
  for (const { model, track } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (paired.has(model) || taken.has(track)) continue;
    paired.set(model, track);
    taken.add(track);
  }
  return paired;
}

/**
 * Fits a game from a file to the table as it is now. The file's tracks mean nothing to this camera, so each model is
 * bound to the miniature on its spot. With none there, it is missing until the players assign one; `absent` has its spot.
 */
export function reopen(saved: Moment, tracks: Tracks, revision: number): { game: Game; absent: LastSeen[] } {
  const { game, places } = saved;
  const paired = tracksOnSpots(saved, tracks);
  const inUnits = new Set(game.units.flatMap(({ models }) => models.map(({ id }) => id)));
  const absent: LastSeen[] = [];
  const bindings = game.bindings.flatMap((binding): Binding[] => {
    const [old, track] = [trackOf(binding), paired.get(binding.model)];
    if (!old) return [binding];
    if (track) return [{ ...binding, track }];
    const place = places.get(old);
    if (!place || !inUnits.has(binding.model)) return [];
    const id = asTrackId(`absent-${revision}-${absent.length + 1}`);
    absent.push({ ...place, id, missing: true });
    return [{ ...binding, track: id }];
  });
  const loose = game.loose.filter(({ id }) => bindings.some(({ model }) => model === id));
  return { game: { ...game, bindings, loose }, absent };
}
