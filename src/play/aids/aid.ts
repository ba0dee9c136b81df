import { z } from 'zod';
import { degreesSchema, inchesSchema, pointSchema } from '../../game/fields';
import { modelIdSchema, unitIdSchema } from '../../game/ids';
import type { Footprint } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import type { Overlay } from '../../overlay/overlay';
import type { Tone } from '../../overlay/shapes';

export const AID_KINDS = ['ghost', 'sight', 'reach', 'rings', 'arrival'] as const;
export type AidKind = (typeof AID_KINDS)[number];

/** A question about a move that a player has in mind. It changes nothing in the game. */
export const aidSchema = z.object({
  kind: z.enum(AID_KINDS),
  unit: unitIdSchema,
  /** It is about this model alone. */
  model: modelIdSchema.optional(),
  /** The place of a pace, a ring or a way to arrive among those on offer; the first if absent. */
  choice: z.int().min(0).max(1000).optional(),
  /** A ring of the player's own. */
  radius: inchesSchema.optional(),
  /** Where the ghost's middle is, and how it is turned. */
  at: pointSchema.optional(),
  degrees: degreesSchema.optional(),
  /** It is still being dragged. Its verdicts are weighed for doubt once it is put down. */
  passing: z.literal(true).optional(),
});
export type Aid = z.infer<typeof aidSchema>;

/** A line of the answer. With a tone, it is the key to that colour on the table. */
export interface AidNote {
  readonly text: string;
  readonly tone?: Tone;
}

/** What the answer is for one other unit. */
export interface AidRow {
  readonly name: string;
  readonly tone: Tone;
  readonly range: string;
  readonly lines: readonly string[];
}

export interface AidView {
  readonly aid: Aid;
  readonly choices: readonly string[];
  readonly notes: readonly AidNote[];
  readonly rows: readonly AidRow[];
  /** `home` is the middle of the real models, if they are on the table. */
  readonly ghost?: { readonly at: Point; readonly home?: Point; readonly footprints: readonly Footprint[] };
}

/** The answer to `read-aid`: what one screen shows in place of what the others do.  */
export interface Peek {
  readonly view: AidView;
  readonly overlay: Overlay;
}
