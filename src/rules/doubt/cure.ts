import { z } from 'zod';
import { nameSchema } from '../../game/fields';
import { unitIdSchema, type ModelId, type PieceId, type UnitId } from '../../game/ids';

/** A number that a unit's list does not give. `name` is a weapon's, or a statistic's key. */
export const lackSchema = z.object({
  unit: unitIdSchema,
  field: z.enum(['move', 'range', 'statistic']),
  name: nameSchema,
});

export interface Lack extends z.infer<typeof lackSchema> {
  /** For the field that it is typed in. */
  readonly label: string;
  /** Otherwise it is a length. */
  readonly whole?: boolean;
}

/** What settles a doubt, where that is not one of the ruleset's own moves. */
export type Cure =
  | { readonly by: 'tape' }
  | { readonly by: 'checking' | 'following'; readonly piece: PieceId }
  | { readonly by: 'placing'; readonly units: readonly UnitId[] }
  | { readonly by: 'filling'; readonly lack: Lack }
  | { readonly by: 'explaining'; readonly rules: readonly string[] }
  | {
      readonly by: 'pointing';
      readonly unit: UnitId;
      readonly weapon: string;
      readonly among: readonly ModelId[];
      readonly mayHaveFallen: boolean;
    };
