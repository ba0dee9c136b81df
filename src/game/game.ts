import { z } from 'zod';
import type { TableSize } from '../geometry/spaces';
import { profileSchema } from './army';
import { baseSchema } from './base';
import {
  footprintSchema,
  idSchema,
  inchesSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  pointSchema,
  settingValueSchema,
  terrainSchema,
} from './fields';

export const GAME_FORMAT = 1;

const modelSchema = z.object({
  id: idSchema,
  footprint: footprintSchema,
  height: inchesSchema.optional(),
  elevation: inchesSchema.optional(),
  weaponRange: inchesSchema.optional(),
  /** The name of the special weapon that it carries. */
  weapon: nameSchema.optional(),
  uncertainty: inchesSchema.optional(),
  /** Gone from its spot but not yet confirmed as a casualty. It takes no part in verdicts. */
  missing: z.boolean().optional(),
});
export type Model = z.infer<typeof modelSchema>;

export const unitSchema = profileSchema.partial().extend({
  id: idSchema,
  side: nameSchema,
  /** Empty for a unit in reserve or wiped out. */
  models: z.array(modelSchema).max(LIMITS.models),
  leader: idSchema.optional(),
  /** The players chose to play on without a leader. */
  leaderless: z.boolean().optional(),
  /** For models with none of their own. */
  weaponRange: inchesSchema.optional(),
  artillery: z.boolean().optional(),
  losses: z.int().min(0).optional(),
  /** Belongs to the ruleset, which has its own schema for it. */
  state: z.record(z.string(), z.unknown()).optional(),
});
export type Unit = z.infer<typeof unitSchema>;

/** A player's correction to one model. `base` and `height` are for good; the rest hold until it leaves `seenAt`. */
const fixSchema = z.object({
  model: idSchema,
  base: baseSchema.optional(),
  height: inchesSchema.optional(),
  seenAt: pointSchema,
  center: pointSchema.optional(),
  turnedDeg: z.number().optional(),
  elevation: inchesSchema.optional(),
  /** It is there, although the camera cannot find it. */
  present: z.boolean().optional(),
});
export type Fix = z.infer<typeof fixSchema>;

/** The players' word on some units, such as a tape's reading. It holds until a model leaves its anchor. */
const overrideSchema = z.object({
  kind: idSchema,
  units: z.array(idSchema).min(1).max(2),
  value: z.union([z.number(), idSchema]),
  /** For a tape's reading: what the camera made of the same distance. */
  measured: inchesSchema.optional(),
  anchors: z.array(z.object({ model: idSchema, at: pointSchema })).default([]),
});
export type Override = z.infer<typeof overrideSchema>;

const entrySchema = z.object({
  turn: z.int(),
  phase: z.string(),
  text: z.string(),
  /** The reason for the verdict that the action rested on, and its inputs. */
  detail: z.string().optional(),
  inputs: z.record(z.string(), z.unknown()).optional(),
});
export type LogEntry = z.infer<typeof entrySchema>;

const placedSchema = z.object({ id: idSchema, footprint: footprintSchema, elevation: inchesSchema.optional() });
const side = z.number().positive().max(LIMITS.inches);

export const gameSchema = z.object({
  format: z.literal(GAME_FORMAT),
  ruleset: idSchema,
  table: z.object({ width: side, depth: side }),
  terrain: z
    .array(terrainSchema.extend({ id: idSchema.optional() }))
    .max(LIMITS.terrain)
    .default([]),
  units: z.array(unitSchema).max(LIMITS.units),
  turn: z.int().min(1).default(1),
  /** The place of the phase in the ruleset's list. */
  phase: z.int().min(0).default(0),
  /** The house rules that differ from their defaults. */
  settings: z.record(idSchema, settingValueSchema).default({}),
  objectives: z
    .array(z.object({ id: idSchema, name: nameSchema, at: pointSchema }))
    .max(LIMITS.objectives)
    .default([]),
  overrides: z.array(overrideSchema).default([]),
  fixes: z.array(fixSchema).default([]),
  /** Models that the camera cannot find, placed by hand. */
  added: z.array(placedSchema).max(LIMITS.models).default([]),
  /** Spots where the camera takes scenery for a base. */
  falseBases: z.array(pointSchema).default([]),
  /** Detected terrain that the players have accepted or turned down. */
  settledOffers: z.array(outlineSchema).default([]),
  casualties: z.array(idSchema).default([]),
  /** The dice are part of the game, so undoing a roll and rolling again gives the same dice. */
  diceSeed: z.int().default(1),
  /** The number in the last id that was given out. */
  lastSerial: z.int().min(0).default(0),
  log: z.array(entrySchema).default([]),
  /** In a saved game only: where the camera last saw each model, before corrections. */
  lastSeen: z.array(placedSchema).optional(),
});
export type Game = z.infer<typeof gameSchema>;
export type GameTerrain = Game['terrain'][number];
export type Objective = Game['objectives'][number];

/** What an action comes to: the next state and its line in the battle log. */
export interface Step extends Omit<LogEntry, 'turn' | 'phase'> {
  readonly game: Game;
}

export function newGame(ruleset: string, table: TableSize, diceSeed: number): Game {
  return gameSchema.parse({ format: GAME_FORMAT, ruleset, table, units: [], diceSeed });
}

/** A new id, such as `unit-4`, and the game that has given it out. */
export function withNewId(game: Game, kind: string): [Game, string] {
  const lastSerial = game.lastSerial + 1;
  return [{ ...game, lastSerial }, `${kind}-${lastSerial}`];
}
