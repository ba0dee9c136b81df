import { z } from 'zod';
import {
  degreesSchema,
  idSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  pieceSchema,
  pointSchema,
  terrainSchema,
} from '../../game/fields';
import { withNewId, zoneSchema, type Game, type GamePiece } from '../../game/game';
import { pieceIdSchema, type PieceId } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { layOutTable } from '../../game/table/layout';
import { settleOffers } from '../../game/table/offers';
import { describeTerrain, objectiveById, pieceById, withPiece } from '../../game/table/terrain';
import { checkRoom } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { tidyOutline } from '../../geometry/drawing';
import { movePiece, pieceFrom, reshapePiece, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Region } from '../../geometry/region';
import { action, command } from '../playing';

/** A piece as a player draws it. Without `parts`, it gets those of its kind. */
const drawnSchema = terrainSchema.extend({
  holes: z
    .array(outlineSchema)
    .max(LIMITS.rings - 1)
    .optional(),
  parts: pieceSchema.shape.parts.optional(),
  traits: pieceSchema.shape.traits.optional(),
});
type Drawn = z.infer<typeof drawnSchema>;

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

const withChanged = (game: Game, after: GamePiece): Game => ({
  ...game,
  terrain: game.terrain.map((piece) => (piece.id === after.id ? after : piece)),
});

const withoutPiece = (game: Game, id: PieceId): Game => ({
  ...game,
  terrain: game.terrain.filter((piece) => piece.id !== id),
});

export const TABLE_COMMANDS = {
  'add-terrain': action({
    describe: 'Add terrain',
    input: drawnSchema.shape,
    countsAs: 'correction',
    step(board, drawn) {
      const [game, made] = withPiece(board.game, pieceDrawn(drawn));
      return { game, made, text: `Terrain is drawn: ${describeTerrain(drawn)}.` };
    },
  }),

  'edit-terrain': action({
    describe: 'Change terrain',
    input: { id: pieceIdSchema, ...drawnSchema.partial().shape },
    countsAs: 'correction',
    step({ game }, { id, kind, height, outline, holes, parts, traits }) {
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
  }),

  'move-terrain': action({
    describe: 'Move terrain',
    input: { id: pieceIdSchema, by: pointSchema, degrees: degreesSchema.optional() },
    countsAs: 'correction',
    repeats: true,
    step({ game }, { id, by, degrees }) {
      const after = movePiece(pieceById(game, id), by, degrees);
      if (!pieceSchema.safeParse(after).success) refuse('off-table', 'That is far off the table.');
      return {
        game: withChanged(game, after),
        text: `Terrain is ${degrees ? 'turned' : 'moved'}: ${describeTerrain(after)}.`,
      };
    },
  }),

  'split-terrain': action({
    describe: 'Split terrain',
    input: { id: pieceIdSchema, into: z.array(drawnSchema).min(1).max(LIMITS.terrain) },
    countsAs: 'correction',
    step: ({ game }, { id, into }) => ({
      game: into.reduce((sofar, drawn) => withPiece(sofar, pieceDrawn(drawn))[0], withoutPiece(game, id)),
      text: `Terrain is split into ${plural(into.length, 'piece')}: ${describeTerrain(pieceById(game, id))}.`,
    }),
  }),

  'remove-terrain': action({
    describe: 'Remove terrain',
    input: { id: pieceIdSchema },
    countsAs: 'correction',
    step: ({ game }, { id }) => ({
      game: withoutPiece(game, id),
      text: `Terrain is removed: ${describeTerrain(pieceById(game, id))}.`,
    }),
  }),

  'set-zones': action({
    describe: 'Mark out zones',
    input: { zones: z.array(zoneSchema).max(LIMITS.zones) },
    step: ({ game }, { zones }) => ({
      game: { ...game, zones },
      text:
        zones.length > 0
          ? `Zones are marked out: ${zones.map(({ name }) => name).join(', ')}.`
          : 'The zones are cleared.',
    }),
  }),

  'add-objective': action({
    describe: 'Place an objective',
    input: { at: pointSchema },
    step(board, { at }) {
      checkRoom(board.game.objectives.length + 1, 'objectives');
      const [game, id] = withNewId(board.game, 'objective');
      let number = 1;
      while (game.objectives.some(({ name }) => name === `Objective ${number}`)) number++;
      const name = `Objective ${number}`;
      return { game: { ...game, objectives: [...game.objectives, { id, name, at }] }, text: `${name} is placed.` };
    },
  }),

  'move-objective': action({
    describe: 'Move an objective',
    input: { id: idSchema, to: pointSchema },
    step: ({ game }, { id, to }) => ({
      game: { ...game, objectives: game.objectives.map((one) => (one.id === id ? { ...one, at: to } : one)) },
      text: `${objectiveById(game, id).name} is moved.`,
    }),
  }),

  'remove-objective': action({
    describe: 'Remove an objective',
    input: { id: idSchema },
    step: ({ game }, { id }) => ({
      game: { ...game, objectives: game.objectives.filter((objective) => objective.id !== id) },
      text: `${objectiveById(game, id).name} is removed.`,
    }),
  }),

  'settle-terrain': action({
    describe: 'Accept or turn down terrain',
    // Without `offers`, all that are open.
    input: { accept: z.boolean(), offers: z.array(pieceIdSchema).max(LIMITS.terrain).optional() },
    step({ game, terrain }, { accept, offers }) {
      const chosen = offers ? terrain.stillOpen(offers) : terrain.open.value;
      if (chosen.length === 0) refuse('stale', 'That terrain has already been dealt with.');
      return settleOffers(game, chosen, accept);
    },
  }),

  'use-layout': command({
    describe: 'Use a layout',
    input: { layout: nameSchema, terrain: z.boolean() },
    role: 'player',
    effect: 'game',
    run({ situation, take, layoutCalled }, { layout, terrain }) {
      take({ ...layOutTable(situation.game, layoutCalled(layout), terrain), attend: { layout: undefined } });
    },
  }),

  'project-layout': command({
    describe: 'Show a layout',
    input: { layout: nameSchema.optional() },
    role: 'player',
    effect: 'attention',
    run({ attend, layoutCalled }, { layout }) {
      attend(
        layout
          ? { layout: layoutCalled(layout), unit: undefined, aid: undefined, from: undefined }
          : { layout: undefined },
      );
    },
  }),
};
