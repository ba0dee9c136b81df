import { moveFootprint, outerRadius, type Footprint } from '../../geometry/footprint';
import { circleAround, circled, circleGap, isWithin } from '../../geometry/nearest';
import type { Point, TableSize } from '../../geometry/spaces';
import { add, rotate } from '../../geometry/vector';

/** Inches between the rings of spots that are tried. */
const STEP = 0.25;
const RINGS = 40;

/** The nearest spot to `aim` where a base lies on the table and overlaps none of the `others`. */
export function freeSpotNear(table: TableSize, base: Footprint, aim: Point, others: readonly Footprint[]): Point {
  const [radius, taken] = [outerRadius(base), others.map(circled)];
  const isFree = (center: Point): boolean =>
    [table.width, table.depth].every((side, axis) => center[axis]! >= radius && center[axis]! <= side - radius) &&
    taken.every((other) => circleGap(other, { center, radius }) > 0);
  for (let ring = 0; ring < RINGS; ring++) {
    const count = Math.max(1, 6 * ring);
    for (let i = 0; i < count; i++) {
      const spot = add(aim, rotate<'table'>([ring * STEP, 0], (2 * Math.PI * i) / count));
      if (isFree(spot)) return spot;
    }
  }
  return aim;
}

/** Inches. A model with a neighbour this near is in coherency in most games. */
const BESIDE = 1;

/**
 * A guess at where a model stands that is known only to be with its `mates`, of which there must be some: the first of
 * the `likely` spots that is beside one, or else as near their middle as there is room.
 */
export function spotAmong(
  table: TableSize,
  base: Footprint,
  mates: readonly Footprint[],
  likely: readonly Point[] = [],
): { center: Point; uncertainty: number } {
  const circles = mates.map(circled);
  const { center: middle, radius } = circleAround(circles);
  const isBeside = (at: Point): boolean =>
    circles.some((mate) => isWithin(mate, circled(moveFootprint(base, at)), BESIDE));
  const center = freeSpotNear(table, base, likely.find(isBeside) ?? middle, mates);
  return { center, uncertainty: radius + BESIDE };
}
