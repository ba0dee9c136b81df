import { computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Board } from '../../game/board/board';
import type { Measurement } from '../../game/board/measuring';
import type { Movement } from '../../game/board/movement';
import type { SpotState } from '../../game/board/spots';
import { settingOf } from '../../game/settings';
import { fieldsOf, steady, type Signals } from '../../game/steady';
import { HIDE_RANGES } from '../../game/table-rules';
import { isOnTable, sameSide } from '../../game/units/units';
import type { Piece } from '../../geometry/piece';
import type { Ruleset } from '../../rules/ruleset';
import { floating } from '../label-layout';
import type { NamedLayer, Overlay, Restyling } from '../overlay';
import type { Shape } from '../shapes';
import { measurementLayer, movementLayer, questionLayer, spotFootprint, type Asked } from './aid-layers';
import { asSeen, levelLayer } from './built-lines';
import { guessLayer } from './guess-layer';
import { marksLayer } from './marks-layer';
import { newsLayer } from './news-layer';
import { spotLayer } from './spot-layer';
import { merged, type AidLayer, type Layer } from './styles';
import { groundLayer, objectiveFootprint, sideLines, strayLayer, unitLabels } from './table-layer';
import { outlineLooks, unitOutline, verdictLayers, type Aiming } from './verdict-layer';

/** All that the play screen shows on the table at one moment. */
export interface PlayScene {
  readonly board: Board;
  readonly ruleset: Ruleset;
  readonly offers?: readonly Piece[];
  readonly inQuestion?: readonly Asked[];
  readonly aiming?: Aiming;
  readonly movement?: Movement;
  /** Where the game is followed, the projector shows one of these at a time. */
  readonly projects?: 'move' | 'targets';
  /** The step that the app has just taken by itself. */
  readonly inferred?: string;
  readonly measurement?: Measurement;
  /** An aid takes the place of verdicts and the last move, and a layout that of all else. */
  readonly aid?: AidLayer;
  readonly layout?: Layer;
  /** While models are being put back. */
  readonly spots?: readonly SpotState[];
}

const PLAIN: Restyling = { tone: 'white', width: 0.05 };

const onScreens = ({ lines, labels }: Layer): Layer => ({
  lines: lines.flatMap((line) => (line.only === 'projector' ? [] : { ...line, only: 'screen' as const })),
  labels: labels.flatMap((label) => (label.only === 'projector' ? [] : { ...label, only: 'screen' as const })),
});

/** Each layer is drawn again only when what it shows has changed. */
export function playLayers(scene: Signals<PlayScene>): ReadonlySignal<Overlay> {
  const { board, ruleset, offers, inQuestion, aiming, movement, measurement, spots, aid, layout } = scene;
  const game = computed(() => board.value.game);
  const table = steady(() => game.value.table);
  /** The unit whose enemies have verdicts in place of their names and colours. With ranges hidden, most have none. */
  const facing = computed(() =>
    aid.value ? aid.value.facing : settingOf(game.value, HIDE_RANGES) ? undefined : aiming.value?.shooter,
  );
  const standing = computed(() => [...board.value.miniatures.values()]);
  const sides = computed(() => sideLines(board.value, ruleset.value));
  const outlines = computed(() =>
    game.value.units.map((unit) => ({
      id: unit.id,
      shapes: isOnTable(unit) ? unitOutline(asSeen(unit, board.value)) : [],
    })),
  );
  const layer = (draw: () => readonly (Layer | undefined)[]): ReadonlySignal<Layer> => computed(() => merged(draw()));

  const marks = layer(() => [marksLayer(game.value, ruleset.value.marks?.(game.value, aiming.value?.shooter) ?? [])]);
  const [terrain, objectives] = [computed(() => game.value.terrain), computed(() => game.value.objectives)];
  const settings = computed(() => game.value.settings);
  const camera = computed(() => board.value.camera);
  const ground = layer(() => [
    groundLayer(
      { table: table.value, terrain: terrain.value, objectives: objectives.value, settings: settings.value },
      offers.value ?? [],
      camera.value,
    ),
  ]);
  const levels = layer(() => [levelLayer(board.value)]);
  const strays = layer(() => [strayLayer(board.value)]);
  const guesses = layer(() => [guessLayer(table.value, standing.value)]);
  const questions = layer(() => (inQuestion.value ?? []).map((asked) => questionLayer(board.value, asked)));
  const unless = (other: PlayScene['projects'], drawn: ReadonlySignal<Layer>): ReadonlySignal<Layer> => {
    const isOff = computed(() => scene.projects.value === other);
    return computed(() => (isOff.value ? onScreens(drawn.value) : drawn.value));
  };
  const wholeMove = layer(() => [
    aid.value ? undefined : movement.value && movementLayer(table.value, ruleset.value.tape, movement.value),
  ]);
  const wholeSelection = layer(() =>
    aid.value || !aiming.value ? [aid.value] : verdictLayers(game.value, ruleset.value, aiming.value),
  );
  const [move, selection] = [unless('targets', wholeMove), unless('move', wholeSelection)];
  const tools = layer(() => [
    scene.inferred.value ? newsLayer(table.value, scene.inferred.value) : undefined,
    measurement.value && measurementLayer(table.value, ruleset.value, measurement.value),
    spots.value && spotLayer(board.value, ruleset.value, spots.value),
  ]);

  /** The most important get the best places. */
  const labels = (withNames: boolean): Shape[] => {
    const wanted = (...layers: ReadonlySignal<Layer>[]): Layer['labels'] => layers.flatMap(({ value }) => value.labels);
    return floating([
      ...wanted(tools, selection, move, questions, guesses),
      ...unitLabels(game.value, ruleset.value, withNames),
      ...(withNames ? wanted(levels, ground, strays, marks) : wanted(levels, marks)),
    ]);
  };
  const clear = steady(() => [
    ...(spots.value ?? []).map(({ footprint }) => footprint),
    ...(inQuestion.value ?? []).flatMap((asked) => asked.spots ?? []).map(({ at }) => spotFootprint(at)),
    ...objectives.value.map(({ at }) => objectiveFootprint(at)),
  ]);
  // The names wait unseen while a unit is selected, since they then need not be sent again.
  const names = steady<readonly Shape[]>((last = []) => (facing.value ? last : labels(true)));

  return computed((): Overlay => {
    if (layout.value) return [{ name: 'layout', shapes: [...layout.value.lines, ...floating(layout.value.labels)] }];
    const looks = aid.value ? undefined : aiming.value && outlineLooks(aiming.value);
    const lines = (layers: Record<string, ReadonlySignal<Layer>>): NamedLayer[] =>
      Object.entries(layers).map(([name, { value }]) => ({ name, shapes: value.lines }));
    return [
      ...lines({ marks, ground, levels, strays }),
      // A target's only colour is its verdict's.
      ...sides.value.map(({ side, shapes }): NamedLayer => {
        const isTarget = facing.value && !sameSide(facing.value, { side });
        return { name: `side ${side}`, shapes, look: isTarget ? PLAIN : undefined };
      }),
      ...lines({ guesses, questions, move, selection }),
      ...outlines.value.map(({ id, shapes }): NamedLayer => ({
        name: `outline ${id}`,
        shapes,
        look: looks?.get(id) ?? 'hidden',
      })),
      ...lines({ tools }),
      { name: 'names', shapes: names.value, look: facing.value && 'hidden' },
      { name: 'labels', shapes: facing.value ? labels(false) : [], clear: clear.value },
    ];
  });
}

/** Of a scene that never changes. */
export const playOverlay = (scene: PlayScene): Overlay => playLayers(fieldsOf(signal(scene))).value;
