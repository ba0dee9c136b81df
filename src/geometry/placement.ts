import { movePiece, type Piece } from './piece';
import { polygonCentroid } from './polygon';
import { areaOf, overlapShare } from './region';
import type { Point } from './spaces';
import { apart, subtract } from './vector';

/** How a piece on the table lies to the place meant for it. */
export interface Placement {
  readonly wanted: Piece;
  readonly state: 'placed' | 'off' | 'turned' | 'absent';
  /** The middle of the piece that was taken for it, and how far that is from where it belongs. */
  readonly from?: Point;
  readonly distance: number;
  /** From +x toward +y, for one that is on its spot but faces another way. */
  readonly degrees?: number;
}

/** Inches. A piece this near its place is on it: the camera's outlines are no better. */
const ON_ITS_PLACE = 1;
/** Pieces whose areas differ by more are not the same piece. */
const MOST_AREA_RATIO = 2.5;
/** Inches that a wrong kind counts as, and an area that is out by a factor of e. The camera does mix up kinds. */
const OTHER_KIND = 12;
const OTHER_SIZE = 15;
/** A turn is asked for only if it adds this much to the share by which the outlines overlap. */
const WORTH_TURNING = 0.2;
const TURNS = Array.from({ length: 23 }, (_, i) => 15 * Math.ceil((i + 1) / 2) * (i % 2 ? -1 : 1));

export const middleOf = ({ footprint }: Piece): Point => polygonCentroid(footprint[0]!);

function turnNeeded(wanted: Piece, found: Piece): number | undefined {
  const shift = subtract(middleOf(wanted), middleOf(found));
  const fit = (degrees: number): number =>
    overlapShare(wanted.footprint[0]!, movePiece({ ...found, parts: [] }, shift, degrees).footprint[0]!);
  const now = fit(0);
  if (now > 1 - WORTH_TURNING) return undefined;
  // Of turns that fit alike, the smallest is kept.
  const best = TURNS.map((degrees) => ({ degrees, fit: fit(degrees) })).reduce((a, b) =>
    b.fit > a.fit + 0.02 ? b : a,
  );
  return best.fit > now + WORTH_TURNING ? best.degrees : undefined;
}

/** Pairs the pieces wanted with those found, the likeliest pair first. `extra` are found pieces that have no place. */
export function placements(wanted: readonly Piece[], found: readonly Piece[]): { places: Placement[]; extra: Piece[] } {
  const sized = (piece: Piece) => ({ piece, middle: middleOf(piece), area: areaOf(piece.footprint[0]!) });
  const candidates = found.map(sized);
  const pairs = wanted.map(sized).flatMap((place) =>
    candidates.flatMap(({ piece, middle, area }) => {
      const [distance, misfit] = [apart(place.middle, middle), Math.abs(Math.log(area / place.area))];
      if (!(misfit <= Math.log(MOST_AREA_RATIO))) return [];
      const unlike = OTHER_SIZE * misfit + (piece.kind === place.piece.kind ? 0 : OTHER_KIND);
      return {
        place: place.piece,
        piece,
        middle,
        distance,
        cost: distance <= ON_ITS_PLACE ? distance - 100 : distance + unlike,
      };
    }),
  );
  const [paired, left] = [new Map<Piece, (typeof pairs)[number]>(), new Set(found)];
  for (const pair of pairs.sort((a, b) => a.cost - b.cost)) {
    if (!paired.has(pair.place) && left.delete(pair.piece)) paired.set(pair.place, pair);
  }
  const places = wanted.map((piece): Placement => {
    const pair = paired.get(piece);
    if (!pair) return { wanted: piece, state: 'absent', distance: 0 };
    const { middle: from, distance } = pair;
    if (distance > ON_ITS_PLACE) return { wanted: piece, state: 'off', from, distance };
    const degrees = turnNeeded(piece, pair.piece);
    return { wanted: piece, state: degrees ? 'turned' : 'placed', from, distance, degrees };
  });
  return { places, extra: [...left] };
}
