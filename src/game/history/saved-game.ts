import { z } from 'zod';
import { trackOf } from '../board/bindings';
import { footprintSchema, inchesSchema, LIMITS, pointSchema } from '../fields';
import { decisionsIn, type Binding, type Game, type PlacedGame } from '../game';
import {
  asTrackId,
  freeModelId,
  modelIdSchema,
  modelIdsSchema,
  pieceIdSchema,
  unitIdSchema,
  type ModelId,
} from '../ids';
import { journalSchema, momentAt, startJournal, type Journal } from './journal';
import { byId, type LastSeen } from '../board/miniature';
import { isSame } from './patch';
import { salvaged } from './salvage';
import { plural } from '../words/wording';

/** An open question: a unit moved, and any of `candidates` could be its leader. */
const doubtSchema = z.object({ id: z.string(), unit: unitIdSchema, candidates: modelIdsSchema });
export type Doubt = z.infer<typeof doubtSchema>;

/** How the camera last saw a model: its base's outer radius in inches, and a histogram of its colours. */
const likenessSchema = z.object({
  id: modelIdSchema,
  radius: inchesSchema,
  looks: z.array(z.number().min(0)).readonly().optional(),
});
export type Likeness = z.infer<typeof likenessSchema>;

/** What a running game knows beside its journal. It goes on after a restart, but not into an opened game. */
export const notesSchema = z
  .object({
    doubts: z.array(doubtSchema),
    likenesses: z.array(likenessSchema).max(LIMITS.models),
    dismissed: z.array(z.string()),
    passedOver: z.array(pointSchema),
    arrivals: z.array(pointSchema),
    moving: z.object({
      unit: unitIdSchema.optional(),
      origins: z.array(z.tuple([modelIdSchema, footprintSchema, inchesSchema.optional()])),
    }),
    /** The units that have moved in a turn, each with the phase; and the phase that only a move began, if any. */
    moved: z.object({
      turn: z.string(),
      moves: z.array(z.tuple([unitIdSchema, z.int()])),
      inferredPhase: z.int().optional(),
    }),
    /** The pieces that the camera no longer finds in their places. */
    takenUp: z.array(pieceIdSchema).readonly(),
    /** The table whose inches the game is in. */
    tableId: z.string(),
  })
  .partial();
export type Notes = z.infer<typeof notesSchema>;

/** What a file holds: a snapshot of the board and, unless it was written by hand, what lies behind that. */
export interface SavedGame extends PlacedGame, Notes {
  readonly lastSeen?: LastSeen[];
  /** Checked only when it is needed, since the game does not depend on it. */
  readonly journal?: unknown;
}

/** As the app saves it. */
export interface Journalled extends SavedGame {
  readonly journal: Journal;
}

/** The game and its miniatures' places. In a hand-written position, each model is its own track. */
export function unpack(saved: SavedGame): { game: Game; places: LastSeen[] } {
  const {
    lastSeen = [],
    journal,
    doubts,
    likenesses,
    dismissed,
    passedOver,
    arrivals,
    moving,
    moved,
    takenUp,
    tableId,
    ...placed
  } = saved;
  const [places, given] = [byId(lastSeen), new Map(placed.bindings.map((binding) => [binding.model, binding]))];
  const bindings: Binding[] = [...given.values()];
  const taken = new Set<ModelId>();
  const units = placed.units.map((unit) => {
    // People number each unit's models from 1.
    const models = unit.models.map((model) => {
      const [id, { footprint, elevation, uncertainty, missing }] = [freeModelId(model.id, taken), model];
      taken.add(id);
      if (!given.has(id)) bindings.push({ model: id, track: asTrackId(id) });
      const track = given.has(id) ? trackOf(given.get(id)) : asTrackId(id);
      if (track && !places.has(track)) places.set(track, { id: track, footprint, elevation, uncertainty, missing });
      return { ...model, id };
    });
    return { ...unit, models, leader: models[unit.models.findIndex(({ id }) => id === unit.leader)]?.id };
  });
  return { game: decisionsIn({ ...placed, units, bindings }), places: [...places.values()] };
}

function leadsTo(journal: Journal, game: Game): boolean {
  try {
    return isSame(momentAt(journal).game, game);
  } catch {
    return false;
  }
}

/** A file's journal. If that does not lead to its game, as when the file was edited, `loss` says what is left of it. */
export function historyOf(saved: SavedGame): { journal: Journal; loss?: string } {
  const { game, places } = unpack(saved);
  if (saved.journal === undefined) return { journal: startJournal(game, places) };
  const { data } = journalSchema.safeParse(saved.journal);
  if (data && leadsTo(data, game)) return { journal: data };
  const journal = salvaged(saved.journal, game, places);
  const left = journal
    ? `Undo and replay have the first ${plural(journal.entries.length - 1, 'step')}, and then skip to the game as it is.`
    : 'Its earlier steps are lost.';
  return {
    journal: journal ?? startJournal(game, places),
    loss: `The game is whole, but its history is damaged or does not lead to it. ${left}`,
  };
}

export const journalOf = (saved: SavedGame): Journal => historyOf(saved).journal;
