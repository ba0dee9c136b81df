import { z } from 'zod';
import { nameSchema } from '../../game/fields';

/** The point in a game at which a tap was made. */
export const occasionSchema = z.object({
  game: z.string().max(100),
  turn: z.int(),
  phase: z.int(),
  active: nameSchema.optional(),
});
export type Occasion = z.infer<typeof occasionSchema>;

export const occasionOf = ({ game, turn, phase, active }: Occasion): Occasion => ({ game, turn, phase, active });

/** What the engine knows of a command beyond its content. */
export interface Tap {
  readonly id: string;
  readonly byHost: boolean;
  /** Screens say what they were showing. Without it, a command is taken as it comes and is never asked about. */
  readonly seen?: Occasion;
  /** The player has been warned that it drops an open question. */
  readonly anyway?: boolean;
  /** It has waited for minutes. The engine refuses it, since only the engine knows that it has not had it before. */
  readonly late?: boolean;
}

/** The refusal of a tap that would drop an open question. It may be sent again with `anyway`. */
export const UNSETTLED = 'unsettled';
/** Likewise of one that drops none, but that the rules have something against. */
export const OUT_OF_ORDER = 'out-of-order';
