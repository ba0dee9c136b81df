import { z } from 'zod';
import {
  degreesSchema,
  idSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  partSchema,
  pieceSchema,
  pointSchema,
  terrainSchema,
} from '../../game/fields';
import { withNewId, zoneSchema, type Game, type GamePiece, type Step, type Zone } from '../../game/game';
import { isSame } from '../../game/history/patch';
import { pieceIdSchema, type PieceId } from '../../game/ids';
import { found, refuse } from '../../game/refusal';
import { layOutTable } from '../../game/table/layout';
import { settleOffers } from '../../game/table/offers';
import { asChecked, describeTerrain, objectiveById, pieceById, withPiece } from '../../game/table/terrain';
import { swapped } from '../../game/table/zone-shapes';
import { checkRoom, sidesOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { tidyOutline } from '../../geometry/drawing';
import { atHeight, movePiece, newPart, PART_KINDS, pieceFrom, reshapePiece, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Region } from '../../geometry/region';
import { heightAs } from '../../geometry/terrain';
import { traitsOf } from '../../rules/referee/house-rules';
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

function pieceDrawn({ outline, holes = [], parts, traits = [], ...terrain }: Drawn): Piece {
  const [outer, ...yards] = regionOf(checked(outline), holes);
  const piece = pieceFrom({ ...terrain, outline: outer! }, yards);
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

function changed(game: Game, after: GamePiece, how = 'changed'): Step {
  if (!pieceSchema.safeParse(after).success) refuse('limit', 'That piece has too many parts.');
  return { game: withChanged(game, after), text: `Terrain is ${how}: ${describeTerrain(after)}.` };
}

const markedOut = (game: Game, zones: Zone[]): Step => ({
  game: { ...game, zones },
  text:
    zones.length > 0 ? `Zones are marked out: ${zones.map(({ name }) => name).join(', ')}.` : 'The zones are cleared.',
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
    input: {
      id: pieceIdSchema,
      ...drawnSchema.pick({ kind: true, height: true, outline: true, holes: true }).partial().shape,
    },
    countsAs: 'correction',
    step({ game }, { id, kind, height, outline, holes }) {
      const before = pieceById(game, id);
      const footprint = regionOf(outline ? checked(outline) : before.footprint[0]!, holes ?? before.footprint.slice(1));
      height ??= kind ? heightAs(kind, before.height) : before.height;
      const after = reshapePiece(before, { kind: kind ?? before.kind, height, footprint });
      return changed(game, after, outline && 'reshaped');
    },
  }),

  'check-terrain': action({
    describe: 'Say that terrain is right',
    input: { id: pieceIdSchema },
    countsAs: 'correction',
    step: ({ game }, { id }) => changed(game, asChecked(pieceById(game, id)), 'checked'),
  }),

  'add-part': action({
    describe: 'Add a wall or floor',
    input: { id: pieceIdSchema, kind: z.enum(PART_KINDS), region: partSchema.shape.region },
    countsAs: 'correction',
    step({ game }, { id, kind, region }) {
      const piece = pieceById(game, id);
      return changed(game, { ...piece, parts: [...piece.parts, newPart(piece, kind, region)] });
    },
  }),

  'change-part': action({
    describe: 'Change a wall or floor',
    // Without `top`, it is removed. The part is given whole, since its place in the list changes as others go.
    input: { id: pieceIdSchema, part: partSchema, top: partSchema.shape.top.optional() },
    countsAs: 'correction',
    step({ game }, { id, part, top }) {
      const piece = pieceById(game, id);
      const at = piece.parts.findIndex((one) => isSame(one, part));
      if (at < 0) refuse('stale', 'That wall or floor has already been changed or removed.');
      const parts = top === undefined ? piece.parts.toSpliced(at, 1) : piece.parts.with(at, atHeight(part, top));
      return changed(game, { ...piece, parts });
    },
  }),

  'set-trait': action({
    describe: 'Say what terrain counts as',
    input: { id: pieceIdSchema, trait: idSchema, on: z.boolean() },
    countsAs: 'correction',
    step({ game, ruleset }, { id, trait, on }) {
      const piece = pieceById(game, id);
      const groupOf = (key: string): string | undefined => traitsOf(ruleset).find((one) => one.key === key)?.group;
      const group = found(groupOf(trait), 'trait');
      const others = piece.traits.filter((key) => (on ? groupOf(key) !== group : key !== trait));
      return changed(game, { ...piece, traits: on ? [...others, trait] : others });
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
    step: ({ game }, { zones }) => markedOut(game, zones),
  }),

  'swap-zones': action({
    describe: 'Swap the sides’ zones',
    input: {},
    step: ({ game }) => markedOut(game, swapped(game.zones, sidesOf(game))),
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
