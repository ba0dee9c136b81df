import { heightOf } from '../../game/army/loadout';
import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { settingOf, type ChoiceSetting } from '../../game/settings';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { modelsOnTable } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import { memoised } from '../../geometry/memoised';
import type { Piece } from '../../geometry/piece';
import { buildScene, placeBody, type Body, type Effect, type Prism, type Scene } from '../../geometry/sight';
import { TERRAIN_KINDS, type TerrainKind } from '../../geometry/terrain';
import type { Trait } from '../ruleset';

export interface Fighter extends Body {
  readonly model: PlacedModel;
}

/** A game's terrain and models, prepared for measuring. */
export interface Battlefield {
  readonly scene: Scene;
  fighters(unit: PlacedUnit): readonly Fighter[];
}

export type TerrainSettings<Choice extends string = Effect> = Readonly<Record<TerrainKind, ChoiceSetting<Choice>>>;

const byKind = <T>(make: (kind: TerrainKind) => T): Record<TerrainKind, T> =>
  Object.fromEntries(TERRAIN_KINDS.map((kind) => [kind, make(kind)])) as Record<TerrainKind, T>;

/** A setting for each kind of terrain, to choose its effect from those that the ruleset has names for. */
export function terrainSettings<Choice extends string>(
  defaults: Readonly<Record<TerrainKind, Choice>>,
  names: Partial<Record<Choice, string>>,
): TerrainSettings<Choice> {
  const choices = Object.entries(names).map(([value, label]) => ({ value: value as Choice, label: label as string }));
  return byKind((kind) => ({
    kind: 'choice',
    key: `terrain.${kind}`,
    group: 'What terrain counts as',
    label: capitalised(TERRAIN_NAMES[kind]),
    default: defaults[kind],
    choices,
  }));
}

/** The same choices for a single piece. */
export const effectTraits = (by: TerrainSettings<string>): Trait[] =>
  by.woods.choices.map(({ value, label }) => ({ key: value, label, group: 'Counts as' }));

/** A piece's own trait among the choices, or else the house rule for its kind. */
export const choiceFor = <Choice extends string>(
  game: PlacedGame,
  piece: Piece,
  setting: ChoiceSetting<Choice>,
): Choice => setting.choices.find(({ value }) => piece.traits.includes(value))?.value ?? settingOf(game, setting);

/** What players call the terrain that a prism is part of. */
export const nameOfPrism = (prism: Prism | undefined): string => TERRAIN_NAMES[prism?.piece?.kind ?? 'wall'];

/** Game states are immutable and share their parts, so terrain and units that did not change are prepared once. */
const prepared = new WeakMap<
  PlacedGame['terrain'],
  { settings: PlacedGame['settings']; by: Effects; field: Battlefield }
>();

/** What each piece does: as the house rules have it, or as a ruleset's own function says. */
type Effects = TerrainSettings | ((game: PlacedGame, piece: Piece) => Effect);

export function battlefieldOf(game: PlacedGame, by: Effects): Battlefield {
  const known = prepared.get(game.terrain);
  if (known?.settings === game.settings && known.by === by) return known.field;
  const effectOf = (piece: Piece): Effect =>
    typeof by === 'function' ? by(game, piece) : choiceFor(game, piece, by[piece.kind]);
  const scene = buildScene(game.terrain, effectOf);
  const fighters = memoised((unit: PlacedUnit) =>
    modelsOnTable(unit).map((model) =>
      Object.assign(placeBody(scene, { ...model, height: heightOf(unit, model) }), { model }),
    ),
  );
  const field = { scene, fighters };
  prepared.set(game.terrain, { settings: game.settings, by, field });
  return field;
}

export const idsOf = (fighters: readonly Fighter[]): ModelId[] => fighters.map(({ model }) => model.id);

/** How far out the camera may be in the distance between two models. */
export const errorBetween = (a: Pick<Fighter, 'model'>, b: Pick<Fighter, 'model'>): number =>
  Math.hypot(a.model.uncertainty ?? 0, b.model.uncertainty ?? 0);
