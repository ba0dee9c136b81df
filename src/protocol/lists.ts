import { z } from 'zod';
import { typed } from '../game/actions';
import type { Army } from '../game/army/army';
import { idSchema, LIMITS, nameSchema } from '../game/fields';
import { factsSchema } from '../rules/lists/known';

/** Characters of base64. A phone's messages are small, so it sends a file in parts. */
export const LIST_PART = 60_000;

const MOST_ANSWERS = LIMITS.weapons + LIMITS.groups + 1;

export const listCommandSchema = z.discriminatedUnion('type', [
  // The screen makes up `list` to name the file by. The last part's result is a `ListPreview` in JSON; nothing is saved.
  typed('read-list', {
    list: idSchema,
    name: z.string().max(255),
    part: z.int().min(0),
    last: z.boolean(),
    data: z.string(),
  }),
  // Saves what was read. With a side, its army takes the field; with a ruleset too, a game with no units changes to that.
  typed('take-list', { list: idSchema, side: nameSchema.optional(), ruleset: idSchema.optional() }),
  // Fills in the game's units, and later lists.
  typed('teach', { facts: factsSchema.refine(({ units, weapons }) => units.length + weapons.length <= MOST_ANSWERS) }),
]);
export type ListCommand = z.infer<typeof listCommandSchema>;

/** What a file would add. */
export interface ListPreview {
  readonly format: string;
  /** With what is remembered filled in. */
  readonly armies: readonly Army[];
  /** The first of what was not read, and how many there are. */
  readonly ignored: readonly string[];
  readonly ignoredCount: number;
  readonly warnings: readonly string[];
  /** How many units and weapons it gives the statistics of. */
  readonly teaches?: { readonly units: number; readonly weapons: number };
}
