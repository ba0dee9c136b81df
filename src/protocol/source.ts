import { z } from 'zod';

export const sourceSchema = z.object({
  kind: z.enum(['camera', 'photo', 'video', 'demo']),
  /** A camera's or a file's name. Cameras are remembered by it, since browsers change their ids. */
  label: z.string().max(300),
  /** A digest of a file's contents, since many photos share a name. */
  fingerprint: z.string().max(100).optional(),
});
export type Source = z.infer<typeof sourceSchema>;

export const sameFile = (a: Source, b: Source): boolean =>
  a.fingerprint !== undefined && a.fingerprint === b.fingerprint;
/** By name, unless both are files whose contents are known. */
export const sameSource = (a: Source, b: Source): boolean =>
  a.fingerprint && b.fingerprint ? sameFile(a, b) : a.kind === b.kind && a.label === b.label;
