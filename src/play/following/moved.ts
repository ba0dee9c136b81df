import type { Game } from '../../game/game';
import type { Notes } from '../../game/history/saved-game';
import type { UnitId } from '../../game/ids';
import { turnOf } from '../../rules/referee/look-ahead';
import type { Ruleset } from '../../rules/ruleset';

/** The moves that the rules have made sense of in one turn. */
export type Moved = NonNullable<Notes['moved']>;

/** Those of another turn say nothing of this one. */
export function movedIn(ruleset: Ruleset, game: Game, moved: Moved | undefined): Moved {
  const turn = turnOf(ruleset, game);
  return moved?.turn === turn ? moved : { turn, moves: [] };
}

export const phasesOf = ({ moves }: Moved, unit: UnitId): number[] =>
  moves.flatMap(([one, phase]) => (one === unit ? phase : []));

/** Without the unit's move of one phase. */
export const withoutMove = (moved: Moved, unit: UnitId, phase: number): Moved => ({
  ...moved,
  moves: moved.moves.filter(([one, when]) => one !== unit || when !== phase),
});

export function withMove(moved: Moved, unit: UnitId, phase: number): Moved {
  return { ...moved, moves: [...withoutMove(moved, unit, phase).moves, [unit, phase]] };
}
