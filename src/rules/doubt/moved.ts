import type { GamePiece } from '../../game/game';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import type { Doubt } from '../ruleset';
import { byEye } from './choices';
import type { Trial } from './trial';

/** A piece that is no longer where the game has it, and what the camera takes for it elsewhere, if anything. */
export interface Moved {
  readonly piece: GamePiece;
  readonly now?: GamePiece;
}

export function doubtOnMoved(trial: Trial, moved: readonly Moved[]): Doubt[] {
  const { game } = trial;
  const after = (some: readonly Moved[]): Trial => {
    const staying = game.terrain.filter(({ id }) => !some.some(({ piece }) => piece.id === id));
    return trial.in({ ...game, terrain: [...staying, ...some.flatMap(({ now }) => now ?? [])] });
  };
  // Two pieces in a row may each hide what the other does.
  for (const some of [...moved.map((one) => [one]), ...(moved.length > 1 ? [moved] : [])]) {
    const other = after(some);
    if (!trial.differsFrom(other)) continue;
    const { id, kind, footprint } = some[0]!.piece;
    const text = `The ${TERRAIN_NAMES[kind]} is no longer where the game has it. It could be: ${other.verdict.headline}.`;
    const cure = { by: 'following', piece: id } as const;
    return [{ tag: 'terrain moved', text, ...byEye([trial.verdict, other.verdict]), outline: footprint[0], cure }];
  }
  return [];
}
