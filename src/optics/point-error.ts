import type { Point, TableSize } from '../geometry/spaces';

/**
 * A player can see exactly where a table's edge is, but not where its middle is. So for a point on an edge,
 * error along the edge counts for little; the bow of the edge is what reveals the lens.
 */
const ALONG_EDGE_WEIGHT = 0.1;

/** How far a point landed from where it belongs, in inches along each axis. */
export function pointError({ width, depth }: TableSize, expected: Point, found: Point): [number, number] {
  const onSide = expected[0] === 0 || expected[0] === width;
  const onEnd = expected[1] === 0 || expected[1] === depth;
  return [
    (found[0] - expected[0]) * (onEnd && !onSide ? ALONG_EDGE_WEIGHT : 1),
    (found[1] - expected[1]) * (onSide && !onEnd ? ALONG_EDGE_WEIGHT : 1),
  ];
}
