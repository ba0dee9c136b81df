import { z } from 'zod';
import { refuse } from '../../game/refusal';
import { MAX_FILE_BYTES } from '../../protocol/lists';
import { messageOf } from '../../protocol/refusal';

/** A file that the player chose. `data` is its bytes in base64. */
export const uploadOf = (maxBytes: number): Record<'name' | 'data', z.ZodString> => ({
  name: z.string().max(255),
  data: z.string().max(Math.ceil(maxBytes / 3) * 4),
});
export const UPLOAD = uploadOf(MAX_FILE_BYTES);

export function readUpload<T>({ name, data }: { name: string; data: string }, parse: (bytes: Uint8Array) => T): T {
  try {
    return parse(Buffer.from(data, 'base64'));
  } catch (error) {
    return refuse('bad-file', `${name}: ${messageOf(error)}`);
  }
}
