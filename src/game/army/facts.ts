import { z } from 'zod';
import { idSchema, inchesSchema, LIMITS, nameSchema } from '../fields';
import { effectSchema } from './army';
import { statsSchema } from './statistics';

const rules = z.array(nameSchema).max(LIMITS.rules).optional();

/** What one kind of model carries by default. A slot's weapons go if a list gives the model any of its choices. */
const kitSchema = z.object({
  model: nameSchema,
  slots: z.array(
    z.object({ weapons: z.array(z.object({ name: nameSchema, count: z.int().min(1) })), choices: z.array(nameSchema) }),
  ),
});
export type Kit = z.infer<typeof kitSchema>;

const unitFactSchema = z.object({
  game: idSchema,
  name: nameSchema,
  move: inchesSchema.optional(),
  stats: statsSchema.optional(),
  rules,
  /** Their names, for a list that gives a unit none. */
  weapons: z.array(nameSchema).optional(),
  /** The commonest model's comes first. */
  kits: z.array(kitSchema).optional(),
});
export type UnitFact = z.infer<typeof unitFactSchema>;

const weaponFactSchema = z.object({
  game: idSchema,
  unit: nameSchema,
  name: nameSchema,
  /** Null for wargear that is no weapon. */
  range: inchesSchema.nullable().optional(),
  rules,
});
export type WeaponFact = z.infer<typeof weaponFactSchema>;

/** What rosters, catalogues and the players have said of units, weapons and special rules, by name. */
export const factsSchema = z.object({
  units: z.array(unitFactSchema),
  weapons: z.array(weaponFactSchema),
  rules: z.array(z.object({ name: nameSchema, effect: effectSchema })).optional(),
});
export type Facts = z.infer<typeof factsSchema>;

/** What was taught in one step, and what had been known of the same things until then. */
export const lessonSchema = z.object({ facts: factsSchema, replaced: factsSchema });
export type Lesson = z.infer<typeof lessonSchema>;
