import { boundsOf, boundsOverlap, growBounds } from './bounds';
import { gapBetween, RANGE_SLACK } from './distance';
import { centerOf, outerRadius, type Footprint } from './footprint';
import { boundsOfRegion, regionContains, type Region } from './region';
import type { Point } from './spaces';
import { clamp, cross, lerp, subtract } from './vector';

/** How a footprint lies to a region. One that is flush with the boundary from within is still `inside`. */
export type Placing = 'outside' | 'touching' | 'inside';

export const segment = (from: Point, to: Point): Footprint => ({ shape: 'polygon', points: [from, to] });

/** Written out, because it runs for every model and every edge near it. */
export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const edgeX = b[0] - a[0];
  const edgeY = b[1] - a[1];
  const x = point[0] - a[0];
  const y = point[1] - a[1];
  const share = clamp((x * edgeX + y * edgeY) / (edgeX * edgeX + edgeY * edgeY || 1), 0, 1);
  return Math.sqrt((x - share * edgeX) ** 2 + (y - share * edgeY) ** 2);
}

/**
 * The distance from a footprint to a region's boundary, from either side; 0 when it lies across it.
 * A distance over `atMost` is not worked out: that is given instead.
 */
export function distanceToBoundary(footprint: Footprint, region: Region, atMost = Infinity): number {
  const [center, radius] = [centerOf(footprint), outerRadius(footprint)];
  let best = atMost;
  for (const ring of region) {
    for (let i = 0, j = ring.length - 1; i < ring.length && best > 0; j = i++) {
      const atLeast = Math.max(0, distanceToSegment(center, ring[j]!, ring[i]!) - radius);
      if (atLeast >= best) continue;
      const exact = footprint.shape === 'round' ? atLeast : gapBetween(footprint, segment(ring[j]!, ring[i]!)).distance;
      best = Math.min(best, exact);
    }
  }
  return best;
}

function scaled(footprint: Footprint, factor: number): Footprint {
  if (footprint.shape === 'round') return { ...footprint, diameterMm: footprint.diameterMm * factor };
  if (footprint.shape !== 'polygon') {
    return { ...footprint, lengthMm: footprint.lengthMm * factor, widthMm: footprint.widthMm * factor };
  }
  const center = centerOf(footprint);
  return { shape: 'polygon', points: footprint.points.map((point) => lerp(center, point, factor)) };
}

/** Undefined when the footprint meets the boundary. */
function sideOf(footprint: Footprint, region: Region): Placing | undefined {
  if (distanceToBoundary(footprint, region, 2 * RANGE_SLACK) <= RANGE_SLACK) return undefined;
  return regionContains(region, footprint.shape === 'polygon' ? footprint.points[0]! : footprint.center)
    ? 'inside'
    : 'outside';
}

export function placingOf(footprint: Footprint, region: Region): Placing {
  return sideOf(footprint, region) ?? (sideOf(scaled(footprint, 0.9999), region) === 'inside' ? 'inside' : 'touching');
}

function segmentsMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  const straddles = (from: Point, to: Point, p: Point, q: Point): boolean =>
    cross(subtract(to, from), subtract(p, from)) * cross(subtract(to, from), subtract(q, from)) < 0;
  if (straddles(a, b, c, d) && straddles(c, d, a, b)) return true;
  return Math.min(distanceToSegment(a, c, d), distanceToSegment(b, c, d), distanceToSegment(c, a, b)) <= RANGE_SLACK;
}

export function lineTouches(from: Point, to: Point, region: Region): boolean {
  if (!boundsOverlap(growBounds(boundsOf([from, to]), RANGE_SLACK), boundsOfRegion(region))) return false;
  return (
    regionContains(region, from) ||
    region.some((ring) => ring.some((corner, i) => segmentsMeet(from, to, corner, ring[(i + 1) % ring.length]!)))
  );
}
