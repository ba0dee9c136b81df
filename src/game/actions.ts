import { z } from 'zod';
import { profileSchema } from './army';
import { baseSchema } from './base';
import { idSchema, inchesSchema, modelIdsSchema, nameSchema, pointSchema, terrainSchema } from './fields';

/** The schema of a message with a `type`. */
export function typed<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const someModels = modelIdsSchema.min(1);

export const unitActionSchema = z.discriminatedUnion('type', [
  typed('create-unit', { side: nameSchema, models: someModels, leader: idSchema.optional() }),
  typed('assign', { unit: idSchema, models: someModels, leader: idSchema.optional() }),
  typed('unassign', { models: someModels }),
  typed('set-leader', { model: idSchema }),
  typed('go-leaderless', { unit: idSchema }),
  typed('arm', { model: idSchema, weapon: nameSchema.optional() }),
  typed('edit-unit', { unit: idSchema, side: nameSchema, profile: profileSchema }),
  typed('remove-unit', { unit: idSchema }),
  typed('casualties', { models: someModels }),
  typed('swap', { models: z.tuple([idSchema, idSchema]) }),
]);
export type UnitAction = z.infer<typeof unitActionSchema>;

export const fixActionSchema = z.discriminatedUnion('type', [
  typed('add-model', { at: pointSchema, base: baseSchema }),
  typed('move-model', { model: idSchema, to: pointSchema }),
  typed('resize-model', { model: idSchema, base: baseSchema }),
  typed('turn-model', { model: idSchema, degrees: z.number().min(-360).max(360) }),
  typed('lift-model', { model: idSchema, elevation: inchesSchema.max(24) }),
  typed('set-model-height', { model: idSchema, height: inchesSchema }),
  typed('keep-models', { models: someModels }),
  typed('reset-model', { model: idSchema }),
  typed('remove-model', { model: idSchema }),
]);
export type FixAction = z.infer<typeof fixActionSchema>;

export const terrainActionSchema = z.discriminatedUnion('type', [
  typed('add-terrain', terrainSchema.shape),
  typed('edit-terrain', { id: idSchema, ...terrainSchema.partial().shape }),
  typed('remove-terrain', { id: idSchema }),
  typed('add-objective', { at: pointSchema }),
  typed('move-objective', { id: idSchema, to: pointSchema }),
  typed('remove-objective', { id: idSchema }),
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
