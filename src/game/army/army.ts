import { z } from 'zod';
import { baseSchema } from './base';
import { idSchema, inchesSchema, LIMITS, nameSchema } from '../fields';
import { statsSchema, type Statistic } from './statistics';

const countSchema = z.int().min(1).max(LIMITS.models);
const rulesSchema = z.array(nameSchema).max(LIMITS.rules);

export const weaponSchema = z.object({
  name: nameSchema,
  /** 0 for melee; absent if the list does not say. */
  range: inchesSchema.optional(),
  /** How many models carry it; all of them if absent. */
  count: countSchema.optional(),
  /** How many of it each of those has, if more than one. */
  each: countSchema.optional(),
  rules: rulesSchema.optional(),
});
export type Weapon = z.infer<typeof weaponSchema>;

/** The unit's weapons that one model carries, by name, and how many of each if more than one. */
export const loadoutSchema = z.array(z.object({ name: nameSchema, count: countSchema.optional() })).max(LIMITS.weapons);

const modelFields = {
  name: nameSchema,
  /** The number of models at full strength. */
  size: countSchema,
  base: baseSchema.optional(),
  height: inchesSchema.optional(),
  /** Absent if the list does not say. */
  move: inchesSchema.optional(),
  stats: statsSchema.optional(),
};

/** Models that differ from the rest of their unit: a weapons team, an attached leader. What it leaves out is the unit's. */
const groupSchema = z.object({
  ...modelFields,
  weapons: loadoutSchema.optional(),
  rules: rulesSchema.optional(),
  /** It is listed as a unit of its own, and has joined this one. */
  attached: z.boolean().optional(),
  /** The name of that unit, if this is only one of its groups. */
  of: nameSchema.optional(),
});
export type Group = z.infer<typeof groupSchema>;

/** Inches more or less, or 1 for a switch, under the keys of a ruleset's `ruleEffects`. Empty for a rule that changes none. */
export const effectSchema = z.record(idSchema, z.number().min(-LIMITS.inches).max(LIMITS.inches));
export type Effect = z.infer<typeof effectSchema>;

/** A unit as its army list gives it. Its `size` and its weapons' counts take in its groups. */
export const profileSchema = z.object({
  ...modelFields,
  weapons: z.array(weaponSchema).max(LIMITS.weapons),
  /** Special rules and keywords. */
  rules: rulesSchema,
  /** What the players have said its special rules do, by `ruleKey`, where the app does not know them. */
  effects: z.record(idSchema, effectSchema).optional(),
  groups: z.array(groupSchema).max(LIMITS.groups).optional(),
  /** The name of the unit in the same army that this one joins when they take the field. */
  attachedTo: nameSchema.optional(),
  /** For a unit from a list builder: the game that it is for, which may be the id of a ruleset. */
  game: idSchema.optional(),
});
export type Profile = z.infer<typeof profileSchema>;

/** Some lists do not say how many models a unit has. The camera counts them when it is put on the table. */
export const listedUnitSchema = profileSchema.partial({ size: true });
export type ListedUnit = z.infer<typeof listedUnitSchema>;

export const ARMY_FORMAT = 2;

export const modelsIn = (units: readonly Pick<ListedUnit, 'size'>[]): number =>
  units.reduce((sum, { size = 0 }) => sum + size, 0);

/** Undefined if a unit's size is not known. */
export const totalModelsIn = (units: readonly Pick<ListedUnit, 'size'>[]): number | undefined =>
  units.every(({ size }) => size) ? modelsIn(units) : undefined;

export const armySchema = z.object({
  name: nameSchema,
  side: nameSchema,
  units: z
    .array(listedUnitSchema)
    .max(LIMITS.units)
    .refine((units) => modelsIn(units) <= LIMITS.models, `an army can have at most ${LIMITS.models} models`),
});
export type Army = z.infer<typeof armySchema>;

/** For a unit made at the table with no army list. */
export function plainProfile(name: string, size: number, statistics: readonly Statistic[]): Profile {
  const usual = statistics.flatMap(({ key, usual }) => (usual === undefined ? [] : [[key, usual] as const]));
  const stats = usual.length > 0 ? Object.fromEntries(usual) : undefined;
  return { name, size, move: 6, stats, weapons: [{ name: 'Rifle', range: 24 }], rules: [] };
}
