import { z } from 'zod';
import type { Patch } from '../game/history/patch';
import { occasionSchema, type Occasion } from '../play/history/taps';

export const ENGINE_PATH = '/engine';
export const TABLE_PICTURE_PATH = '/table.jpg';

/** `host`, `projector`: windows on the machine itself. `player`: a phone. `viewer`: a picture for a stream. */
export type Role = 'host' | 'projector' | 'player' | 'viewer';

export const isLocal = (role: Role): boolean => role === 'host' || role === 'projector';

/** The refusal of marks that may be of another table. They may be sent again with the player's answer. */
export const WHICH_TABLE = 'which-table';

/** WebSocket close code: the link's token is missing, wrong or revoked, so reconnecting is pointless. */
export const NOT_INVITED = 4001;

/** A command is carried out once, however often its `id` is sent; so a client may resend after a lost connection. */
export const requestSchema = z.object({
  id: z.string().min(8).max(64),
  command: z.unknown(),
  // For a tap on the game: see Tap.
  seen: occasionSchema.optional(),
  anyway: z.boolean().optional(),
  late: z.boolean().optional(),
});
export type Request = z.infer<typeof requestSchema>;

export interface Reply<Result = unknown> {
  readonly type: 'reply';
  readonly id: string;
  readonly result?: Result;
  /** Where the game stood once a tap on it was carried out. */
  readonly now?: Occasion;
  readonly refusal?: { readonly code: string; readonly message: string };
}

/** Turns a screen's state into the next. The first on a connection starts from nothing. */
export interface Update {
  readonly type: 'update';
  readonly patch: Patch;
}

/** `beat` is sent every few seconds, so that a client can tell a quiet table from a dead connection. */
export type EngineMessage = Reply | Update | { readonly type: 'beat' };
export const BEAT_MS = 2000;
