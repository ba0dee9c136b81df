import type { Piece } from '../../geometry/piece';
import { welded } from '../../geometry/remodel';
import type { Point } from '../../geometry/spaces';
import type { Tape } from '../../geometry/tape';
import type { TerrainKind } from '../../geometry/terrain';
import { withNewId, type Game, type GamePiece, type Objective, type Step } from '../game';
import { asPieceId, type PieceId } from '../ids';
import { found } from '../refusal';
import { checkRoom } from '../units/units';
import { heightWords } from '../words/lengths';

export const TERRAIN_NAMES: Readonly<Record<TerrainKind, string>> = {
  woods: 'woods',
  ruin: 'ruin',
  building: 'building',
  wall: 'wall',
  hill: 'hill',
  rough: 'rough ground',
  paved: 'paved ground',
};

export const describeTerrain = (tape: Tape, { kind, height }: Pick<Piece, 'kind' | 'height'>): string =>
  height > 0 ? `${TERRAIN_NAMES[kind]}, ${heightWords(tape, height)} high` : TERRAIN_NAMES[kind];

/** Adds a piece, under the id that is `wanted` if that is free. */
export function withPiece(
  before: Game,
  { kind, footprint, height, parts, traits, uncertainty, unchecked }: Piece,
  wanted?: PieceId,
): [Game, PieceId] {
  checkRoom(before.terrain.length + 1, 'terrain');
  const free = wanted && !before.terrain.some(({ id }) => id === wanted);
  const [game, name] = free ? [before, wanted] : withNewId(before, 'terrain');
  const id = asPieceId(name);
  const doubt = { ...(!!uncertainty && { uncertainty }), ...(unchecked && { unchecked }) };
  return [{ ...game, terrain: [...game.terrain, { id, kind, footprint, height, parts, traits, ...doubt }] }, id];
}

/** Inches. A player who looks at a piece's lines over the picture would notice more than this. */
const CHECKED_UNCERTAINTY = 0.15;

export const isChecked = ({ unchecked, uncertainty = 0 }: Piece): boolean =>
  !unchecked && uncertainty <= CHECKED_UNCERTAINTY;

/** The piece once a player has said that it is right. */
export function asChecked<P extends Piece>(piece: P): P {
  const { unchecked, uncertainty, ...rest } = piece.unchecked ? welded(piece) : piece;
  return { ...rest, ...(!!uncertainty && { uncertainty: Math.min(uncertainty, CHECKED_UNCERTAINTY) }) } as P;
}

export const pieceById = (game: Game, id: PieceId): GamePiece =>
  found(
    game.terrain.find((piece) => piece.id === id),
    'terrain',
  );

export const objectiveById = (game: Game, id: string): Objective =>
  found(
    game.objectives.find((objective) => objective.id === id),
    'objective',
  );

export function withNewObjective(before: Game, at: Point): Step {
  checkRoom(before.objectives.length + 1, 'objectives');
  const [game, id] = withNewId(before, 'objective');
  let number = 1;
  while (game.objectives.some(({ name }) => name === `Objective ${number}`)) number++;
  const name = `Objective ${number}`;
  return { game: { ...game, objectives: [...game.objectives, { id, name, at }] }, text: `${name} is placed.` };
}
