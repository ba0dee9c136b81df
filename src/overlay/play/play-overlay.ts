import type { Board } from '../../game/board/board';
import type { Measurement } from '../../game/board/measuring';
import type { Movement } from '../../game/board/movement';
import type { SpotState } from '../../game/board/spots';
import type { Footprint } from '../../geometry/footprint';
import type { Piece } from '../../geometry/piece';
import type { Ruleset } from '../../rules/ruleset';
import { layOutLabels } from '../label-layout';
import type { Shape } from '../shapes';
import { measurementLayer, movementLayer, questionLayer, spotFootprint, type Asked } from './aid-layers';
import { guessLayer } from './guess-layer';
import { marksLayer } from './marks-layer';
import { spotLayer } from './spot-layer';
import type { AidLayer, Layer } from './styles';
import { objectiveFootprint, tableLayer } from './table-layer';
import { verdictLayers, type Aiming } from './verdict-layer';

/** All that the play screen shows on the table at one moment. */
export interface PlayScene {
  readonly board: Board;
  readonly ruleset: Ruleset;
  readonly offers: readonly Piece[];
  readonly inQuestion: readonly Asked[];
  readonly aiming?: Aiming;
  readonly movement?: Movement;
  readonly measurement?: Measurement;
  /** An aid takes the place of verdicts and the last move, and a layout that of all else. */
  readonly aid?: AidLayer;
  readonly layout?: Layer;
  /** While models are being put back. */
  readonly spots?: readonly SpotState[];
  /** More places that no label may cover. */
  readonly keepClear?: readonly Footprint[];
}

export function playOverlay(scene: PlayScene): Shape[] {
  const { board, ruleset, offers, inQuestion, aiming, movement, measurement, spots, aid, layout } = scene;
  const { game, miniatures } = board;
  const standing = [...miniatures.values()].map(({ footprint }) => footprint);
  if (layout) return [...layout.lines, ...layOutLabels(layout.labels, standing, game.table)];
  // The most important first: their labels get the best places, and their lines are drawn on top.
  const layers: Layer[] = [
    ...(measurement ? [measurementLayer(game.table, ruleset, measurement)] : []),
    ...(spots ? [spotLayer(board, ruleset, spots)] : []),
    ...(aid ? [aid] : []),
    ...(aiming && !aid ? verdictLayers(game, ruleset, aiming) : []),
    ...(movement && !aid ? [movementLayer(game.table, ruleset.tape, movement)] : []),
    ...inQuestion.map((asked) => questionLayer(board, asked)),
    guessLayer(game.table, [...miniatures.values()]),
    tableLayer(board, ruleset, offers, aid ? aid.facing : aiming?.shooter),
    marksLayer(game, ruleset.marks?.(game, aiming?.shooter) ?? []),
  ];
  const bases = [
    ...standing,
    ...(spots ?? []).map(({ footprint }) => footprint),
    ...inQuestion.flatMap((asked) => asked.spots ?? []).map(({ at }) => spotFootprint(at)),
    ...(scene.keepClear ?? []),
    ...game.objectives.map(({ at }) => objectiveFootprint(at)),
  ];
  const labels = layers.flatMap((layer) => layer.labels);
  return [...layers.toReversed().flatMap((layer) => layer.lines), ...layOutLabels(labels, bases, game.table)];
}
