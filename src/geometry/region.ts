import { differenceD, EndType, FillRule, inflatePathsD, intersectD, JoinType, unionD, type PathsD } from 'clipper2-ts';
import { boundsOf, type Bounds } from './bounds';
import { polygonContains, signedArea, type Polygon } from './polygon';
import type { Point } from './spaces';

/** A connected part of the table: its outer outline, then any holes. */
export type Region = readonly Polygon[];

const DECIMALS = 5;
/** Outlines this close are meant to meet; files round their corners. */
const SEAM = 0.001;

/** Clipper takes an outline of the opposite winding for a hole, so all are turned the same way. */
function solidPaths(outlines: readonly Polygon[]): PathsD {
  return outlines.map((outline) =>
    (signedArea(outline) < 0 ? outline.toReversed() : outline).map(([x, y]) => ({ x, y })),
  );
}

const grow = (paths: PathsD, by: number): PathsD =>
  inflatePathsD(paths, by, JoinType.Miter, EndType.Polygon, 100, DECIMALS);

export const areaOf = (outline: Polygon): number => Math.abs(signedArea(outline));

/** Largest first. */
function toRegions(paths: PathsD): Region[] {
  const rings = paths.map((path): Polygon => path.map(({ x, y }) => [x, y])).sort((a, b) => areaOf(b) - areaOf(a));
  const regions = rings.filter((ring) => signedArea(ring) > 0).map((outer) => [outer]);
  for (const hole of rings.filter((ring) => signedArea(ring) < 0)) {
    regions.findLast(([outer]) => areaOf(outer!) > areaOf(hole) && polygonContains(outer!, hole[0]!))?.push(hole);
  }
  return regions;
}

/** Joins the outlines that overlap or abut. */
export function mergeOutlines(outlines: readonly Polygon[]): Region[] {
  if (outlines.length < 2) return outlines.map((outline) => [outline]);
  return toRegions(grow(grow(solidPaths(outlines), SEAM), -SEAM));
}

/** An outline whose edges may cross, as the simple regions that it encloses. */
export const untangle = (outline: Polygon): Region[] =>
  toRegions(unionD(solidPaths([outline]), [], FillRule.NonZero, DECIMALS));

/** What is left of `outline` clear of the cutters, largest part first. */
export function cutAway(outline: Polygon, cutters: readonly Polygon[]): Region[] {
  return toRegions(differenceD(solidPaths([outline]), grow(solidPaths(cutters), SEAM), FillRule.NonZero, DECIMALS));
}

/** The area that two outlines share, as a part (0 to 1) of the area that they cover together. */
export function overlapShare(a: Polygon, b: Polygon): number {
  const common = toRegions(intersectD(solidPaths([a]), solidPaths([b]), FillRule.NonZero, DECIMALS));
  const shared = common.reduce((sum, [outer]) => sum + areaOf(outer!), 0);
  return shared / (areaOf(a) + areaOf(b) - shared || 1);
}

const knownBounds = new WeakMap<Region, Bounds>();

export function boundsOfRegion(region: Region): Bounds {
  if (!knownBounds.has(region)) knownBounds.set(region, boundsOf(region[0]!));
  return knownBounds.get(region)!;
}

export function regionContains(region: Region, point: Point): boolean {
  return region.reduce((inside, ring) => inside !== polygonContains(ring, point), false);
}
