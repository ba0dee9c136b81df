import type { Board } from '../../game/board';
import type { Measurement } from '../../game/measuring';
import type { Movement } from '../../game/movement';
import type { Terrain } from '../../geometry/terrain';
import type { Ruleset } from '../../rules/ruleset';
import { layOutLabels } from '../label-layout';
import type { Shape } from '../shapes';
import { measurementLayer, movementLayer } from './aid-layers';
import { haloOf } from './outlines';
import type { Layer } from './styles';
import { objectiveFootprint, tableLayer } from './table-layer';
import { verdictLayers, type Aiming } from './verdict-layer';

/** All that the play screen shows on the table at one moment. */
export interface PlayScene {
  readonly board: Board;
  readonly ruleset: Ruleset;
  readonly offers: readonly Terrain[];
  /** The models that the players are being asked about. */
  readonly inQuestion: readonly string[];
  readonly aiming?: Aiming;
  readonly movement?: Movement;
  readonly measurement?: Measurement;
}

export function playOverlay({ board, ruleset, offers, inQuestion, aiming, movement, measurement }: PlayScene): Shape[] {
  const { game, miniatures } = board;
  const asked = inQuestion.flatMap((id) => miniatures.get(id)?.footprint ?? []);
  // The most important first: their labels get the best places, and their lines are drawn on top.
  const layers: Layer[] = [
    ...(measurement ? [measurementLayer(game.table, ruleset, measurement)] : []),
    ...(aiming ? verdictLayers(game, ruleset, aiming) : []),
    ...(movement ? [movementLayer(game.table, movement)] : []),
    { lines: haloOf(asked, 0.18, { tone: 'yellow', width: 0.1, dashed: true, only: 'screen' }), labels: [] },
    tableLayer(board, ruleset, offers, !aiming),
  ];
  const bases = [
    ...[...miniatures.values()].map(({ footprint }) => footprint),
    ...game.objectives.map(({ at }) => objectiveFootprint(at)),
  ];
  const labels = layers.flatMap((layer) => layer.labels);
  return [...layers.toReversed().flatMap((layer) => layer.lines), ...layOutLabels(labels, bases, game.table)];
}
