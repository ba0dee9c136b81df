import { join } from 'node:path';
import { z } from 'zod';
import { factsSchema } from '../../game/army/facts';
import { MAX_LIBRARY_BYTES } from '../disk/files';
import { conform } from '../disk/json';
import { migrate } from '../migrations/migrations';
import { SavedFile } from '../disk/saved-file';

export const KNOWN_FORMAT = 1;

const knownSchema = factsSchema.extend({ format: z.literal(KNOWN_FORMAT) });

/** The file that remembers statistics for lists that lack them. It is large, so only a faulty one is gone over closely. */
export const knownFile = (folder: string): SavedFile<z.infer<typeof knownSchema>> =>
  new SavedFile(
    join(folder, 'known.json'),
    (data) => knownSchema.safeParse(data).data ?? conform(knownSchema, migrate(data, [])),
    MAX_LIBRARY_BYTES,
  );
