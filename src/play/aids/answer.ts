import type { PlacedGame, PlacedUnit } from '../../game/game';
import { modelsOnTable } from '../../game/units/units';
import type { Footprint } from '../../geometry/footprint';
import type { Tape } from '../../geometry/tape';
import type { Layer } from '../../overlay/play/styles';
import type { Aid, AidView } from './aid';
import type { Planning, Ruleset } from '../../rules/ruleset';

/** What an aid is worked out from. */
export interface Asking {
  readonly aid: Aid;
  readonly game: PlacedGame;
  readonly ruleset: Ruleset;
  readonly planning: Planning;
  readonly tape: Tape;
  readonly unit: PlacedUnit;
  /** The unit with only the models that the question is about. */
  readonly chosen: PlacedUnit;
}

/** What an aid says, and what it draws. */
export type Answer = Partial<Omit<AidView, 'aid'>> & Partial<Layer>;

export const footprintsOf = (...units: readonly PlacedUnit[]): Footprint[] =>
  units.flatMap(modelsOnTable).map(({ footprint }) => footprint);

export const chosenOf = <T>(options: readonly T[], { choice = 0 }: Aid): T | undefined => options[choice] ?? options[0];
