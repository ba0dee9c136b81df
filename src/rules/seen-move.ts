import type { Game, PlacedGame, PlacedUnit } from '../game/game';
import type { UnitId } from '../game/ids';

/** Inches. Models are straightened and squeezed up by this much without anyone meaning a move, unless that makes contact. */
export const NUDGE = 1;

/** A unit's move as the camera saw it. It may not be over yet. */
export interface SeenMove {
  /** Where it now stands. */
  readonly unit: PlacedUnit;
  /** The same game with the unit where it set out from. */
  readonly before: PlacedGame;
  /** The most that a model surely went, with its climbs and detours: the camera's error is taken off. */
  readonly distance: number;
  /** The same in a straight line. Far more than the rules allow is no move: the unit was set down there. */
  readonly straight: number;
  /** Few of its models have moved, and not far: they may only have been shifted out of the way. */
  readonly isSlight: boolean;
  /** The phases of this turn in which a unit made an earlier move. */
  movedIn(this: void, unit: UnitId): readonly number[];
}

/** What the rules make of a move. One that is as plain as can be leaves the game alone, and has no text. */
export interface Meaning {
  readonly game: Game;
  readonly text?: string;
  /** It belongs in this earlier phase of the turn. */
  readonly lateFor?: number;
  /** It is a part of a fight, and the unit still has whatever move it had. */
  readonly isAside?: boolean;
}
