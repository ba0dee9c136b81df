import { z } from 'zod';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { modelIdsSchema } from '../../game/ids';
import { hasRule } from '../../game/units/units';
import { CATEGORIES } from './w40k/terrain';

/** `read` checks the whole file against a schema. The file's lists are in the same order as the game's. */
type OwnFields = (game: PlacedGame, read: <Fields>(schema: z.ZodType<Fields>) => Fields) => PlacedGame;

const flag = z.boolean().optional();
const spentModels = z.object({
  units: z.array(z.object({ state: z.object({ spent: modelIdsSchema.optional() }).optional() })),
});
const artilleryFlags = z.object({ units: z.array(z.object({ artillery: flag })) });
const tableFields = z.object({
  terrain: z.array(z.object({ category: z.enum(CATEGORIES).optional() })).default([]),
  objectives: z.array(z.object({ secured: flag })).default([]),
});

const withUnits = (game: PlacedGame, change: (unit: PlacedUnit, i: number) => PlacedUnit): PlacedGame => ({
  ...game,
  units: game.units.map(change),
});

/** In a position written by hand, a model that names no weapon has those with no count, and no other. */
function withListedLoadouts(unit: PlacedUnit): PlacedUnit {
  const uncounted = (unit.weapons ?? []).filter(({ count }) => count === undefined);
  if (!unit.complete || uncounted.length === (unit.weapons?.length ?? 0)) return unit;
  const weapons = uncounted.map(({ name }) => ({ name }));
  return { ...unit, models: unit.models.map((model) => ({ ...model, weapons: model.weapons ?? weapons })) };
}

/** The last step of the migration from format 1: what such a file holds for a ruleset beyond statistics and unit state. */
export const FORMAT_1_FIELDS: Readonly<Record<string, OwnFields>> = {
  m42(game, read) {
    const { units } = read(spentModels);
    return withUnits(game, (unit, i) => ({
      ...unit,
      models: unit.models.map((model) =>
        units[i]!.state?.spent?.includes(model.id) ? { ...model, state: { spent: true } } : model,
      ),
    }));
  },

  woods(game, read) {
    const { units } = read(artilleryFlags);
    return withUnits(game, (unit, i) =>
      units[i]!.artillery && !hasRule(unit, 'artillery')
        ? { ...unit, rules: [...(unit.rules ?? []), 'Artillery'] }
        : unit,
    );
  },

  w40k(game, read) {
    const { terrain, objectives } = read(tableFields);
    return {
      ...withUnits(game, withListedLoadouts),
      terrain: game.terrain.map((piece, i) => ({ ...piece, traits: [terrain[i]!.category ?? []].flat() })),
      objectives: game.objectives.map((one, i) =>
        objectives[i]!.secured ? { ...one, state: { secured: true } } : one,
      ),
    };
  },

  opr: (game) => withUnits(game, withListedLoadouts),
};
