import { gapBetween, RANGE_SLACK } from './distance';
import { centerOf, outerRadius, type Footprint } from './footprint';
import { regionContains, type Region } from './region';
import type { Point } from './spaces';
import { apart, lerp, shareAlongSegment } from './vector';

/** How a footprint lies to a region. One that is flush with the boundary from within is still `inside`. */
export type Placing = 'outside' | 'touching' | 'inside';

export const segment = (from: Point, to: Point): Footprint => ({ shape: 'polygon', points: [from, to] });

export const distanceToSegment = (point: Point, a: Point, b: Point): number =>
  apart(point, lerp(a, b, shareAlongSegment(point, a, b)));

/** The distance from a footprint to a region's boundary, from either side; 0 when it lies across it. */
export function distanceToBoundary(footprint: Footprint, region: Region): number {
  const [center, radius] = [centerOf(footprint), outerRadius(footprint)];
  let best = Infinity;
  for (const ring of region) {
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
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
  if (distanceToBoundary(footprint, region) <= RANGE_SLACK) return undefined;
  return regionContains(region, footprint.shape === 'polygon' ? footprint.points[0]! : footprint.center)
    ? 'inside'
    : 'outside';
}

export function placingOf(footprint: Footprint, region: Region): Placing {
  return sideOf(footprint, region) ?? (sideOf(scaled(footprint, 0.9999), region) === 'inside' ? 'inside' : 'touching');
}

export const lineTouches = (from: Point, to: Point, region: Region): boolean =>
  sideOf(segment(from, to), region) !== 'outside';
