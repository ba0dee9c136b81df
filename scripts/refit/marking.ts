import { centerOf, outerRadius } from '../../src/geometry/footprint';
import { convexHull } from '../../src/geometry/hull';
import { clipOutlines, offsetOutlines } from '../../src/geometry/offset';
import { polygonContains, type Polygon } from '../../src/geometry/polygon';
import { areaOf, overlapShare } from '../../src/geometry/region';
import type { Point } from '../../src/geometry/spaces';
import type { Terrain } from '../../src/geometry/terrain';
import { apart, average } from '../../src/geometry/vector';
import type { Detection } from '../../src/tracking/observation';
import type { Labels, TruePiece } from './photos';

/** Players disagree on where a ruin ends, so pieces are compared by their convex hulls, half an inch larger. */
export const extentOf = (...outlines: Polygon[]): Polygon =>
  offsetOutlines([{ shape: 'polygon', points: convexHull(outlines.flat()) }], 0.5)[0]!;

export const shareOn = (extent: Polygon, others: readonly Polygon[]): number =>
  clipOutlines(others, extent).reduce((sum, part) => sum + areaOf(part), 0) / areaOf(extent);

export const agreementOf = (a: Polygon, b: Polygon): number => overlapShare(extentOf(a), extentOf(b));

export const isLabelled = ({ area }: Labels, at: Point): boolean => !area || polygonContains(area, at);

export const labelledPieces = (labels: Labels): TruePiece[] =>
  (labels.terrain ?? []).filter(({ outline }) => isLabelled(labels, average(outline)));

export interface MarkedPieces {
  /** For each true piece, the offered one that found it, alone or as the largest of several parts. */
  readonly found: readonly (readonly [TruePiece, Terrain | undefined])[];
  /** For each offered piece, whether it is on real terrain; undefined where the labels do not say. */
  readonly real: readonly (boolean | undefined)[];
}

export function markPieces(labels: Labels, offered: readonly Terrain[]): MarkedPieces {
  const extents = new Map(offered.map((piece) => [piece, extentOf(piece.outline)]));
  const found = labelledPieces(labels).map((truth) => {
    const extent = extentOf(truth.outline);
    const parts = offered
      .filter((piece) => shareOn(extents.get(piece)!, [extent]) >= 0.5)
      .sort((a, b) => areaOf(extents.get(b)!) - areaOf(extents.get(a)!));
    const isWhole = parts[0] && overlapShare(extent, extentOf(...parts.map(({ outline }) => outline))) >= 0.5;
    return [truth, isWhole ? parts[0] : offered.find((one) => overlapShare(extent, extents.get(one)!) >= 0.5)] as const;
  });
  const terrain = (labels.terrain ?? []).map(({ outline }) => extentOf(outline));
  const perhaps = [...terrain, ...(labels.unsure ?? []).map((outline) => extentOf(outline))];
  const real = [...extents].map(([{ outline }, extent]) => {
    if (!labels.terrain || !isLabelled(labels, average(outline))) return undefined;
    return shareOn(extent, terrain) >= 1 / 3 || (shareOn(extent, perhaps) >= 1 / 3 && undefined);
  });
  return { found, real };
}

/** For each candidate, surest first, whether it is a true model's first; undefined where the labels do not say. */
export function markModels(labels: Labels, candidates: readonly Detection[]): (boolean | undefined)[] {
  const left = new Set(labels.models.map(({ footprint }) => footprint));
  return candidates.map((candidate) => {
    const at = centerOf(candidate.footprint);
    const [nearest] = [...left].sort((a, b) => apart(centerOf(a), at) - apart(centerOf(b), at));
    if (nearest && apart(centerOf(nearest), at) <= Math.max(0.7, outerRadius(nearest))) return left.delete(nearest);
    const isExcused =
      !isLabelled(labels, at) || labels.ignore?.some(({ center, radius }) => apart(center, at) <= radius);
    return isExcused ? undefined : false;
  });
}
