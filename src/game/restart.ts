import { centerOf } from '../geometry/footprint';
import { apart } from '../geometry/vector';
import { rememberedMiniatures, type Miniatures } from './board';
import { newGame, withNewId, type Game, type Model } from './game';

/** A game at turn 1. With `keepTable`, it has the old one's terrain, objectives, units and corrections. */
export function restart(old: Game, ruleset: string, keepTable: boolean): Game {
  const { table, diceSeed, lastSerial, terrain, objectives, fixes, added, falseBases, settledOffers } = old;
  const game = {
    ...newGame(ruleset, table, diceSeed),
    lastSerial,
    settings: ruleset === old.ruleset ? old.settings : {},
  };
  if (!keepTable) return game;
  const units = old.units.map(({ state, losses, leaderless, ...unit }) => unit);
  return { ...game, units, terrain, objectives, fixes, added, falseBases, settledOffers };
}

/** A model set up again by hand stands about this near its old spot. */
const SET_UP_AGAIN = 0.75;

/**
 * Fits a game from a file to the table as it is now. The file's model ids mean nothing to this camera, so each model
 * takes the id of the miniature on its spot; with none there it is missing, until the players assign one.
 */
export function reopen(saved: Game, sighted: Miniatures): Game {
  const { lastSeen, ...rest } = saved;
  let game: Game = rest;
  const remembered = lastSeen && rememberedMiniatures(saved);
  const free = new Set([...sighted.values()].filter(({ state }) => state !== 'missing'));
  const names = new Map<string, string>();

  const idFor = (model: Model): string => {
    if (saved.added.some(({ id }) => id === model.id)) return model.id;
    const center = centerOf((remembered?.get(model.id) ?? model).footprint);
    const [nearest] = [...free]
      .map((miniature) => ({ miniature, distance: apart(centerOf(miniature.footprint), center) }))
      .filter(({ distance }) => distance <= SET_UP_AGAIN)
      .sort((a, b) => a.distance - b.distance);
    if (nearest && free.delete(nearest.miniature)) return nearest.miniature.id;
    const [next, id] = withNewId(game, 'absent');
    game = next;
    return id;
  };

  const units = saved.units.map((unit) => {
    for (const model of unit.models) names.set(model.id, idFor(model));
    const models = unit.models.map((model) => ({ ...model, id: names.get(model.id)! }));
    // A ruleset may list the unit's own models in its state, such as those that have fired.
    const isOwn = (id: unknown): id is string => unit.models.some((model) => model.id === id);
    const inState = (value: unknown): unknown =>
      Array.isArray(value) && value.every(isOwn) ? value.map((id) => names.get(id)) : value;
    const state =
      unit.state && Object.fromEntries(Object.entries(unit.state).map(([key, value]) => [key, inState(value)]));
    return { ...unit, models, state, leader: unit.leader && names.get(unit.leader) };
  });
  const renamed = <T extends { model: string }>(things: readonly T[]): T[] =>
    things.flatMap((thing) => (names.has(thing.model) ? { ...thing, model: names.get(thing.model)! } : []));
  const overrides = saved.overrides.map((override) => ({ ...override, anchors: renamed(override.anchors) }));
  return { ...game, units, overrides, fixes: renamed(saved.fixes), casualties: [] };
}
