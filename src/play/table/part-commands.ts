import { z } from 'zod';
import { inchesSchema, LIMITS, partSchema, pointSchema } from '../../game/fields';
import type { Game, GamePiece, Step } from '../../game/game';
import { isSame } from '../../game/history/patch';
import { pieceIdSchema } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { asChecked, pieceById } from '../../game/table/terrain';
import { atHeight, newPart, PART_KINDS } from '../../geometry/piece';
import { grownToNewParts, withSideMoved } from '../../geometry/remodel';
import { lengthOf, SHORTEST_WALL, SIDE_KINDS, sideAlong, withSide, type SideKind } from '../../geometry/walls';
import { action } from '../playing';
import { changed } from './steps';

const spanSchema = z
  .object({ from: pointSchema, to: pointSchema })
  .refine((span) => lengthOf(span) >= SHORTEST_WALL / 2, 'its ends are too near each other');

const SIDE_WORDS: Readonly<Record<SideKind, string>> = {
  solid: 'given a solid wall',
  low: 'given a low wall',
  windowed: 'given a wall with windows',
  open: 'opened on one side',
};

const rebuilt = (game: Game, after: GamePiece, how?: string): Step =>
  changed(game, grownToNewParts(after, pieceById(game, after.id)), how);

/** Those that mend a piece's walls and floors. */
export const PART_COMMANDS = {
  'check-terrain': action({
    describe: 'Say that terrain is right',
    input: { id: pieceIdSchema },
    countsAs: 'correction',
    step: ({ game }, { id }) => changed(game, asChecked(pieceById(game, id)), 'checked'),
  }),

  'set-sides': action({
    describe: 'Change a wall',
    // A side is named by its ends, so that a tap means the same whatever has changed since.
    input: {
      id: pieceIdSchema,
      sides: z.array(spanSchema).min(1).max(LIMITS.walls),
      as: z.enum(SIDE_KINDS),
      height: inchesSchema.min(0.1).optional(),
    },
    countsAs: 'correction',
    step({ game }, { id, sides, as, height }) {
      const after = sides.reduce((piece, side) => withSide(piece, side, as, height), pieceById(game, id));
      return rebuilt(game, after, SIDE_WORDS[as === 'open' ? as : sideAlong(after, sides[0]!).kind]);
    },
  }),

  'move-side': action({
    describe: 'Move a wall',
    input: { id: pieceIdSchema, wall: spanSchema, to: spanSchema },
    countsAs: 'correction',
    step({ game }, { id, wall, to }) {
      const piece = pieceById(game, id);
      if (sideAlong(piece, wall).kind === 'open') refuse('stale', 'That wall has already been moved or removed.');
      return rebuilt(game, withSideMoved(piece, wall, to), 'reshaped');
    },
  }),

  'add-part': action({
    describe: 'Add a wall or floor',
    input: {
      id: pieceIdSchema,
      kind: z.enum(PART_KINDS),
      region: partSchema.shape.region,
      top: inchesSchema.optional(),
    },
    countsAs: 'correction',
    step({ game }, { id, kind, region, top }) {
      const piece = pieceById(game, id);
      const part = newPart(piece, kind, region);
      return rebuilt(game, { ...piece, parts: [...piece.parts, atHeight(part, top ?? part.top)] });
    },
  }),

  'change-part': action({
    describe: 'Change a wall or floor',
    // Without `top`, it is removed. The part is given whole, since its place in the list changes as others go.
    input: {
      id: pieceIdSchema,
      part: partSchema,
      top: partSchema.shape.top.optional(),
      region: partSchema.shape.region.optional(),
    },
    countsAs: 'correction',
    step({ game }, { id, part, top, region = part.region }) {
      const piece = pieceById(game, id);
      const at = piece.parts.findIndex((one) => isSame(one, part));
      if (at < 0) refuse('stale', 'That wall or floor has already been changed or removed.');
      const { parts } = piece;
      return rebuilt(game, {
        ...piece,
        parts: top === undefined ? parts.toSpliced(at, 1) : parts.with(at, atHeight({ ...part, region }, top)),
      });
    },
  }),
};
