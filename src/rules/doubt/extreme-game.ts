import type { GamePiece, PlacedGame } from '../../game/game';
import { memoised } from '../../geometry/memoised';
import { pieceAt, unitAt, type Lean } from './extremes';

/** The table at one extreme. More of a piece that the shooter stands in or on helps it, so those may lean otherwise. */
export interface Extreme {
  readonly lean: Lean;
  readonly contrary: readonly GamePiece[];
  /** Inches by which the models' own places are out. */
  readonly slack: number;
}

const opposite = (lean: Lean): Lean => (lean > 0 ? -1 : 1);

export const leanOf = ({ lean, contrary }: Extreme, piece: GamePiece): Lean =>
  contrary.includes(piece) ? opposite(lean) : lean;

function cached<T>(known: Map<string, T>, key: string, work: () => T): T {
  if (!known.has(key)) known.set(key, work());
  return known.get(key)!;
}

const terrainsBy = memoised((_terrain: readonly GamePiece[]) => new Map<string, GamePiece[]>());
const gamesBy = memoised((_game: PlacedGame) => new Map<string, PlacedGame>());

/** Rulesets keep what they prepare by the terrain and the game, so the very same ones are given each time. */
export function gameAt(game: PlacedGame, extreme: Extreme): PlacedGame {
  const { slack, contrary } = extreme;
  const terrains = terrainsBy(game.terrain);
  const all = (lean: Lean): GamePiece[] =>
    cached(terrains, `${slack} ${lean}`, () => game.terrain.map((piece) => pieceAt(game.terrain, piece, lean, slack)));
  const key = [slack, extreme.lean, ...contrary.map(({ id }) => id)].join(' ');
  return cached(gamesBy(game), key, () => ({
    ...game,
    terrain:
      contrary.length === 0
        ? all(extreme.lean)
        : cached(terrains, key, () => game.terrain.map((piece, i) => all(leanOf(extreme, piece))[i]!)),
    units: game.units.map((unit) => unitAt(unit, opposite(extreme.lean))),
  }));
}
