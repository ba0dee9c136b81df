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
import { zoneSchema, type Game, type Step, type Zone } from '../../game/game';
import { pieceIdSchema, type PieceId } from '../../game/ids';
import { found, refuse } from '../../game/refusal';
import { tapeIn } from '../../game/table-rules';
import { layOutTable } from '../../game/table/layout';
import { clearOfNeighbours, grownClear } from '../../game/table/neighbours';
import { settleOffers } from '../../game/table/offers';
import { describeTerrain, objectiveById, pieceById, withNewObjective, withPiece } from '../../game/table/terrain';
import { swapped } from '../../game/table/zone-shapes';
import { sidesOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { tidyOutline } from '../../geometry/drawing';
import { movePiece, pieceFrom, reshapePiece, type Piece } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Region } from '../../geometry/region';
import { partsFor, partsOn } from '../../geometry/remodel';
import { heightAs } from '../../geometry/terrain';
import { traitsOf } from '../../rules/referee/house-rules';
import { action, command } from '../playing';
import { PART_COMMANDS } from './part-commands';
import { changed, withChanged } from './steps';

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

/** One of the pieces that `whole` is split into. What it takes of a ruin's walls and floors makes it a ruin too. */
function splitOff(whole: Piece, drawn: Drawn, others: readonly Drawn[]): Piece {
  const { uncertainty, unchecked } = whole;
  const piece = { ...pieceDrawn(drawn), uncertainty, unchecked };
  const parts = partsOn(
    whole,
    piece.footprint[0]!,
    others.map(({ outline }) => outline),
  );
  if (parts.length === 0) return piece;
  const bare = pieceDrawn({ ...drawn, kind: whole.kind, height: whole.height, walls: [], floors: [] });
  return { ...piece, ...bare, parts: [...bare.parts, ...parts] };
}

/** The outline is the camera's, and so gives way to accepted pieces. */
const keepClear = z.boolean().optional();

const withoutPiece = (game: Game, id: PieceId): Game => ({
  ...game,
  terrain: game.terrain.filter((piece) => piece.id !== id),
});

const markedOut = (game: Game, zones: Zone[]): Step => ({
  game: { ...game, zones },
  text:
    zones.length > 0 ? `Zones are marked out: ${zones.map(({ name }) => name).join(', ')}.` : 'The zones are cleared.',
});

export const TABLE_COMMANDS = {
  ...PART_COMMANDS,

  'add-terrain': action({
    describe: 'Add terrain',
    input: { ...drawnSchema.shape, keepClear },
    countsAs: 'correction',
    step(board, { keepClear, ...drawn }) {
      const piece =
        clearOfNeighbours(pieceDrawn(drawn), keepClear ? board.game.terrain : []) ??
        refuse('occupied', 'That is part of a piece that you already have. Choose that one, and Add to it.');
      const [game, made] = withPiece(board.game, piece);
      return { game, made, text: `Terrain is drawn: ${describeTerrain(tapeIn(game), drawn)}.` };
    },
  }),

  'edit-terrain': action({
    describe: 'Change terrain',
    // `walls` and `floors` are the camera's, for ground that is added.
    input: {
      id: pieceIdSchema,
      ...drawnSchema.pick({ kind: true, height: true, outline: true, holes: true, walls: true, floors: true }).partial()
        .shape,
      keepClear,
    },
    countsAs: 'correction',
    step({ game }, { id, kind, height, outline, holes, walls = [], floors = [], keepClear }) {
      const before = pieceById(game, id);
      // Its height is all that the camera guessed, unless it has walls to check.
      const isChecked = height !== undefined && (kind ?? before.kind) !== 'ruin';
      if (outline && keepClear) {
        const [grown, ...round] = grownClear(before, checked(outline), game.terrain);
        [outline, holes] = [grown, [...(holes ?? before.footprint.slice(1)), ...round]];
      }
      const footprint = regionOf(outline ? checked(outline) : before.footprint[0]!, holes ?? before.footprint.slice(1));
      const added = pieceFrom({ kind: 'ruin', outline: footprint[0]!, height: 0, walls, floors });
      const guessed = partsOn(added, footprint[0]!);
      const parts = [...(outline ? partsFor(before, outline) : before.parts), ...guessed];
      height ??= kind ? heightAs(kind, before.height) : before.height;
      const { unchecked, ...after } = reshapePiece(
        { ...before, parts, ...(guessed.length > 0 && { unchecked: true as const }) },
        { kind: kind ?? before.kind, height, footprint },
      );
      return changed(game, isChecked ? after : { ...after, ...(unchecked && { unchecked }) }, outline && 'reshaped');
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
        text: `Terrain is ${degrees ? 'turned' : 'moved'}: ${describeTerrain(tapeIn(game), after)}.`,
      };
    },
  }),

  'split-terrain': action({
    describe: 'Split terrain',
    input: { id: pieceIdSchema, into: z.array(drawnSchema).min(1).max(LIMITS.terrain) },
    countsAs: 'correction',
    step: ({ game }, { id, into }) => ({
      game: into.reduce(
        (sofar, drawn, i) => withPiece(sofar, splitOff(pieceById(game, id), drawn, into.toSpliced(i, 1)))[0],
        withoutPiece(game, id),
      ),
      text: `Terrain is split into ${plural(into.length, 'piece')}: ${describeTerrain(tapeIn(game), pieceById(game, id))}.`,
    }),
  }),

  'remove-terrain': action({
    describe: 'Remove terrain',
    input: { id: pieceIdSchema },
    countsAs: 'correction',
    step: ({ game }, { id }) => ({
      game: withoutPiece(game, id),
      text: `Terrain is removed: ${describeTerrain(tapeIn(game), pieceById(game, id))}.`,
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
    step: ({ game }, { at }) => withNewObjective(game, at),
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
