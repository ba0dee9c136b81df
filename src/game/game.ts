import { z } from 'zod';
import type { TableSize } from '../geometry/spaces';
import { loadoutSchema, profileSchema } from './army/army';
import { baseSchema } from './army/base';
import {
  footprintSchema,
  idSchema,
  inchesSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  pieceSchema,
  pointSchema,
  regionSchema,
  settingValueSchema,
} from './fields';
import { modelIdSchema, pieceIdSchema, trackIdSchema, unitIdSchema } from './ids';
import { statsSchema } from './army/statistics';

export const GAME_FORMAT = 2;

/** Belongs to the ruleset, which has its own schema for it. */
const stateSchema = z.record(z.string(), z.unknown()).optional();

/** Who a model is. What it leaves out comes from its group, or else its unit. */
export const modelSchema = z.object({
  id: modelIdSchema,
  /** The players' word, which outranks the camera's. */
  base: baseSchema.optional(),
  height: inchesSchema.optional(),
  group: nameSchema.optional(),
  weapons: loadoutSchema.optional(),
  stats: statsSchema.optional(),
  /** It came back to the table among look-alikes, so any of those may be the one with its group and weapons. */
  mixedUp: z.literal(true).optional(),
  state: stateSchema,
});
export type Model = z.infer<typeof modelSchema>;

export const MOST_LIKELY_SPOTS = 4;

/** Where something stands. */
export const placeSchema = z.object({
  footprint: footprintSchema,
  elevation: inchesSchema.optional(),
  uncertainty: inchesSchema.optional(),
  /** Inches by which the model's `height` may be out, where that is an estimate. Absent, it is exact. */
  heightError: inchesSchema.optional(),
  /** Gone from its spot but not yet confirmed as a casualty. It takes no part in verdicts. */
  missing: z.boolean().optional(),
  /** `hidden`: out of view, and its place is a guess. `unsure`: in view, but its place or who it is may be wrong. */
  doubt: z.enum(['hidden', 'unsure']).optional(),
  /** Of one that is missing or hidden: where else it may be, the likeliest first. */
  likelySpots: z.array(pointSchema).max(MOST_LIKELY_SPOTS).optional(),
});
export type Place = z.infer<typeof placeSchema>;

const modelsSchema = z.array(modelSchema).max(LIMITS.models);

export const unitSchema = profileSchema.partial().extend({
  id: unitIdSchema,
  side: nameSchema,
  /** The name of the army list that it came from. */
  army: nameSchema.optional(),
  /** Empty for a unit that is off the table or wiped out. */
  models: modelsSchema,
  /** The models of a unit that has left the table, until it comes back. */
  waiting: modelsSchema.optional(),
  /** The transport that it is in. */
  aboard: unitIdSchema.optional(),
  /** The transport that it has left, until the players have confirmed where it stands. */
  disembarked: unitIdSchema.optional(),
  leader: modelIdSchema.optional(),
  /** The players chose to play on without a leader. */
  leaderless: z.boolean().optional(),
  /** The special weapons and groups, by name, that the players have yet to point out. */
  asking: z.array(nameSchema).optional(),
  /** Where sides take turns unit by unit: it has had its turn in this round. */
  activated: z.boolean().optional(),
  losses: z.int().min(0).optional(),
  /** Of those, the ones that had been pointed out, and what each carried. */
  fallen: z
    .array(modelSchema.pick({ group: true, weapons: true }))
    .max(LIMITS.models)
    .optional(),
  /** It was written by hand, so a statistic or keyword that it leaves out has its default, and is no gap. */
  complete: z.literal(true).optional(),
  state: stateSchema,
});
export type Unit<M extends Model = Model> = Omit<z.infer<typeof unitSchema>, 'models'> & { models: M[] };

/** A player's correction to where a miniature stands. It holds until the miniature leaves `seenAt`. */
export const fixSchema = z.object({
  seenAt: pointSchema,
  center: pointSchema.optional(),
  turnedDeg: z.number().optional(),
  elevation: inchesSchema.optional(),
  /** They pointed at the picture, which does not say how high it is: it stands on whatever floor is seen there. */
  pointed: z.boolean().optional(),
  /** How far out `center` may be, where that is not the camera's own error. */
  uncertainty: inchesSchema.optional(),
  /** It is in play, although the camera had lost it. This holds until the camera sees it go again. */
  present: z.boolean().optional(),
  /** Nobody has said where, only that it is with its unit. */
  withUnit: z.boolean().optional(),
});
export type Fix = z.infer<typeof fixSchema>;

/** Which miniature a model is: one that the camera follows, or one that a player pointed out because it does not. */
const bindingSchema = z.union([
  z.object({ model: modelIdSchema, track: trackIdSchema, fix: fixSchema.optional() }),
  z.object({ model: modelIdSchema, placed: footprintSchema, fix: fixSchema.optional() }),
]);
export type Binding = z.infer<typeof bindingSchema>;

/** The players' word on some units, such as a tape's reading. It holds until a model leaves its anchor. */
const overrideSchema = z.object({
  kind: idSchema,
  units: z.array(unitIdSchema).min(1).max(2),
  value: z.union([z.number(), idSchema]),
  /** For a tape's reading: what the camera made of the same distance. */
  measured: inchesSchema.optional(),
  /** For a tape's reading: the two that it was laid between, or none for the closest. For a ruling: those that it is true of. */
  models: z.array(modelIdSchema).max(LIMITS.models).optional(),
  anchors: z.array(z.object({ model: modelIdSchema, at: pointSchema })).default([]),
});
export type Override = z.infer<typeof overrideSchema>;

