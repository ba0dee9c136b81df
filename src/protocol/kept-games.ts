import type { SideResult } from '../play/replay/result';

export interface KeptGame {
  /** Of its file. */
  readonly name: string;
  /** What the players have called it. */
  readonly title?: string;
  /** When it was kept after last being played, in milliseconds since 1970. */
  readonly at: number;
  readonly summary?: {
    readonly ruleset: string;
    readonly turn: number;
    /** The ruleset's word for a turn. */
    readonly round: string;
    readonly sides: readonly SideResult[];
  };
}

export interface KeptList {
  readonly games: readonly KeptGame[];
  readonly total: number;
}

/** A game's file. A running game is refused more steps well before it gets there. */
export const MAX_GAME_BYTES = 100 * 1024 * 1024;
