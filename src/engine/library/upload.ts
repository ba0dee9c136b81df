import { z } from 'zod';
import { refuse } from '../../game/refusal';
import { MAX_FILE_BYTES } from '../../protocol/lists';
import { messageOf } from '../../protocol/refusal';

/** A file that the player chose. `data` is its bytes in base64. */
export const UPLOAD = { name: z.string().max(255), data: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4) };

export function readUpload<T>({ name, data }: { name: string; data: string }, parse: (bytes: Uint8Array) => T): T {
  try {
    return parse(Buffer.from(data, 'base64'));
  } catch (error) {
    return refuse('bad-file', `${name}: ${messageOf(error)}`);
  }
}
