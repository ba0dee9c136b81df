import { z } from 'zod';
import { fixActionSchema, terrainActionSchema, typed, unitActionSchema } from '../game/actions';
import { armySchema } from '../game/army/army';
import { idSchema, inchesSchema, LIMITS, nameSchema, settingValueSchema } from '../game/fields';
import { modelIdsSchema, pieceIdSchema, unitIdSchema } from '../game/ids';
import { MOST_LEGS, thingSchema } from '../game/board/measuring';
import { moveSchema } from '../rules/ruleset';
import { aidSchema } from './aids';
import { listCommandSchema } from './lists';
import { keptCommands, replayCommandSchema } from './replay';

export type { PlayState } from './play-state';

export const MAX_FILE_BYTES = 20 * 1024 * 1024;

/** A file that the player chose. `data` is its bytes in base64. */
const file = { name: z.string().max(255), data: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4) };

/** These change what the screens show, not the game, so they are neither saved nor undone. */
const attentionSchema = z.discriminatedUnion('type', [
  typed('select', { unit: unitIdSchema.optional() }),
  // `detail` is the label of the verdict's line whose models to ring.
  typed('focus', { target: unitIdSchema.optional(), detail: z.string().max(200).optional() }),
  typed('pick', { models: modelIdsSchema }),
  typed('measure', {
    from: thingSchema.optional(),
    via: z.array(thingSchema).max(MOST_LEGS).optional(),
    to: thingSchema.optional(),
  }),
  typed('aid', { aid: aidSchema.optional() }),
  typed('project-layout', { layout: nameSchema.optional() }),
  // With `models`, it is they that are not asked about again, where they stand.
  typed('dismiss', { question: z.string().max(200), models: modelIdsSchema.optional() }),
  typed('end-move', {}),
  typed('show-log', { length: z.int().min(1).max(LIMITS.log) }),
]);
export type AttentionCommand = z.infer<typeof attentionSchema>;

const turnSchema = z.discriminatedUnion('type', [
  typed('move', { move: moveSchema }),
  typed('tape', { unit: unitIdSchema, target: unitIdSchema, inches: inchesSchema.optional() }),
  // It names the phase to leave, so that two players who tap at once do not skip one.
  typed('next-phase', { turn: z.int(), phase: z.int(), active: nameSchema.optional() }),
  typed('declare', { unit: unitIdSchema, target: unitIdSchema }),
  typed('set-active', { side: nameSchema }),
  typed('end-activation', { unit: unitIdSchema }),
  // Without `offers`, all that are open.
  typed('settle-terrain', { accept: z.boolean(), offers: z.array(pieceIdSchema).max(LIMITS.terrain).optional() }),
]);
export type TurnCommand = z.infer<typeof turnSchema>;

const hostSchema = z.discriminatedUnion('type', [
  // `keepPhones` is for choosing the rules of a game that is still being set up.
  typed('new-game', { ruleset: idSchema, keepTable: z.boolean(), keepPhones: z.boolean().optional() }),
  typed('open-game', file),
  ...keptCommands,
  // Its result is the text of the file.
  typed('export', { what: z.enum(['game', 'log']) }),
  typed('set-rule', { key: idSchema, value: settingValueSchema }),
  typed('muster', { army: nameSchema, side: nameSchema }),
  typed('import-army', file),
  typed('open-army', { army: nameSchema.optional() }),
  typed('save-army', { army: armySchema, replaces: nameSchema.optional() }),
  typed('delete-army', { army: nameSchema }),
  typed('save-layout', { name: nameSchema }),
  typed('import-layout', file),
  // Its result is the text of the file.
  typed('export-layout', { layout: nameSchema }),
  typed('delete-layout', { layout: nameSchema }),
]);

export const playCommandSchema = z.discriminatedUnion('type', [
  // With the `revision` that the player saw, two who tap at once take back one action, not two.
  typed('undo', { revision: z.int().optional() }),
  typed('redo', { revision: z.int().optional() }),
  // An aid for one screen alone. Its result is a `Peek` as JSON.
  typed('read-aid', { aid: aidSchema }),
  typed('use-layout', { layout: nameSchema, terrain: z.boolean() }),
  attentionSchema,
  turnSchema,
  unitActionSchema,
  fixActionSchema,
  terrainActionSchema,
  replayCommandSchema,
  listCommandSchema,
  hostSchema,
]);
export type PlayCommand = z.infer<typeof playCommandSchema>;

const HOST_ONLY = new Set<string>(hostSchema.options.map((option) => option.shape.type.value));

/** Files, armies, house rules and a new game are not for a player's phone. */
export const isHostOnly = ({ type }: { type: string }): boolean => HOST_ONLY.has(type);

/** A screen sends these by itself, and they change nothing. */
export const isReading = ({ type }: { type: string }): boolean => /^(read|list)-/.test(type);

const ATTENTION = new Set<string>(attentionSchema.options.map((option) => option.shape.type.value));

export const changesGame = (command: PlayCommand): boolean => !ATTENTION.has(command.type) && !isReading(command);
