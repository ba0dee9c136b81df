import { useContext, useMemo } from 'react';
import type { Thing } from '../../../game/board/measuring';
import { isStanding, type Miniature } from '../../../game/board/miniature';
import type { ModelId } from '../../../game/ids';
import { touchedAt } from '../../../game/table/as-seen';
import { distanceToBoundary, distanceToSegment } from '../../../geometry/boundary';
import { distanceBetween } from '../../../geometry/distance';
import { centerOf, moveFootprint, spot, type Footprint } from '../../../geometry/footprint';
import { edgesOf, polygonContains } from '../../../geometry/polygon';
import { areaOf, regionContains } from '../../../geometry/region';
import { tableCorners, type Point } from '../../../geometry/spaces';
import { apart } from '../../../geometry/vector';
import type { Eye } from '../../../optics/camera';
import type { PieceView } from '../../../play/screens/play-state';
import { now, useTable } from '../../connection/engine';
import type { TableSheet } from '../../stage/projection';
import { SceneryContext } from '../../stage/Stage';

export function nearestWithin<T>(things: readonly T[], reach: number, distanceTo: (thing: T) => number): T | undefined {
  const measured = things.map((thing) => ({ thing, distance: distanceTo(thing) }));
  return measured.filter(({ distance }) => distance <= reach).sort((a, b) => a.distance - b.distance)[0]?.thing;
}

/** What lies under a finger. `reach` is how far, in inches, a tap may miss. */
class Hits {
  constructor(private readonly sheet: TableSheet) {}

  /** Where a model's base appears in the picture: farther out than it is, if it stands on something. */
  readonly apparent = ({ footprint, elevation }: Miniature): Footprint =>
    elevation > 0
      ? moveFootprint(footprint, this.sheet.toTable(this.sheet.toSheet(centerOf(footprint), elevation)))
      : footprint;

  model(point: Point, reach: number, among: (model: Miniature) => boolean = () => true): Miniature | undefined {
    const candidates = now().models.filter(among);
    return nearestWithin(candidates, reach, (model) => distanceBetween(spot(point), this.apparent(model)));
  }

  lassoed(path: readonly Point[]): ModelId[] {
    const standing = now().models.filter(isStanding);
    return standing.filter((model) => polygonContains(path, centerOf(this.apparent(model)))).map(({ id }) => id);
  }

  objective(point: Point, reach: number): string | undefined {
    return nearestWithin(now().play.objectives, reach + 0.5, ({ at }) => apart(at, point))?.id;
  }

  /** The ruin whose wall or floor is seen there. Otherwise the smallest wins, so that a wall on a hill can be reached. */
  piece(point: Point, reach: number, pieces: readonly PieceView[]): PieceView | undefined {
    const isHit = ({ footprint }: PieceView): boolean =>
      regionContains(footprint, point) || distanceToBoundary(spot(point), footprint) <= reach / 2;
    const position = now().cameraPosition;
    const heightOn = (piece: PieceView): number | undefined => {
      const touched = position && piece.kind === 'ruin' ? touchedAt({ position }, piece, point, 0) : undefined;
      return touched && ('floor' in touched || touched.side.kind !== 'open') ? touched.height : undefined;
    };
    const leaningOver = nearestWithin(pieces, Infinity, (piece) => -(heightOn(piece) ?? NaN));
    return leaningOver ?? pieces.filter(isHit).sort((a, b) => areaOf(a.outline) - areaOf(b.outline))[0];
  }

  /** An objective, a table edge or a piece of terrain. */
  landmark(point: Point, reach: number): Thing | undefined {
    const objective = this.objective(point, reach);
    if (objective) return { kind: 'objective', id: objective };
    const corners = tableCorners(now().table!);
    const edges = edgesOf(corners);
    const edgeReach = polygonContains(corners, point) ? reach : Infinity;
    const edge = nearestWithin(edges, edgeReach, (ends) => distanceToSegment(point, ...ends));
    if (edge) return { kind: 'edge', edge: edges.indexOf(edge) };
    const piece = this.piece(point, reach, now().play.terrain);
    return piece && { kind: 'terrain', id: piece.id };
  }
}

export function useHits(): Hits {
  const { sheet } = useContext(SceneryContext)!;
  return useMemo(() => new Hits(sheet), [sheet]);
}

export function useEye(): Eye | undefined {
  const position = useTable((state) => state.cameraPosition);
  return useMemo(() => (position ? { position } : undefined), [position]);
}
