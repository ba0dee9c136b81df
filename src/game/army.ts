import { z } from 'zod';
import { baseSchema } from './base';
import { inchesSchema, LIMITS, nameSchema } from './fields';

export const weaponSchema = z.object({
  name: nameSchema,
  range: inchesSchema,
  /** How many models carry it; all of them if absent. */
  count: z.int().min(1).max(LIMITS.models).optional(),
});
export type Weapon = z.infer<typeof weaponSchema>;

/** A unit as its army list gives it. */
export const profileSchema = z.object({
  name: nameSchema,
  /** The number of models at full strength. */
  size: z.int().min(1).max(LIMITS.models),
  base: baseSchema.optional(),
  height: inchesSchema.optional(),
  move: inchesSchema.optional(),
  leadership: z.int().min(0).max(20).optional(),
  nerve: z.int().min(0).max(6).optional(),
  awareness: inchesSchema.optional(),
  weapons: z.array(weaponSchema).max(LIMITS.weapons),
  rules: z.array(nameSchema).max(LIMITS.rules),
});
export type Profile = z.infer<typeof profileSchema>;

export const ARMY_FORMAT = 1;

export const modelsIn = (units: readonly Profile[]): number => units.reduce((sum, unit) => sum + unit.size, 0);

export const armySchema = z.object({
  name: nameSchema,
  side: nameSchema,
  units: z
    .array(profileSchema)
    .max(LIMITS.units)
    .refine((units) => modelsIn(units) <= LIMITS.models, `an army can have at most ${LIMITS.models} models`),
});
export type Army = z.infer<typeof armySchema>;

/** For a unit made at the table with no army list. */
export const plainProfile = (name: string, size: number): Profile => ({
  name,
  size,
  move: 6,
  leadership: 2,
  nerve: 4,
  awareness: 12,
  weapons: [{ name: 'Rifle', range: 24 }],
  rules: [],
});

/** What a model carries unless the players say otherwise: the weapons that all have, or else the commonest. */
export function commonWeapons({ weapons = [], size = 1 }: Partial<Profile>): Weapon[] {
  const common = weapons.filter(({ count }) => count === undefined || count >= size);
  return common.length > 0 ? common : weapons.toSorted((a, b) => b.count! - a.count!).slice(0, 1);
}

/** The weapons whose carriers the players point out. */
export function specialWeapons(profile: Partial<Profile>): Weapon[] {
  const common = commonWeapons(profile);
  return (profile.weapons ?? []).filter((weapon) => !common.includes(weapon));
}
