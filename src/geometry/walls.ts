// A ruin's sides: the runs of its walls, and the stretches of its outline that have none.
import { distanceToSegment } from './boundary';
import { simplify } from './drawing';
import { wallOf, wallPart, wallsOf, WALL_THICKNESS, type Part, type Piece } from './piece';
import { edgesOf, girthOf, signedArea } from './polygon';
import type { Point } from './spaces';
import { USUAL_HEIGHTS, type Wall } from './terrain';
import { add, apart, clamp, cross, directionOf, dot, lerp, scale, subtract } from './vector';

/** In the order that taps go through them. */
export const SIDE_KINDS = ['solid', 'low', 'windowed', 'open'] as const;
export type SideKind = (typeof SIDE_KINDS)[number];

export type Span = Pick<Wall, 'from' | 'to'>;

export interface Side extends Span {
  readonly kind: SideKind;
  /** Of its highest wall. */
  readonly height: number;
}

/** Inches. A trooper sees over a wall that is `below` this, and one that is made low is `usual`. */
const LOW = { below: 1.4, usual: 1 };
/** Inches: how far from a line a wall may stand and still be on that side, or close that part of the outline. */
const ON_SIDE = 0.35;
const ON_OUTLINE = 1.1;
/** The sine of the widest angle between lines that run together. */
const PARALLEL = 0.45;
/** Inches. */
export const SHORTEST_WALL = 0.3;
const SHORTEST_OPENING = 1.2;
const OUTLINE_TOLERANCE = 0.45;
/** Walls in one line are one side unless one is this many times as high. */
const STEP_UP = 1.6;

export const lengthOf = ({ from, to }: Span): number => apart(from, to);
const wayOf = ({ from, to }: Span): Point => directionOf(from, to);
const between = <S extends Span>(span: S, start: number, end: number): S => ({
  ...span,
  from: lerp(span.from, span.to, start),
  to: lerp(span.from, span.to, end),
});

export const kindOfWall = ({ height, windows }: Wall): SideKind =>
  height < LOW.below ? 'low' : windows ? 'windowed' : 'solid';

/** The shares of `span` between which `other` runs beside it, no farther off than `within`. */
function sharedWith(span: Span, other: Span, within: number): [number, number] | undefined {
  const along = wayOf(span);
  if (Math.abs(cross(along, wayOf(other))) > PARALLEL) return undefined;
  const shareOf = (end: Point): number => clamp(dot(subtract(end, span.from), along) / lengthOf(span), 0, 1);
  const [start, end] = [other.from, other.to].map(shareOf).sort((a, b) => a - b) as [number, number];
  const middle = lerp(span.from, span.to, (start + end) / 2);
  const runsBeside = (end - start) * lengthOf(span) > 0.1 && distanceToSegment(middle, other.from, other.to) <= within;
  return runsBeside ? [start, end] : undefined;
}

/** What is left of a span where none of the others runs beside it. */
function clearOf<S extends Span>(span: S, others: readonly Span[], within: number, shortest: number): S[] {
  const covered = others.map((other) => sharedWith(span, other, within)).filter((shares) => shares !== undefined);
  const left: S[] = [];
  let reached = 0;
  for (const [start, end] of [...covered.sort((a, b) => a[0] - b[0]), [1, 1] as const]) {
    if ((start - reached) * lengthOf(span) >= shortest) left.push(between(span, reached, start));
    reached = Math.max(reached, end);
  }
  return left;
}

/** Two sides as one, if the second carries straight on from the first. */
function joined(a: Side, b: Side): Side | undefined {
  if (a.kind !== b.kind || Math.max(a.height / b.height, b.height / a.height) > STEP_UP) return undefined;
  const ways = (side: Side): Span[] => [side, { from: side.to, to: side.from }];
  for (const first of ways(a)) {
    for (const second of ways(b)) {
      const whole = { ...a, from: first.from, to: second.to, height: Math.max(a.height, b.height) };
      const carriesOn = apart(first.to, second.from) <= ON_SIDE && dot(wayOf(first), wayOf(second)) > 0.9;
      if (carriesOn && distanceToSegment(first.to, whole.from, whole.to) <= ON_SIDE / 2) return whole;
    }
  }
  return undefined;
}

function withJoined(sides: readonly Side[], next: Side): Side[] {
  for (const [i, side] of sides.entries()) {
    const whole = joined(side, next);
    if (whole) return withJoined(sides.toSpliced(i, 1), whole);
  }
  return [...sides, next];
}

/** The outline's straight stretches, just inside it, where a wall's middle would be. */
function rimOf({ footprint: [outline] }: Piece): Span[] {
  const [middle, inward] = [outline![0]!, (Math.sign(signedArea(outline!)) * WALL_THICKNESS) / 2];
  // The point that a ring is opened at is always kept, so it must be a corner.
  const first = outline!.reduce((best, at, i) => (apart(at, middle) > apart(outline![best]!, middle) ? i : best), 0);
  const corners = simplify([...outline!.slice(first), ...outline!.slice(0, first + 1)], OUTLINE_TOLERANCE).slice(0, -1);
  const edges = edgesOf(corners).slice(0, corners.length === 2 ? 1 : undefined);
  return edges
    .filter((ends) => apart(...ends) > 0)
    .map(([from, to]) => {
      const [x, y] = directionOf(from, to);
      const shift = scale<'table'>([-y, x], inward);
      return { from: add(from, shift), to: add(to, shift) };
    });
}

const nearestOr = (point: Point, others: readonly Point[], reach: number): Point =>
  others.filter((other) => apart(other, point) <= reach).sort((a, b) => apart(a, point) - apart(b, point))[0] ?? point;

