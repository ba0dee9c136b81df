import { z } from 'zod';

const pathSchema = z.array(z.union([z.string(), z.int().min(0)])).max(32);
type Path = z.infer<typeof pathSchema>;

/** Replaces a run of a list, or else sets a field; with no `value`, takes the field away. */
const editSchema = z.union([
  z.object({ path: pathSchema, from: z.int().min(0), remove: z.int().min(0), insert: z.array(z.unknown()) }),
  z.object({ path: pathSchema, value: z.unknown().optional() }),
]);
type Edit = z.infer<typeof editSchema>;

/** The difference between two pieces of JSON. A field that is undefined counts as absent. */
export const patchSchema = z.array(editSchema);
export type Patch = readonly Edit[];

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  if (!isFields(a) || !isFields(b)) return false;
  if (Symbol.iterator in a)
    return Symbol.iterator in b && isSame([...(a as Iterable<unknown>)], [...(b as Iterable<unknown>)]);
  for (const key in a) if (!isSame(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

function listEdits(before: readonly unknown[], after: readonly unknown[], path: Path): Edit[] {
  // A list may lose its first items as it gains a last, and get them back with an undo.
  const [lost, regained] = isFields(before[0]) ? [before.indexOf(after[0]), after.indexOf(before[0])] : [0, 0];
  if (lost > 0) return [{ path, from: 0, remove: lost, insert: [] }, ...listEdits(before.slice(lost), after, path)];
  if (regained > 0) {
    const insert = after.slice(0, regained);
    return [{ path, from: 0, remove: 0, insert }, ...listEdits([...insert, ...before], after, path)];
  }
  if (before.length === after.length) return before.flatMap((item, i) => edits(item, after[i], [...path, i]));
  const shortest = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shortest && isSame(before[from], after[from])) from++;
  while (from + tail < shortest && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return [{ path, from, remove: before.length - from - tail, insert: after.slice(from, after.length - tail) }];
}

function edits(before: unknown, after: unknown, path: Path): Edit[] {
  if (isSame(before, after)) return [];
  if (isFields(before) && isFields(after)) {
    const keys = Object.keys({ ...before, ...after });
    return keys.flatMap((key) => edits(own(before, key), own(after, key), [...path, key]));
  }
  // Points and outlines are shorter written out than number by number.
  if (Array.isArray(before) && Array.isArray(after) && isFields(before[0])) return listEdits(before, after, path);
  return [{ path, value: after }];
}

/** What turns `before` into `after`, as it will read once saved. It is empty if they are the same. */
export const diff = (before: unknown, after: unknown): Patch =>
  JSON.parse(JSON.stringify(edits(before, after, []))) as Patch;

function edited(target: unknown, edit: Edit, depth: number): unknown {
  const key = edit.path[depth];
  if (key === undefined) {
    return 'insert' in edit ? (target as unknown[]).toSpliced(edit.from, edit.remove, ...edit.insert) : edit.value;
  }
  if (typeof key === 'number')
    return (target as unknown[]).with(key, edited((target as unknown[])[key], edit, depth + 1));
  const value = edited(own(target as Fields, key), edit, depth + 1);
  const { [key]: _before, ...others } = target as Fields;
  return value === undefined ? others : { ...(target as Fields), [key]: value };
}

/** The result shares all that the patch leaves alone. Throws if the patch was made for something of another shape. */
export const applyPatch = <T>(target: T, patch: Patch): T =>
  patch.reduce<unknown>((now, edit) => edited(now, edit, 0), target) as T;
