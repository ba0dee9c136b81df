import { z } from 'zod';
import { conform, decodeJson } from '../disk/json';

/** Turns a file's JSON into that of the next format. It is pure, and throws an error that names the field at fault. */
export type Migration = (data: unknown) => unknown;

/** Refuses a file from a later version, which may hold things that this one would lose. */
export function checkFormat(data: unknown, newest: number): void {
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > newest) {
    throw new Error(`it has format ${format}, from a newer Tablesight; this one reads up to format ${newest}`);
  }
}

/** Reads a kind of file that has had no older format. */
export function parseUpTo<T>(newest: number, schema: z.ZodType<T>, bytes: Uint8Array): T {
  const data = decodeJson(bytes);
  checkFormat(data, newest);
  return conform(schema, data);
}

/** Brings a file up to the newest format. The first of `steps` starts from format 1. */
export function migrate(data: unknown, steps: readonly Migration[]): unknown {
  const { format } = conform(z.object({ format: z.int().min(1) }), data);
  checkFormat({ format }, steps.length + 1);
  return steps.slice(format - 1).reduce((sofar, step) => step(sofar), data);
}
