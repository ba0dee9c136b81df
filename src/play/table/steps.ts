import { pieceSchema } from '../../game/fields';
import type { Game, GamePiece, Step } from '../../game/game';
import { refuse } from '../../game/refusal';
import { tapeIn } from '../../game/table-rules';
import { describeTerrain } from '../../game/table/terrain';

export const withChanged = (game: Game, after: GamePiece): Game => ({
  ...game,
  terrain: game.terrain.map((piece) => (piece.id === after.id ? after : piece)),
});

export function changed(game: Game, after: GamePiece, how = 'changed'): Step {
  if (!pieceSchema.safeParse(after).success) refuse('limit', 'That piece has too many parts.');
  return { game: withChanged(game, after), text: `Terrain is ${how}: ${describeTerrain(tapeIn(game), after)}.` };
}
