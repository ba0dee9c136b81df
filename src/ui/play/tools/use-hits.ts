import { useContext, useMemo } from 'react';
import type { Thing } from '../../../game/board/measuring';
import type { Miniature } from '../../../game/board/miniature';
import type { ModelId } from '../../../game/ids';
import { distanceToBoundary, distanceToSegment } from '../../../geometry/boundary';
import { distanceBetween } from '../../../geometry/distance';
import { centerOf, moveFootprint, spot, type Footprint } from '../../../geometry/footprint';
import { edgesOf, polygonContains } from '../../../geometry/polygon';
import { areaOf, regionContains } from '../../../geometry/region';
import { tableCorners, type Point } from '../../../geometry/spaces';
import { apart } from '../../../geometry/vector';
import type { PieceView } from '../../../play/screens/play-state';
import { now } from '../../connection/engine';
import type { TableSheet } from '../../stage/projection';
import { SceneryContext } from '../../stage/Stage';

/** What lies under a finger. `reach` is how far, in inches, a tap may miss. */
export interface Hits {
  /** Where a model's base appears in the picture: farther out than it is, if it stands on something. */
  apparent(model: Miniature): Footprint;
  model(point: Point, reach: number, among?: (model: Miniature) => boolean): Miniature | undefined;
  lassoed(path: readonly Point[]): ModelId[];
  objective(point: Point, reach: number): string | undefined;
  piece(point: Point, reach: number, pieces: readonly PieceView[]): PieceView | undefined;
  /** An objective, a table edge or a piece of terrain. */
  landmark(point: Point, reach: number): Thing | undefined;
}

export function nearestWithin<T>(things: readonly T[], reach: number, distanceTo: (thing: T) => number): T | undefined {
  const measured = things.map((thing) => ({ thing, distance: distanceTo(thing) }));
  return measured.filter(({ distance }) => distance <= reach).sort((a, b) => a.distance - b.distance)[0]?.thing;
}

export function useHits(): Hits {
  const { sheet } = useContext(SceneryContext)!;
  return useMemo(() => hitsOn(sheet), [sheet]);
}

function hitsOn(sheet: TableSheet): Hits {
  const hits: Hits = {
    apparent: ({ footprint, elevation }) =>
      elevation > 0
        ? moveFootprint(footprint, sheet.toTable(sheet.toSheet(centerOf(footprint), elevation)))
        : footprint,

    model: (point, reach, among = () => true) =>
      nearestWithin(now().models.filter(among), reach, (model) => distanceBetween(spot(point), hits.apparent(model))),

    lassoed: (path) =>
      now()
        .models.filter((model) => model.state !== 'missing' && polygonContains(path, centerOf(hits.apparent(model))))
        .map(({ id }) => id),

    objective: (point, reach) => nearestWithin(now().play.objectives, reach + 0.5, ({ at }) => apart(at, point))?.id,

    // The smallest wins, so that a wall on a hill can be reached.
    piece: (point, reach, pieces) =>
      pieces
        .filter(
          ({ footprint }) =>
            regionContains(footprint, point) || distanceToBoundary(spot(point), footprint) <= reach / 2,
        )
        .sort((a, b) => areaOf(a.outline) - areaOf(b.outline))[0],

    landmark(point, reach) {
      const objective = hits.objective(point, reach);
      if (objective) return { kind: 'objective', id: objective };
      const corners = tableCorners(now().table!);
      const edges = edgesOf(corners);
      const edgeReach = polygonContains(corners, point) ? reach : Infinity;
      const edge = nearestWithin(edges, edgeReach, (ends) => distanceToSegment(point, ...ends));
      if (edge) return { kind: 'edge', edge: edges.indexOf(edge) };
      const piece = hits.piece(point, reach, now().play.terrain);
      return piece && { kind: 'terrain', id: piece.id };
    },
  };
  return hits;
}
