import type { Game } from '../game';
import type { ModelId } from '../ids';
import { nameOf, unitOfModel } from '../units/units';

/** Such as " of Guard and Hounds", after `link`. Empty if none of the models is in a unit. */
export function theirUnits(game: Game, models: readonly ModelId[], link = 'of'): string {
  const units = new Set(models.flatMap((model) => unitOfModel(game, model) ?? []));
  return units.size > 0 ? ` ${link} ${[...units].map(nameOf).join(' and ')}` : '';
}
