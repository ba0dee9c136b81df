import { z } from 'zod';
import { typed } from '../game/actions';
import { unitIdSchema } from '../game/ids';
import { bookmarkSchema } from '../game/history/journal';

const keptName = z.string().min(1).max(255);

/** The result of each `read-` and `list-` command is JSON, and none of them changes anything. */
export const replayCommandSchema = z.discriminatedUnion('type', [
  // Gives a JournalNews.
  typed('read-journal', { after: bookmarkSchema.optional() }),
  // Without `unit`, the whole table. Without `to`, as it stood before it was cleared.
  typed('put-back', { to: bookmarkSchema.optional(), unit: unitIdSchema.optional() }),
  // With `keep`, each model becomes the miniature that stands on its spot.
  typed('end-put-back', { keep: z.boolean() }),
]);

/** For the host only. */
export const keptCommands = [
  // Gives a KeptList.
  typed('list-kept', { from: z.int().min(0) }),
  // Gives a Journal.
  typed('read-kept', { name: keptName }),
  typed('open-kept', { name: keptName }),
] as const;

export type Reading = { readonly type: 'read-journal' | 'read-kept' | 'list-kept' };

export interface KeptGame {
  /** Of its file. */
  readonly name: string;
  /** When it was kept, in milliseconds since 1970. */
  readonly at: number;
  readonly summary?: {
    readonly ruleset: string;
    readonly turn: number;
    readonly sides: readonly { readonly name: string; readonly models: number; readonly losses: number }[];
  };
}

export interface KeptList {
  readonly games: readonly KeptGame[];
  readonly total: number;
}
