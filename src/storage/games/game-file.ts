import { z } from 'zod';
import { LIMITS } from '../../game/fields';
import {
  GAME_FORMAT,
  gameSchema,
  modelSchema,
  objectiveSchema,
  placeSchema,
  unitSchema,
  type Game,
} from '../../game/game';
import { lastSeenSchema } from '../../game/board/miniature';
import { notesSchema, type SavedGame } from '../../game/history/saved-game';
import { faultIn } from '../../game/settings';
import { withPlainText } from '../../game/words/plain-text';
import { folded } from '../../game/words/wording';
import { MAX_GAME_BYTES } from '../../protocol/kept-games';
import { houseRulesOf } from '../../rules/referee/house-rules';
import type { Ruleset } from '../../rules/ruleset';
import { RULESETS } from '../../rules/rulesets';
import { statisticsOf } from '../../rules/referee/statistics';
import { readWith } from '../disk/files';
import { gameFromFormat1 } from '../migrations/game-format-1';
import { conform, decodeJson } from '../disk/json';
import { checkFormat, migrate } from '../migrations/migrations';
import { memoised } from '../../geometry/memoised';

export const rulesetOf = (game: Game, rulesets = RULESETS): Ruleset => rulesets.find(({ id }) => id === game.ruleset)!;

/** Just enough of a game to refuse one that is too large without reading it all. */
const headSchema = (rulesets: readonly Ruleset[]): z.ZodType<{ ruleset: string; units: { models: unknown[] }[] }> =>
  z.object({
    ruleset: z.enum(rulesets.map(({ id }) => id)),
    units: z.array(z.object({ models: z.array(z.unknown()) })),
  });

function checkUnique(what: string, things: readonly { id: string }[]): void {
  const seen = new Set<string>();
  for (const { id } of things) {
    if (seen.has(id)) throw new Error(`two ${what} have the id "${id}"`);
    seen.add(id);
  }
}

function readSettings(game: Game, ruleset: Ruleset): Game['settings'] {
  const entries = Object.entries(game.settings).map(([key, given]) => {
    const setting = houseRulesOf(ruleset).find((one) => folded(one.key) === folded(key));
    if (!setting) throw new Error(`settings: "${key}" is not a house rule of ${ruleset.name}`);
    const value = conform(z.union([z.number(), z.boolean(), z.string()]), given);
    const fault = faultIn(setting, value);
    if (fault) throw new Error(`settings: "${key}" ${fault}`);
    return [setting.key, value] as const;
  });
  return Object.fromEntries(entries);
}

/** Of a file in the newest format, with each `state` as the ruleset has it. */
function savedGameSchema({ id, state }: Ruleset): z.ZodType<SavedGame> {
  const stateOf = (owner: keyof typeof state): { state: z.ZodOptional<z.ZodObject> } => ({
    state: (state[owner] ?? z.object({})).optional(),
  });
  const model = modelSchema.extend(stateOf('model'));
  const [models, placed] = [z.array(model).max(LIMITS.models), z.array(model.extend(placeSchema.shape))];
  const unit = unitSchema.extend({ ...stateOf('unit'), models: placed, waiting: models.optional() });
  return gameSchema.extend({
    ...stateOf('game'),
    format: z.number().pipe(z.literal(GAME_FORMAT)),
    ruleset: z.literal(id),
    units: z.array(unit).max(LIMITS.units),
    loose: models.default([]),
    objectives: z
      .array(objectiveSchema.extend(stateOf('objective')))
      .max(LIMITS.objectives)
      .default([]),
    lastSeen: z.array(lastSeenSchema).optional(),
    ...notesSchema.shape,
    journal: z.unknown().optional(),
  });
}

/** Building the schemas takes far longer than reading a game with them. */
const readerFor = memoised((ruleset: Ruleset, rulesets: readonly Ruleset[]) => {
  const migrations = [gameFromFormat1(ruleset, statisticsOf([ruleset, ...rulesets]))];
  const schema = savedGameSchema(ruleset);
  return (data: unknown) => conform(schema, migrate(data, migrations));
});

/** A game from the JSON of a saved game or of a position written by hand. Throws an error that names the fault. */
export function readGame(data: unknown, rulesets = RULESETS): SavedGame {
  checkFormat(data, GAME_FORMAT);
  const head = conform(headSchema(rulesets), data);
  const models = head.units.reduce((sum, unit) => sum + unit.models.length, 0);
  if (models > LIMITS.models) throw new Error(`it has ${models} models, over the limit of ${LIMITS.models}`);

  const ruleset = rulesets.find(({ id }) => id === head.ruleset)!;
  const game = readerFor(ruleset, rulesets)(withPlainText(data));
  checkUnique('units', game.units);
  checkUnique('pieces of terrain', game.terrain);
  for (const unit of game.units) checkUnique(`models of unit "${unit.id}"`, unit.models);
  const last = ruleset.flow.phases.length - 1;
  if (game.phase > last) throw new Error(`phase: ${ruleset.name} has phases 0 to ${last} (found ${game.phase})`);
  return { ...game, settings: readSettings(game, ruleset) };
}

export const parseGame = (bytes: Uint8Array, rulesets = RULESETS): SavedGame => readGame(decodeJson(bytes), rulesets);

export const readGameFile = (path: string): Promise<SavedGame> => readWith(path, MAX_GAME_BYTES, parseGame);
