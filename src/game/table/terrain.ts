import { tidyOutline } from '../../geometry/drawing';
import { movePiece, pieceFrom, reshapePiece, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Region } from '../../geometry/region';
import type { TerrainKind } from '../../geometry/terrain';
import type { Drawn, Handlers, TerrainAction } from '../actions';
import type { Board } from '../board/board';
import { pieceSchema } from '../fields';
import { withNewId, type Game, type GamePiece, type Objective, type Step } from '../game';
import { asPieceId, type PieceId } from '../ids';
import { found, refuse } from '../refusal';
import { checkRoom } from '../units/units';
import { plural } from '../words/wording';

export const TERRAIN_NAMES: Readonly<Record<TerrainKind, string>> = {
  woods: 'woods',
  ruin: 'ruin',
  building: 'building',
  wall: 'wall',
  hill: 'hill',
  rough: 'rough ground',
  paved: 'paved ground',
};

export const describeTerrain = ({ kind, height }: Pick<Piece, 'kind' | 'height'>): string =>
  height > 0 ? `${TERRAIN_NAMES[kind]}, ${Number(height.toFixed(1))} in high` : TERRAIN_NAMES[kind];

const checked = (outline: Polygon): Polygon =>
  tidyOutline(outline) ?? refuse('no-area', 'That outline encloses nothing. Draw all the way round the piece.');

/** An outline with those of the holes that lie inside it. */
const regionOf = (outline: Polygon, holes: Region): Region => [
  outline,
  ...holes.filter((hole) => hole.every((corner) => polygonContains(outline, corner))),
];

function pieceDrawn({ kind, height, outline, holes = [], parts, traits = [] }: Drawn): Piece {
  const [outer, ...yards] = regionOf(checked(outline), holes);
  const piece = pieceFrom({ kind, outline: outer!, height }, yards);
  return { ...piece, parts: parts ?? piece.parts, traits };
}

/** Adds a piece, under the id that is `wanted` if that is free. */
export function withPiece(
  before: Game,
  { kind, footprint, height, parts, traits }: Piece,
  wanted?: PieceId,
): [Game, PieceId] {
  checkRoom(before.terrain.length + 1, 'terrain');
  const free = wanted && !before.terrain.some(({ id }) => id === wanted);
  const [game, name] = free ? [before, wanted] : withNewId(before, 'terrain');
  const id = asPieceId(name);
  return [{ ...game, terrain: [...game.terrain, { id, kind, footprint, height, parts, traits }] }, id];
}

const withChanged = (game: Game, after: GamePiece): Game => ({
  ...game,
  terrain: game.terrain.map((piece) => (piece.id === after.id ? after : piece)),
});

const withoutPiece = (game: Game, id: PieceId): Game => ({
  ...game,
  terrain: game.terrain.filter((piece) => piece.id !== id),
});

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

export const TERRAIN_ACTIONS: Handlers<TerrainAction, Board, Step> = {
  'add-terrain'(board, drawn) {
    const [game, made] = withPiece(board.game, pieceDrawn(drawn));
    return { game, made, text: `Terrain is drawn: ${describeTerrain(drawn)}.` };
  },

  'edit-terrain'({ game }, { id, kind, height, outline, holes, parts, traits }) {
    const before = pieceById(game, id);
    const footprint = regionOf(outline ? checked(outline) : before.footprint[0]!, holes ?? before.footprint.slice(1));
    const reshaped = reshapePiece(before, { kind: kind ?? before.kind, height: height ?? before.height, footprint });
    const after = { ...reshaped, parts: parts ?? reshaped.parts, traits: traits ?? before.traits };
    if (!pieceSchema.safeParse(after).success) refuse('limit', 'That piece has too many parts.');
    return {
      game: withChanged(game, after),
      text: `Terrain is ${outline ? 'reshaped' : 'changed'}: ${describeTerrain(after)}.`,
    };
  },

  'move-terrain'({ game }, { id, by, degrees }) {
    const after = movePiece(pieceById(game, id), by, degrees);
    if (!pieceSchema.safeParse(after).success) refuse('off-table', 'That is far off the table.');
    return {
      game: withChanged(game, after),
      text: `Terrain is ${degrees ? 'turned' : 'moved'}: ${describeTerrain(after)}.`,
    };
  },

  'split-terrain': ({ game }, { id, into }) => ({
    game: into.reduce((sofar, drawn) => withPiece(sofar, pieceDrawn(drawn))[0], withoutPiece(game, id)),
    text: `Terrain is split into ${plural(into.length, 'piece')}: ${describeTerrain(pieceById(game, id))}.`,
  }),

  'remove-terrain': ({ game }, { id }) => ({
    game: withoutPiece(game, id),
    text: `Terrain is removed: ${describeTerrain(pieceById(game, id))}.`,
  }),

  'set-zones': ({ game }, { zones }) => ({
    game: { ...game, zones },
    text:
      zones.length > 0
        ? `Zones are marked out: ${zones.map(({ name }) => name).join(', ')}.`
        : 'The zones are cleared.',
  }),

  'add-objective'(board, { at }) {
    checkRoom(board.game.objectives.length + 1, 'objectives');
    const [game, id] = withNewId(board.game, 'objective');
    let number = 1;
    while (game.objectives.some(({ name }) => name === `Objective ${number}`)) number++;
    const name = `Objective ${number}`;
    return { game: { ...game, objectives: [...game.objectives, { id, name, at }] }, text: `${name} is placed.` };
  },

  'move-objective': ({ game }, { id, to }) => ({
    game: { ...game, objectives: game.objectives.map((one) => (one.id === id ? { ...one, at: to } : one)) },
    text: `${objectiveById(game, id).name} is moved.`,
  }),

  'remove-objective': ({ game }, { id }) => ({
    game: { ...game, objectives: game.objectives.filter((objective) => objective.id !== id) },
    text: `${objectiveById(game, id).name} is removed.`,
  }),
};
