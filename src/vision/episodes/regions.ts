import { boundsArea, boundsOverlap, growBounds, joinBounds, type Bounds } from '../../geometry/bounds';
import type { TableSize } from '../../geometry/spaces';

/** The network reads this much around a region, in inches, so two close regions cost more than their union. */
const CONTEXT = 1.5;
const TILE = 12;

/** Joins regions that overlap, so that no model is reported twice, and those that are cheaper to search as one. */
export function mergeRegions(regions: readonly Bounds[]): Bounds[] {
  const cost = (region: Bounds): number => boundsArea(growBounds(region, CONTEXT));
  const merged: Bounds[] = [];
  for (let region of regions) {
    const joins = (other: Bounds): boolean =>
      boundsOverlap(region, other) || cost(joinBounds(region, other)) <= cost(region) + cost(other);
    for (let index = merged.findIndex(joins); index >= 0; index = merged.findIndex(joins)) {
      region = joinBounds(region, merged.splice(index, 1)[0]!);
    }
    merged.push(region);
  }
  return merged;
}

/** Overlapping tiles that cover the table. */
export function tilesOf({ width, depth }: TableSize): Bounds[] {
  const [columns, rows] = [Math.ceil(width / TILE), Math.ceil(depth / TILE)];
  return Array.from({ length: columns * rows }, (_, i) => {
    const [minX, minY] = [((i % columns) * width) / columns, (Math.floor(i / columns) * depth) / rows];
    return growBounds({ minX, minY, maxX: minX + width / columns, maxY: minY + depth / rows }, 0.5);
  });
}
