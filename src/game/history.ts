import type { Game } from './game';

/** A state of the game, and the action that lies between it and the present. */
interface Moment {
  readonly game: Game;
  readonly action: string;
}

export interface History {
  readonly past: readonly Moment[];
  readonly present: Game;
  readonly future: readonly Moment[];
}

/** States share all that an action left alone, so each step costs little. */
const MAX_UNDO = 1000;

export const startHistory = (present: Game): History => ({ past: [], present, future: [] });

export const record = ({ past, present }: History, game: Game, action: string): History => ({
  past: [...past.slice(1 - MAX_UNDO), { game: present, action }],
  present: game,
  future: [],
});

export function undo({ past, present, future }: History): History | undefined {
  const last = past.at(-1);
  return last && { past: past.slice(0, -1), present: last.game, future: [...future, { ...last, game: present }] };
}

export function redo({ past, present, future }: History): History | undefined {
  const next = future.at(-1);
  return next && { past: [...past, { ...next, game: present }], present: next.game, future: future.slice(0, -1) };
}
