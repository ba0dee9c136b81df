import { z } from 'zod';
import { loadoutSchema, profileSchema } from './army/army';
import { baseSchema } from './army/base';
import {
  idSchema,
  inchesSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  pieceSchema,
  pointSchema,
  terrainSchema,
} from './fields';
import { zoneSchema } from './game';
import { modelIdSchema, modelIdsSchema, pieceIdSchema, unitIdSchema } from './ids';

/** The schema of a message with a `type`. */
export function typed<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const someModels = modelIdsSchema.min(1);

export const unitActionSchema = z.discriminatedUnion('type', [
  typed('create-unit', { side: nameSchema, models: someModels, leader: modelIdSchema.optional() }),
  // With `ifFree`, two players who answer one question differently do not take the models from each other.
  typed('assign', {
    unit: unitIdSchema,
    models: someModels,
    leader: modelIdSchema.optional(),
    ifFree: z.boolean().optional(),
  }),
  typed('unassign', { models: someModels }),
  typed('set-leader', { model: modelIdSchema }),
  typed('go-leaderless', { unit: unitIdSchema }),
  typed('arm', { model: modelIdSchema, weapon: nameSchema.optional(), weapons: loadoutSchema.optional() }),
  typed('set-group', { model: modelIdSchema, group: nameSchema.optional() }),
  typed('skip-role', { unit: unitIdSchema, name: nameSchema }),
  typed('attach', { unit: unitIdSchema, to: unitIdSchema }),
  typed('detach', { unit: unitIdSchema, group: nameSchema }),
  typed('withdraw', { unit: unitIdSchema, aboard: unitIdSchema.optional() }),
  typed('edit-unit', { unit: unitIdSchema, side: nameSchema, profile: profileSchema }),
  typed('remove-unit', { unit: unitIdSchema }),
  typed('casualties', { models: someModels }),
  typed('swap', { models: z.tuple([modelIdSchema, modelIdSchema]) }),
]);
export type UnitAction = z.infer<typeof unitActionSchema>;

export const fixActionSchema = z.discriminatedUnion('type', [
  typed('add-model', { at: pointSchema, base: baseSchema }),
  typed('move-model', { model: modelIdSchema, to: pointSchema }),
  typed('resize-model', { model: modelIdSchema, base: baseSchema }),
  typed('turn-model', { model: modelIdSchema, degrees: z.number().min(-360).max(360) }),
  typed('lift-model', { model: modelIdSchema, elevation: inchesSchema.max(24) }),
  typed('set-model-height', { model: modelIdSchema, height: inchesSchema }),
  typed('keep-models', { models: someModels }),
  typed('confirm-places', { models: someModels }),
  typed('choose-spot', { model: modelIdSchema, at: pointSchema }),
  typed('reset-model', { model: modelIdSchema }),
  typed('remove-model', { model: modelIdSchema }),
]);
export type FixAction = z.infer<typeof fixActionSchema>;

/** A piece as a player draws it. Without `parts`, it gets those of its kind. */
const drawnSchema = terrainSchema.extend({
  holes: z
    .array(outlineSchema)
    .max(LIMITS.rings - 1)
    .optional(),
  parts: pieceSchema.shape.parts.optional(),
  traits: pieceSchema.shape.traits.optional(),
});
export type Drawn = z.infer<typeof drawnSchema>;

export const terrainActionSchema = z.discriminatedUnion('type', [
  // Its result is the new piece's id.
  typed('add-terrain', drawnSchema.shape),
  typed('edit-terrain', { id: pieceIdSchema, ...drawnSchema.partial().shape }),
  typed('move-terrain', { id: pieceIdSchema, by: pointSchema, degrees: z.number().min(-360).max(360).optional() }),
  typed('split-terrain', { id: pieceIdSchema, into: z.array(drawnSchema).min(1).max(LIMITS.terrain) }),
  typed('remove-terrain', { id: pieceIdSchema }),
  typed('add-objective', { at: pointSchema }),
  typed('move-objective', { id: idSchema, to: pointSchema }),
  typed('remove-objective', { id: idSchema }),
  typed('set-zones', { zones: z.array(zoneSchema).max(LIMITS.zones) }),
]);
export type TerrainAction = z.infer<typeof terrainActionSchema>;

/** One function for each type of a union of messages. */
export type Handlers<Message extends { type: string }, Context, Result> = {
  readonly [Type in Message['type']]: (context: Context, message: Extract<Message, { type: Type }>) => Result;
};

export function handle<Message extends { type: string }, Context, Result>(
  handlers: Handlers<Message, Context, Result>,
  context: Context,
  message: Message,
): Result {
  const handler = handlers[message.type as Message['type']] as (context: Context, message: Message) => Result;
  return handler(context, message);
}
