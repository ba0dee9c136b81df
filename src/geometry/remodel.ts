// Changes to a piece's outline that its walls and floors go along with, and the other way round.
import { distanceToSegment } from './boundary';
import { flatRegion, stretchesInside } from './chord';
import { gapBetween } from './distance';
import { tidyOutline, withFewCorners } from './drawing';
import { spot } from './footprint';
import { convexHull } from './hull';
import { isFloor, isPresetPart, wallOf, wallPart, wallsOf, type Part, type Piece } from './piece';
import { edgesOf, type Polygon } from './polygon';
import { areaOf, cutAway, mergeRegions, sharedArea, sharedRegions, swell, type Region } from './region';
import type { Point } from './spaces';
import { add, apart, cross, length, lerp, shareAlongSegment, subtract } from './vector';
import { lengthOf, SHORTEST_WALL, type Span } from './walls';

/** Inches. What is this near to a line that moves is attached to it. */
const ATTACHED = 0.6;
/** Square inches. */
const LEAST_PART = 0.25;

type Warp = (point: Point) => Point;

/** Each point goes along with the nearest of some lines, if it is attached to that. */
const along =
  (moves: readonly (readonly [was: Span, is: Span])[]): Warp =>
  (point) => {
    const gaps = moves.map(([{ from, to }]) => distanceToSegment(point, from, to));
    const least = Math.min(...gaps);
    if (least > ATTACHED) return point;
    const [was, is] = moves[gaps.indexOf(least)]!;
    const share = shareAlongSegment(point, was.from, was.to);
    const shift = subtract(lerp(is.from, is.to, share), lerp(was.from, was.to, share));
    return shift[0] === 0 && shift[1] === 0 ? point : add(point, shift);
  };

function warpedRegion(region: Region, warp: Warp): Region {
  const outline = region[0]!.map(warp);
  return outline.every((corner, i) => corner === region[0]![i])
    ? region
    : region.with(0, tidyOutline(outline) ?? region[0]!);
}

const warpedParts = (piece: Piece, warp: Warp): Part[] =>
  piece.parts.flatMap((part) => {
    if (isPresetPart(piece, part)) return part;
    const wall = wallOf(part);
    if (!wall) return isFloor(part) ? { ...part, region: warpedRegion(part.region, warp) } : part;
    const moved = { ...wall, from: warp(wall.from), to: warp(wall.to) };
    if (moved.from === wall.from && moved.to === wall.to) return part;
    return lengthOf(moved) >= SHORTEST_WALL ? wallPart(moved) : [];
  });

/** The piece with the ends of walls that all but meet joined, since sight would slip through a gap that is only error. */
export function welded<P extends Piece>(piece: P): P {
  const walls = wallsOf(piece).toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const joints: Point[] = [];
  for (const { from, to } of walls) {
    joints.push(...[from, to].filter((end) => joints.every((joint) => apart(joint, end) > ATTACHED)));
  }
  const weld: Warp = (end) => {
    const joint = joints.reduce((best, one) => (apart(one, end) < apart(best, end) ? one : best));
    return apart(joint, end) < 1e-6 ? end : joint;
  };
  const parts = piece.parts.flatMap((part) => (wallOf(part) ? warpedParts({ ...piece, parts: [part] }, weld) : part));
  return { ...piece, parts };
}

/** The piece with one side elsewhere. The walls that meet it, its floors' edges and the outline beside it stay attached. */
export function withSideMoved<P extends Piece>(piece: P, was: Span, is: Span): P {
  const warp = along([[was, is]]);
  return welded({ ...piece, footprint: warpedRegion(piece.footprint, warp), parts: warpedParts(piece, warp) });
}

/** The walls and floors that are left of a piece's own on some of its ground, and off the ground of `others`. */
export function partsOn(piece: Piece, outline: Polygon, others: readonly Polygon[] = []): Part[] {
  const [swollen] = swell([[outline]], ATTACHED, 0.05)[0]!;
  const ground = cutAway(
    swollen!,
    others.map((other) => [other]),
  )[0] ?? [swollen!];
  return piece.parts.flatMap((part): Part | Part[] => {
    if (isPresetPart(piece, part)) return [];
    const wall = wallOf(part);
    if (!wall) {
      const left = sharedRegions(part.region, ground).filter(([outer]) => areaOf(outer!) >= LEAST_PART);
      const isWhole = left.length === 1 && areaOf(left[0]![0]!) > 0.999 * areaOf(part.region[0]!);
      return isWhole ? part : left.map((region) => ({ ...part, region }));
    }
    const shares = stretchesInside(flatRegion(ground), wall.from, wall.to).map((at) => Math.min(1, Math.max(0, at)));
    if (shares[0] === 0 && shares[1] === 1) return part;
    return shares.flatMap((start, i) => {
      if (i % 2 === 1) return [];
      const rest = { ...wall, from: lerp(wall.from, wall.to, start), to: lerp(wall.from, wall.to, shares[i + 1] ?? 1) };
      return lengthOf(rest) >= SHORTEST_WALL ? wallPart(rest) : [];
    });
  });
}

/** A ruin that reaches out, and up, to whichever of its walls and floors `before` did not have. Its bays stay open. */
export function grownToNewParts<P extends Piece>(piece: P, before: Piece): P {
  const [outline, ...yards] = piece.footprint as [Polygon, ...Polygon[]];
  if (piece.kind !== 'ruin') return piece;
  const added = piece.parts.filter((part) => !before.parts.includes(part));
  const height = Math.max(piece.height, ...added.map(({ top }) => top));
  const corners = added.flatMap(({ region }) => region[0]!);
  const gaps = corners.map((corner) => gapBetween(spot(corner), { shape: 'polygon', points: outline }));
  if (gaps.every(({ distance }) => distance <= ATTACHED)) return { ...piece, height };
  const link = convexHull(gaps.flatMap(({ from, to }) => [from, to]));
  const beyond = cutAway(convexHull([...outline, ...corners]), [[convexHull(outline)]]);
  const [grown] = mergeRegions([[outline], ...swell([[link], ...beyond], 0.02, 0.05)])[0]!;
  return { ...piece, height, footprint: [withFewCorners(grown!) ?? grown!, ...yards] };
}

const spansOf = (outline: Polygon): Span[] => edgesOf(outline).map(([from, to]) => ({ from, to }));

/** Whether some of an outline's corners have been pulled one way, and the rest left alone. */
function isDragged(before: Polygon, after: Polygon): boolean {
  if (after.length !== before.length) return false;
  const shifts = after.map((corner, i) => subtract(corner, before[i]!)).filter((shift) => length(shift) > 1e-4);
  return shifts.length < before.length && shifts.every((shift) => Math.abs(cross(shift, shifts[0]!)) < 1e-3);
}

/** A piece's parts for another outline. They follow corners that were dragged, and go with ground that was cut off. */
export function partsFor(piece: Piece, outline: Polygon): readonly Part[] {
  const before = piece.footprint[0]!;
  if (isDragged(before, outline)) {
    const after = spansOf(outline);
    return warpedParts(piece, along(spansOf(before).map((span, i) => [span, after[i]!])));
  }
  const hasOnlyGrown = sharedArea(before, outline) > areaOf(before) - LEAST_PART;
  return hasOnlyGrown
    ? piece.parts
    : [...piece.parts.filter((part) => isPresetPart(piece, part)), ...partsOn(piece, outline)];
}
