import { join } from 'node:path';
import { z } from 'zod';
import { projectorSchema } from '../../optics/projector';
import { markedSetupSchema } from '../../optics/setup';
import { sourceSchema } from '../../protocol/source';
import { MAX_LIBRARY_BYTES } from '../disk/files';
import { conform } from '../disk/json';
import { SavedFile } from '../disk/saved-file';
import { checkFormat } from '../migrations/migrations';

export const RIGS_FORMAT = 1;

const featuresSchema = z
  .object({ places: z.array(z.tuple([z.number(), z.number()]).readonly()).readonly(), descriptors: z.base64() })
  .refine(({ places, descriptors }) => Buffer.byteLength(descriptors, 'base64') === 32 * places.length, {
    error: 'needs one descriptor for each place',
  });

const rigSchema = z.object({
  name: z.string(),
  /** Shared by its copies. A rig without one is known by its name, and has the folder's first pictures. */
  tableId: z
    .string()
    .regex(/^[\da-f]{12}$/)
    .optional(),
  source: sourceSchema,
  setup: markedSetupSchema,
  features: featuresSchema.optional(),
  projector: projectorSchema,
  /** The bases agreed with the table's size, or the player vouched for it. */
  scaleSettled: z.boolean().optional(),
});
/** A camera over a table, with its projector. */
export type Rig = z.infer<typeof rigSchema>;

const rigsSchema = z.object({
  format: z.literal(RIGS_FORMAT),
  /** The one used last comes first. */
  rigs: z.array(rigSchema),
  /** The player's own detector, in place of the one that ships. */
  modelsFolder: z.string().optional(),
});
export type SavedRigs = z.infer<typeof rigsSchema>;

export function rigsFile(dataFolder: string): SavedFile<SavedRigs> {
  const read = (data: unknown): SavedRigs => {
    checkFormat(data, RIGS_FORMAT);
    return conform(rigsSchema, data);
  };
  return new SavedFile(join(dataFolder, 'calibrations.json'), read, MAX_LIBRARY_BYTES);
}
