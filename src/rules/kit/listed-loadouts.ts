import type { PlacedGame } from '../../game/game';
import { commonWeapons } from '../../game/army/loadout';

/** In a position written by hand for these games, a model that names no weapon has those with no count, and no other. */
export const withListedLoadouts = (game: PlacedGame): PlacedGame => ({
  ...game,
  units: game.units.map((unit) => {
    const uncounted = (unit.weapons ?? []).filter(({ count }) => count === undefined);
    if (commonWeapons(unit).length === uncounted.length) return unit;
    const weapons = uncounted.map(({ name }) => ({ name }));
    return { ...unit, models: unit.models.map((model) => ({ ...model, weapons: model.weapons ?? weapons })) };
  }),
});
