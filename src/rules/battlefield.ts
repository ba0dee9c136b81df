import type { Game, Model, Unit } from '../game/game';
import { settingOf, type ChoiceSetting } from '../game/settings';
import { TERRAIN_NAMES } from '../game/terrain-actions';
import { modelsOnTable } from '../game/units';
import { capitalised } from '../game/wording';
import { placeBody, type Body } from '../geometry/sight/body';
import { buildScene, type Effect, type Scene } from '../geometry/sight/scene';
import { TERRAIN_KINDS, type TerrainKind } from '../geometry/terrain';

export interface Fighter extends Body {
  readonly model: Model;
}

/** A game's terrain and models, prepared for measuring. */
export interface Battlefield {
  readonly scene: Scene;
  fighters(unit: Unit): readonly Fighter[];
}

export type TerrainSettings = Readonly<Record<TerrainKind, ChoiceSetting<Effect>>>;

const byKind = <T>(make: (kind: TerrainKind) => T): Record<TerrainKind, T> =>
  Object.fromEntries(TERRAIN_KINDS.map((kind) => [kind, make(kind)])) as Record<TerrainKind, T>;

/** A setting for each kind of terrain, to choose its effect from those that the ruleset has names for. */
export function terrainSettings(
  defaults: Readonly<Record<TerrainKind, Effect>>,
  names: Partial<Record<Effect, string>>,
): TerrainSettings {
  const choices = Object.entries(names).map(([value, label]) => ({ value: value as Effect, label }));
  return byKind((kind) => ({
    kind: 'choice',
    key: `terrain.${kind}`,
    group: 'What terrain counts as',
    label: capitalised(TERRAIN_NAMES[kind]),
    default: defaults[kind],
    choices,
  }));
}

/** Game states are immutable and share their parts, so terrain and units that did not change are prepared once. */
const prepared = new WeakMap<
  Game['terrain'],
  { settings: Game['settings']; by: TerrainSettings; field: Battlefield }
>();

export function battlefieldOf(game: Game, by: TerrainSettings): Battlefield {
  const known = prepared.get(game.terrain);
  if (known?.settings === game.settings && known.by === by) return known.field;
  const effects = byKind((kind) => settingOf(game, by[kind]));
  const scene = buildScene(game.terrain, effects);
  const placed = new WeakMap<Unit['models'], Fighter[]>();
  const field: Battlefield = {
    scene,
    fighters(unit) {
      const fighters =
        placed.get(unit.models) ??
        modelsOnTable(unit).map((model) => Object.assign(placeBody(scene, model), { model }));
      placed.set(unit.models, fighters);
      return fighters;
    },
  };
  prepared.set(game.terrain, { settings: game.settings, by, field });
  return field;
}
