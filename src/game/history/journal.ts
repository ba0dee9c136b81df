import { z } from 'zod';
import { adoptionSchema, withAdoptions } from '../board/bindings';
import { layOut, type Board } from '../board/board';
import { gameSchema, type Game } from '../game';
import { unitIdSchema, type TrackId } from '../ids';
import { byId, lastSeenSchema, recalledTracks, type LastSeen } from '../board/miniature';
import { lessonSchema } from '../army/facts';
import { carriedGame, carriedPlace, carrySchema, type Carry } from '../table/carry';
import { applyPatch, patchSchema, type Patch } from './patch';

export const entrySchema = z.object({
  /** `table` is what the camera saw, which nobody can undo. */
  kind: z.enum(['action', 'undo', 'redo', 'table']),
  /** Milliseconds since 1970. */
  at: z.number(),
  /** The id of the state that it was made against. Each action, undo and redo leads to the next. */
  revision: z.int().min(0),
  /** The command as the player sent it, and its line in the log. */
  action: z.looseObject({ type: z.string() }).optional(),
  text: z.string().optional(),
  /** What it did to the game. Rebuilding goes by this, so a later version's rules cannot change the past. */
  patch: (patchSchema as z.ZodType<Patch>).optional(),
  /** The miniatures that have settled somewhere else, gone or come back. */
  places: z.array(lastSeenSchema).optional(),
  adopted: z.array(adoptionSchema).optional(),
  /** The table was calibrated anew. `patch` and `places` take the game into its inches. */
  carried: carrySchema.optional(),
  /** Made while a unit, or the whole table, was being put back to where it stood after `to` entries. */
  putBack: z.object({ unit: unitIdSchema.optional(), to: z.int().min(0) }).optional(),
  /** The statistics that it taught the library, which an undo takes back. */
  lesson: lessonSchema.optional(),
  /** For a new or opened game, its undo or redo, and another table: the game that was being played. `places` then holds all. */
  replaced: gameSchema.optional(),
  /** The name of the copy that holds the journal of `replaced`. */
  kept: z.string().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** All that has happened in a game, in order. Entries are only ever added; an undo is one more. */
export const journalSchema = z.object({
  start: z.object({ game: gameSchema, places: z.array(lastSeenSchema), revision: z.int().min(0) }),
  entries: z.array(entrySchema),
});
export type Journal = z.infer<typeof journalSchema>;

/** A place in a journal: after so many entries, the last of which was made `at` this time. */
export const bookmarkSchema = z.object({ entries: z.int().min(0), at: z.number() });
export type Bookmark = z.infer<typeof bookmarkSchema>;

export const bookmarkIn = ({ entries }: Journal, count = entries.length): Bookmark => ({
  entries: count,
  at: entries[count - 1]?.at ?? 0,
});

/** False once the journal is another game's. */
export const holds = (journal: Journal, { entries, at }: Bookmark): boolean =>
  entries <= journal.entries.length && bookmarkIn(journal, entries).at === at;

/** What a reader of a journal lacks: some more entries or, with `start`, all of it. */
export type JournalNews = Partial<Journal> & Pick<Journal, 'entries'>;

export const newsIn = (journal: Journal, after?: Bookmark): JournalNews =>
  after?.entries && holds(journal, after) ? { entries: journal.entries.slice(after.entries) } : journal;

/** A state of the game, and the action that lies between it and the present. */
export interface Turning {
  readonly game: Game;
  readonly text: string;
  /** Of the action's command. */
  readonly type?: string;
  /** Set when it is another game, whose own journal is in the kept copy of this name. */
  readonly kept?: string;
  readonly lesson?: Entry['lesson'];
  /** The changes of table since, which `game` has yet to go through. */
  readonly carries?: readonly Carry[];
}

/** How things stand after some of a journal's entries. */
export interface Moment {
  readonly game: Game;
  /** Of every track that has been a model. */
  readonly places: ReadonlyMap<TrackId, LastSeen>;
  /** Likewise as the turn began, or when the track was first named. */
  readonly turnPlaces: Moment['places'];
  readonly revision: number;
  /** Where undo and redo lead. */
  readonly past: readonly Turning[];
  readonly future: readonly Turning[];
}

/** States share all that an action left alone, so each step costs little. */
const MAX_UNDO = 1000;

export const startJournal = (game: Game, places: readonly LastSeen[] = []): Journal => ({
  start: { game, places: [...places], revision: 0 },
  entries: [],
});

export const gameOf = ({ game, carries = [] }: Turning): Game => carries.reduce(carriedGame, game);

function turningsAfter({ game, past, future }: Moment, entry: Entry): Pick<Moment, 'past' | 'future'> {
  const { kind, action, text = '', replaced, kept, adopted, carried, lesson } = entry;
  if (replaced && kind === 'table') return { past: [], future: [] };
  if (replaced) {
    const other = [{ game: replaced, text, kept, type: action?.type ?? 'open-game' }];
    return kind === 'undo' ? { past, future: other } : { past: other, future: kind === 'redo' ? future : [] };
  }
  if (kind === 'action') {
    return { past: [...past.slice(1 - MAX_UNDO), { game, text, type: action?.type, lesson }], future: [] };
  }
  const back = (from?: Turning): Turning => ({ game, text, type: from?.type, lesson: from?.lesson });
  if (kind === 'undo') return { past: past.slice(0, -1), future: [...future, back(past.at(-1))] };
  if (kind === 'redo') return { past: [...past, back(future.at(-1))], future: future.slice(0, -1) };
  if (!adopted && !carried) return { past, future };
  // An undo must not let go of a miniature that the camera has found since, nor bring back the old inches.
  const following = (turning: Turning): Turning => ({
    ...turning,
    ...(adopted && { game: withAdoptions(gameOf(turning), adopted), carries: undefined }),
    ...(carried && { carries: [...(turning.carries ?? []), carried] }),
  });
  return { past: past.map(following), future: future.map(following) };
}

/** A game, and the places of its tracks. */
export type Standing = Pick<Moment, 'game' | 'places'>;

const carriedPlaces = (places: Moment['places'], carry: Carry): Moment['places'] =>
  byId([...places.values()].map((place) => carriedPlace(carry, place)));

export const carriedStanding = ({ game, places }: Standing, carry: Carry): Standing => ({
  game: carriedGame(game, carry),
  places: carriedPlaces(places, carry),
});

/** How things once stood, in the inches that the table has after these later entries. */
export const inLaterInches = (standing: Standing, later: readonly Entry[]): Standing =>
  later.flatMap(({ carried }) => carried ?? []).reduce(carriedStanding, standing);

export function advance(moment: Moment, entry: Entry): Moment {
  const { kind, patch = [], places, replaced, carried } = entry;
  const game = applyPatch(moment.game, patch);
  const now = places ? byId([...(replaced ? [] : moment.places.values()), ...places]) : moment.places;
  const sameTurn = !replaced && game.turn === moment.game.turn;
  const turnPlaces = carried ? carriedPlaces(moment.turnPlaces, carried) : moment.turnPlaces;
  return {
    game,
    places: now,
    turnPlaces: !sameTurn ? now : now.size > turnPlaces.size ? new Map([...now, ...turnPlaces]) : turnPlaces,
    revision: kind === 'table' ? moment.revision : entry.revision + 1,
    ...turningsAfter(moment, entry),
  };
}

/** Rebuilds the game as it stood after the first `steps` entries. */
export function momentAt({ start, entries }: Journal, steps = entries.length): Moment {
  const places = byId(start.places);
  const first = { ...start, places, turnPlaces: places, past: [], future: [] };
  return entries.slice(0, steps).reduce(advance, first);
}

/** The board of a moment, with every model where it stood then. */
export const boardAt = ({ game, places }: Standing): Board => {
  const bound = new Set(game.bindings.map((binding) => 'track' in binding && binding.track));
  return layOut(game, { tracks: recalledTracks([...places.values()].filter(({ id }) => bound.has(id))) });
};
