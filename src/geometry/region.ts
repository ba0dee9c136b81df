import { differenceD, EndType, FillRule, inflatePathsD, intersectD, JoinType, unionD, type PathsD } from 'clipper2-ts';
import { boundsOf } from './bounds';
import { memoised } from './memoised';
import { polygonCentroid, polygonContains, signedArea, type Polygon } from './polygon';
import type { Point } from './spaces';

/** A connected part of the table: its outer outline, then any holes. */
export type Region = readonly Polygon[];

const DECIMALS = 5;
/** Outlines this close are meant to meet; files round their corners. */
const SEAM = 0.001;

/** Clipper tells an outline from a hole by its winding. */
export const wound = (region: Region): Polygon[] =>
  region.map((ring, i) => (signedArea(ring) < 0 === (i === 0) ? ring.toReversed() : ring));

const pathsOf = (regions: readonly Region[]): PathsD =>
  regions.flatMap(wound).map((ring) => ring.map(([x, y]) => ({ x, y })));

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

/** Joins the regions that overlap or abut. */
export function mergeRegions(regions: readonly Region[]): Region[] {
  if (regions.length < 2) return [...regions];
  return toRegions(grow(grow(pathsOf(regions), SEAM), -SEAM));
}

/** An outline whose edges may cross, as the simple regions that it encloses. */
export const untangle = (outline: Polygon): Region[] =>
  toRegions(unionD(pathsOf([[outline]]), [], FillRule.NonZero, DECIMALS));

const grownCutter = memoised((region: Region) => grow(pathsOf([region]), SEAM));

/** What is left of `outline` clear of the cutters, largest part first. */
export function cutAway(outline: Polygon, cutters: readonly Region[]): Region[] {
  const grown = cutters.flatMap((cutter) => grownCutter(cutter));
  return toRegions(differenceD(pathsOf([[outline]]), grown, FillRule.NonZero, DECIMALS));
}

/** The region as plain outlines: it is cut across at each hole. */
export function withoutHoles([outer, ...holes]: Region): Polygon[] {
  if (holes.length === 0) return [outer!];
  const { minY, maxY } = boundsOf(outer!);
  const cuts = holes.map((hole): Region => {
    const [x] = polygonCentroid(hole);
    return [
      [
        [x, minY - 1],
        [x + SEAM, minY - 1],
        [x + SEAM, maxY + 1],
        [x, maxY + 1],
      ],
    ];
  });
  return cutAway(outer!, [...holes.map((hole) => [hole]), ...cuts]).map(([outline]) => outline!);
}

/** The area that two outlines share, as a part (0 to 1) of the area that they cover together. */
export function overlapShare(a: Polygon, b: Polygon): number {
  const shared = sharedArea(a, b);
  return shared / (areaOf(a) + areaOf(b) - shared || 1);
}

export const sharedRegions = (a: Region, b: Region): Region[] =>
  toRegions(intersectD(pathsOf([a]), pathsOf([b]), FillRule.NonZero, DECIMALS));

export const sharedArea = (a: Polygon, b: Polygon): number =>
  sharedRegions([a], [b]).reduce((sum, [outer]) => sum + areaOf(outer!), 0);

export const boundsOfRegion = memoised((region: Region) => boundsOf(region[0]!));

export function regionContains(region: Region, point: Point): boolean {
  return region.reduce((inside, ring) => inside !== polygonContains(ring, point), false);
}

/** The ground within `margin` of the regions, with curves that stray at most `tolerance` inside the true ones. */
export const swell = (regions: readonly Region[], margin: number, tolerance: number): Region[] =>
  toRegions(inflatePathsD(pathsOf(regions), margin, JoinType.Round, EndType.Polygon, 2, DECIMALS, tolerance));
