import type { Piece } from '../../geometry/piece';
import { upstairsIn, type Standing } from '../table/levels';

/** The part of a move that is made on a ruin's walls and floors. */
export interface Climb {
  /** Up and down together. */
  readonly inches: number;
  /** The ruins that it starts or ends upstairs in. It may climb their walls, so those do not bar its way. */
  readonly ruins: readonly Piece[];
}

/** Within one ruin a model goes from floor to floor. Between two, it comes down to the ground first. */
export function climbBetween(terrain: readonly Piece[], from: Standing, to: Standing): Climb {
  const ends = [from, to].flatMap((end) => upstairsIn(terrain, end) ?? []);
  const staysUp = ends.length === 2 && ends[0]!.piece === ends[1]!.piece;
  return {
    inches: staysUp ? Math.abs(to.elevation - from.elevation) : ends.reduce((sum, { rise }) => sum + rise, 0),
    ruins: ends.map(({ piece }) => piece),
  };
}