/** A span whose ends meet those of the piece's walls that are `within` reach, so that no sight line slips between. */
export function meetingWalls(piece: Piece, span: Span, within: number): Span {
  const ends = wallsOf(piece).flatMap(({ from, to }) => [from, to]);
  const reach = Math.min(within, lengthOf(span) / 3);
  return { from: nearestOr(span.from, ends, reach), to: nearestOr(span.to, ends, reach) };
}

/** The corners of each unbroken run of spans, which are in order round an outline. */
function chainsOf(spans: readonly Span[]): Point[][] {
  const isLinked = (i: number): boolean => apart(spans.at(i - 1)!.to, spans[i % spans.length]!.from) <= ON_SIDE;
  const cornerAt = (i: number): Point => lerp(spans.at(i - 1)!.to, spans[i]!.from, 0.5);
  const starts = [...spans.keys()].filter((i) => !isLinked(i));
  if (starts.length === 0) return spans.length > 0 ? [[...spans.keys(), 0].map(cornerAt)] : [];
  return starts.map((start, n) => {
    const count = (starts[n + 1] ?? starts[0]! + spans.length) - start;
    const run = Array.from({ length: count }, (_, i) => (start + i) % spans.length);
    return [spans[start]!.from, ...run.slice(1).map(cornerAt), spans[run.at(-1)!]!.to];
  });
}

/** A guessed outline rambles, so the way from one wall's end to the next is cut down to a few straight sides. */
function openingsAlong(piece: Piece, chain: readonly Point[]): Span[] {
  const ends = wallsOf(piece).flatMap(({ from, to }) => [from, to]);
  const reach = Math.min(ON_OUTLINE + ON_SIDE, (girthOf(chain) - apart(chain[0]!, chain.at(-1)!)) / 3);
  const [first, last] = [nearestOr(chain[0]!, ends, reach), nearestOr(chain.at(-1)!, ends, reach)];
  const met = [first, last].filter((end) => ends.includes(end));
  const path = [first, ...chain.slice(1, -1).filter((corner) => met.every((end) => apart(end, corner) > reach)), last];
  return edgesOf(simplify(path, Math.max(OUTLINE_TOLERANCE, piece.uncertainty ?? 0)))
    .slice(0, -1)
    .map(([from, to]) => ({ from, to }))
    .filter((span) => lengthOf(span) >= SHORTEST_OPENING);
}

export function sidesOfPiece(piece: Piece): Side[] {
  const walls = wallsOf(piece);
  const built = walls
    .map((wall): Side => ({ from: wall.from, to: wall.to, height: wall.height, kind: kindOfWall(wall) }))
    .reduce<Side[]>(withJoined, []);
  // The walls of earlier games are of any shape.
  const faces = piece.parts
    .filter((part) => !part.standable && !wallOf(part))
    .flatMap(({ region }) => edgesOf(region[0]!).map(([from, to]) => ({ from, to })));
  const open = rimOf(piece).flatMap((span) => clearOf(span, [...walls, ...faces], ON_OUTLINE, SHORTEST_WALL));
  const openings = chainsOf(open).flatMap((chain) => openingsAlong(piece, chain));
  return [...built, ...openings.map((span): Side => ({ ...span, kind: 'open', height: 0 }))];
}

const wallsAlong = (piece: Piece, span: Span): Wall[] =>
  wallsOf(piece).filter((wall) => sharedWith(wall, span, ON_SIDE));

/** What now stands along a span. */
export function sideAlong(piece: Piece, { from, to }: Span): Side {
  const [highest] = wallsAlong(piece, { from, to }).sort((a, b) => b.height - a.height);
  return { from, to, kind: highest ? kindOfWall(highest) : 'open', height: highest?.height ?? 0 };
}

/** A new wall is as high as the piece's other full walls mostly are. */
function fullHeightOf(piece: Piece): number {
  const full = wallsOf(piece).filter((wall) => kindOfWall(wall) !== 'low');
  const length = full.reduce((sum, wall) => sum + lengthOf(wall), 0);
  if (length === 0) return piece.height >= LOW.below ? piece.height : USUAL_HEIGHTS.ruin;
  return Math.round((10 * full.reduce((sum, wall) => sum + wall.height * lengthOf(wall), 0)) / length) / 10;
}

/** The piece with one wall of this kind along a span, or with none, in place of whatever stood there. */
export function withSide<P extends Piece>(piece: P, { from, to }: Span, kind: SideKind, height?: number): P {
  const was = sideAlong(piece, { from, to });
  const keepsHeight = was.kind !== 'open' && (was.kind === 'low') === (kind === 'low');
  height ??= keepsHeight ? was.height : kind === 'low' ? LOW.usual : fullHeightOf(piece);
  if (was.kind === kind && kind !== 'open' && was.height === height && isWalled(piece, was)) return piece;
  const others = piece.parts.flatMap((part): Part[] => {
    const wall = wallOf(part);
    if (!wall || !sharedWith(wall, was, ON_SIDE)) return [part];
    return clearOf(wall, [was], ON_SIDE, SHORTEST_WALL).map(wallPart);
  });
  const wall = wallPart({ from, to, height, ...(kind === 'windowed' && { windows: true }) });
  return { ...piece, parts: kind === 'open' ? others : [...others, wall] };
}

/** Whether walls of the side's own kind run all along it. */
function isWalled(piece: Piece, side: Side): boolean {
  const walls = wallsAlong(piece, side);
  return walls.every((wall) => kindOfWall(wall) === side.kind) && !clearOf(side, walls, ON_SIDE, SHORTEST_WALL)[0];
}