const entrySchema = z.object({
  turn: z.int(),
  /** Whose turn it was, where each side has its own. */
  side: nameSchema.optional(),
  phase: z.string(),
  text: z.string(),
  /** The reason for the verdict that the action rested on, and its inputs. */
  detail: z.string().optional(),
  inputs: z.record(z.string(), z.unknown()).optional(),
});
export type LogEntry = z.infer<typeof entrySchema>;

export const objectiveSchema = z.object({
  id: idSchema,
  name: nameSchema,
  at: pointSchema,
  heldBy: nameSchema.optional(),
  state: stateSchema,
});
export type Objective = z.infer<typeof objectiveSchema>;

/** A named part of the table, such as a side's deployment zone. */
export const zoneSchema = z.object({ name: nameSchema, side: nameSchema.optional(), region: regionSchema });
export type Zone = z.infer<typeof zoneSchema>;

export const gamePieceSchema = pieceSchema.extend({ id: pieceIdSchema });
export type GamePiece = z.infer<typeof gamePieceSchema>;

const side = z.number().positive().max(LIMITS.inches);

export const gameSchema = z.object({
  format: z.literal(GAME_FORMAT),
  ruleset: idSchema,
  table: z.object({ width: side, depth: side }),
  /** Where the camera hangs, and how high. A replay needs it to stand the models on their floors. */
  eye: z.tuple([z.number(), z.number(), z.number().positive()]).readonly().optional(),
  terrain: z.array(gamePieceSchema).max(LIMITS.terrain).default([]),
  units: z.array(unitSchema).max(LIMITS.units),
  /** Models in no unit that the players have said something about. */
  loose: modelsSchema.default([]),
  /** One for each model on the table, and for a casualty, which may be left there as a wreck. */
  bindings: z.array(bindingSchema).default([]),
  casualties: z.array(modelIdSchema).default([]),
  /** Counts the turns that both sides share, or the rounds in which each has its own. */
  turn: z.int().min(1).default(1),
  /** The place of the phase in the ruleset's list. */
  phase: z.int().min(0).default(0),
  /** Where sides take turns: the one that opens the round, and the one that is playing. */
  first: nameSchema.optional(),
  active: nameSchema.optional(),
  state: stateSchema,
  /** The house rules that differ from their defaults. */
  settings: z.record(idSchema, settingValueSchema).default({}),
  objectives: z.array(objectiveSchema).max(LIMITS.objectives).default([]),
  zones: z.array(zoneSchema).max(LIMITS.zones).default([]),
  overrides: z.array(overrideSchema).default([]),
  /** Spots where the camera takes scenery for a base. */
  falseBases: z.array(pointSchema).default([]),
  /** Detected terrain that the players have accepted or turned down. */
  settledOffers: z.array(outlineSchema).default([]),
  /** The dice are part of the game, so undoing a roll and rolling again gives the same dice. */
  diceSeed: z.int().default(1),
  /** The number in the last id that was given out. */
  lastSerial: z.int().min(0).default(0),
  log: z.array(entrySchema).default([]),
});

/** What the players have decided. It does not say where the camera sees anything. */
export type Game<M extends Model = Model> = Omit<z.infer<typeof gameSchema>, 'units'> & { units: Unit<M>[] };

export type PlacedModel = Model & Place;
export type PlacedUnit = Unit<PlacedModel>;
/** A game with each unit's models where they stand: what rules are asked about. */
export type PlacedGame = Game<PlacedModel>;

/** What an action comes to: the next state and its line in the battle log. */
export interface Step extends Omit<LogEntry, 'turn' | 'side' | 'phase'> {
  readonly game: Game;
}

export function newGame(ruleset: string, table: TableSize, diceSeed: number): Game {
  return gameSchema.parse({ format: GAME_FORMAT, ruleset, table, units: [], diceSeed });
}

/** A new id, such as `unit-4`, and the game that has given it out. */
export function withNewId<G extends Game>(game: G, kind: string): [G, string] {
  const lastSerial = game.lastSerial + 1;
  return [{ ...game, lastSerial }, `${kind}-${lastSerial}`];
}

/** Changes every model of the game, wherever it is. */
export function withEveryModel(game: Game, change: (model: Model) => Model): Game {
  const units = game.units.map((unit) => ({
    ...unit,
    models: unit.models.map(change),
    waiting: unit.waiting?.map(change),
  }));
  return { ...game, units, loose: game.loose.map(change) };
}

/** A model with a height only if that was typed. */
export function withoutEstimate(model: Model & Pick<Place, 'heightError'>): Model {
  const { heightError, ...typed } = model;
  const { height, ...rest } = typed;
  return heightError === undefined ? typed : rest;
}

/** A game without the places that a board gave its models. */
export const decisionsIn = (game: Game): Game =>
  withEveryModel(game, (model) => {
    const { footprint, elevation, uncertainty, missing, doubt, likelySpots, ...decided } = model as PlacedModel;
    return withoutEstimate(decided);
  });
