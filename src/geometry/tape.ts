import { RANGE_SLACK, wholeInches } from './distance';
import { circleGap, closestPair, exactGap, type Circled, type Closest } from './nearest';

/** How a game measures and states a distance. It is plain data, so that every screen can measure as the rules do. */
export interface Tape {
  /** Ranges are whole inches, rounded down. */
  readonly roundsDown: boolean;
  /** A gap in height adds to the gap seen from above. */
  readonly countsHeight: boolean;
  /** Lengths are shown in centimetres. Rules still compare inches. */
  readonly centimetres?: boolean;
}

export const WHOLE_INCHES: Tape = { roundsDown: true, countsHeight: false };
export const EXACT_INCHES: Tape = { roundsDown: false, countsHeight: false };

/** Hundredths are cut off, not rounded, so that 12.999 never reads as 13 beside a range of 12. */
export const hundredths = (inches: number): string => (Math.floor(inches * 100 + 1e-4) / 100).toFixed(2);

/** Inches of error from which hundredths, and then tenths, would be noise. */
const COARSE = { tenths: 0.05, whole: 0.5 };

/** Inches, to no more decimals than the error allows. A game that rounds down never sees one rounded up. */
export function figureText({ roundsDown }: Tape, distance: number, error = 0): string {
  if (error < COARSE.tenths) return hundredths(distance);
  const decimals = error < COARSE.whole ? 1 : 0;
  const cutOff = Math.floor(distance * 10 ** decimals + 1e-5) / 10 ** decimals;
  return (roundsDown ? cutOff : distance).toFixed(decimals);
}

/** A distance as the game states it, without the inch mark. */
export const rangeText = (tape: Tape, distance: number, error = 0): string =>
  tape.roundsDown ? String(wholeInches(distance)) : figureText(tape, distance, error);

export const CM_PER_INCH = 2.54;

/** A measured distance with its unit, and never in the game's whole inches. */
export function exactText(tape: Tape, distance: number, error = 0): string {
  if (!tape.centimetres) return `${figureText(tape, distance, error)}″`;
  return `${(Number(hundredths(distance)) * CM_PER_INCH).toFixed(error * CM_PER_INCH < COARSE.whole ? 1 : 0)} cm`;
}

/** A measured distance with its unit. Centimetres are never rounded to the game's whole inches. */
export const lengthText = (tape: Tape, distance: number, error = 0): string =>
  tape.centimetres ? exactText(tape, distance, error) : `${rangeText(tape, distance, error)}″`;

/** How far something has moved, to a tenth. */
export const strideText = ({ centimetres }: Tape, distance: number): string =>
  centimetres ? `${(distance * CM_PER_INCH).toFixed(1)} cm` : `${distance.toFixed(1)}″`;

/** A length that a rule or a player gave, with no needless zeros. */
export const limitText = ({ centimetres }: Tape, inches: number): string =>
  centimetres ? `${Number((inches * CM_PER_INCH).toFixed(1))} cm` : `${Number(inches.toFixed(2))}″`;

/** A height, to a tenth of the unit in use, and without it. */
export const heightFigure = ({ centimetres }: Tape, inches: number): string =>
  String(Number((centimetres ? inches * CM_PER_INCH : inches).toFixed(1)));

export const heightText = (tape: Tape, inches: number): string =>
  heightFigure(tape, inches) + (tape.centimetres ? ' cm' : '″');

export const reaches = ({ roundsDown }: Tape, distance: number, limit: number): boolean =>
  roundsDown ? wholeInches(distance) <= limit : distance <= limit + RANGE_SLACK;

/** The distance at which a range runs out: one of 12 that rounds down does so only at 13 in. */
export const edgeOf = ({ roundsDown }: Tape, range: number): number => (roundsDown ? Math.floor(range) + 1 : range);

/** How far a range goes. Centimetres are not rounded down, so they say where it really runs out. */
export const reachText = (tape: Tape, range: number): string =>
  limitText(tape, tape.centimetres && range > 0 ? edgeOf(tape, range) : range);

/** Something that a tape is laid to. A base is flat, at `bottom`; a hull reaches from there to `top`. */
export interface Measured extends Circled {
  readonly bottom: number;
  readonly top: number;
}

export function heightGap(a: Measured, b: Measured): number {
  const highest = ({ footprint, bottom, top }: Measured): number => (footprint.shape === 'polygon' ? top : bottom);
  return Math.max(0, a.bottom - highest(b), b.bottom - highest(a));
}

/** The closest two of two groups, neither of which may be empty. */
export function closestBy<T extends Measured>(tape: Tape, first: readonly T[], second: readonly T[]): Closest<T> {
  const fromAbove = closestPair(first, second);
  const rise = tape.countsHeight ? heightGap(fromAbove.from, fromAbove.to) : 0;
  if (rise === 0) return fromAbove;
  let best = { ...fromAbove, distance: Math.hypot(fromAbove.distance, rise) };
  for (const from of first) {
    for (const to of second) {
      if (circleGap(from, to) >= best.distance) continue;
      const distance = Math.hypot(exactGap(from, to), heightGap(from, to));
      if (distance < best.distance) best = { from, to, distance };
    }
  }
  return best;
}
