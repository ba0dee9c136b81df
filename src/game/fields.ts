import { z } from 'zod';
import type { Footprint } from '../geometry/footprint';
import type { Part } from '../geometry/piece';
import type { Polygon } from '../geometry/polygon';
import type { Region } from '../geometry/region';
import type { Point } from '../geometry/spaces';
import { TERRAIN_KINDS } from '../geometry/terrain';
import './words/faults';
import { plainText } from './words/plain-text';

/** All far above any real game; they keep a wrong file or message from stalling the app. */
export const LIMITS = {
  models: 2000,
  units: 500,
  terrain: 500,
  objectives: 50,
  corners: 1000,
  rings: 50,
  parts: 100,
  walls: 80,
  floors: 19,
  zones: 20,
  weapons: 40,
  groups: 20,
  rules: 30,
  name: 80,
  inches: 1000,
} as const;

export const idSchema = z.string().overwrite(plainText).min(1).max(LIMITS.name);
export const nameSchema = z.string().trim().overwrite(plainText).min(1).max(LIMITS.name);
export const degreesSchema = z.number().min(-360).max(360);
export const inchesSchema = z.number().min(0).max(LIMITS.inches);
export const millimetresSchema = z.number().min(5).max(500);

const coordinate = z.number().min(-LIMITS.inches).max(LIMITS.inches);
export const pointSchema: z.ZodType<Point, Point> = z.tuple([coordinate, coordinate]);
export const outlineSchema: z.ZodType<Polygon, Polygon> = z.array(pointSchema).min(3).max(LIMITS.corners);

const extent = z.number().positive().max(2000);
export const footprintSchema: z.ZodType<Footprint> = z.discriminatedUnion('shape', [
  z.object({ shape: z.literal('round'), center: pointSchema, diameterMm: extent }),
  z.object({
    shape: z.enum(['oval', 'rect']),
    center: pointSchema,
    lengthMm: extent,
    widthMm: extent,
    angleDeg: z.number(),
  }),
  z.object({ shape: z.literal('polygon'), points: outlineSchema }),
]);

export const wallSchema = z.object({
  from: pointSchema,
  to: pointSchema,
  height: inchesSchema,
  windows: z.literal(true).optional(),
});
export const floorSchema = z.object({ outline: outlineSchema, height: inchesSchema });

export const terrainSchema = z.object({
  kind: z.enum(TERRAIN_KINDS),
  outline: outlineSchema,
  height: inchesSchema,
  walls: z.array(wallSchema).max(LIMITS.walls).readonly().optional(),
  floors: z.array(floorSchema).max(LIMITS.floors).readonly().optional(),
  uncertainty: inchesSchema.optional(),
});

export const regionSchema: z.ZodType<Region, Region> = z.array(outlineSchema).min(1).max(LIMITS.rings);

export const partSchema = z
  .object({
    region: regionSchema,
    bottom: inchesSchema,
    top: inchesSchema,
    opaque: z.boolean(),
    standable: z.boolean(),
    windows: wallSchema.shape.windows,
  })
  .refine(({ bottom, top }) => bottom <= top, 'its top is below its bottom');
const partsSchema: z.ZodType<readonly Part[], readonly Part[]> = z.array(partSchema).max(LIMITS.parts);
const traitsSchema: z.ZodType<readonly string[], readonly string[]> = z.array(idSchema).max(LIMITS.rules);

export const pieceSchema = z.object({
  kind: z.enum(TERRAIN_KINDS),
  footprint: regionSchema,
  height: inchesSchema,
  parts: partsSchema,
  traits: traitsSchema,
  uncertainty: inchesSchema.optional(),
  unchecked: z.literal(true).optional(),
});

export const settingValueSchema = z.union([z.boolean(), z.number(), z.string().max(LIMITS.name)]);
export type SettingValue = z.infer<typeof settingValueSchema>;
