import { z } from 'zod';
import { LIMITS } from '../game/fields';
import { GAME_FORMAT, gameSchema, unitSchema, withNewId, type Game } from '../game/game';
import { faultIn } from '../game/settings';
import { folded } from '../game/wording';
import type { Ruleset } from '../rules/ruleset';
import { RULESETS } from '../rules/rulesets';
import { settingsOf } from '../rules/turns';
import { MAX_TEXT_BYTES, readWith } from './files';
import { conform, parseJson } from './json';
import { checkFormat } from './saved-file';
import { decodeText } from './text';

export const rulesetOf = (game: Game, rulesets = RULESETS): Ruleset => rulesets.find(({ id }) => id === game.ruleset)!;

/** Just enough of a game to refuse one that is too large without reading it all. */
const headSchema = (rulesets: readonly Ruleset[]): z.ZodType<{ ruleset: string; units: { models: unknown[] }[] }> =>
  z.object({
    ruleset: z.enum(rulesets.map(({ id }) => id)),
    units: z.array(z.object({ models: z.array(z.unknown()) })),
  });

function checkUnique(what: string, things: readonly { id?: string }[]): void {
  const seen = new Set<string>();
  for (const { id } of things) {
    if (id !== undefined && seen.has(id)) throw new Error(`two ${what} have the id "${id}"`);
    if (id !== undefined) seen.add(id);
  }
}

function checkPhase(game: Game, ruleset: Ruleset): void {
  if (game.phase >= ruleset.phases.length) {
    throw new Error(`phase: ${ruleset.name} has phases 0 to ${ruleset.phases.length - 1} (found ${game.phase})`);
  }
}

function readSettings(game: Game, ruleset: Ruleset): Game['settings'] {
  const entries = Object.entries(game.settings).map(([key, given]) => {
    const setting = settingsOf(ruleset).find((one) => folded(one.key) === folded(key));
    if (!setting) throw new Error(`settings: "${key}" is not a house rule of ${ruleset.name}`);
    const value = conform(z.union([z.number(), z.boolean(), z.string()]), given);
    const fault = faultIn(setting, value);
    if (fault) throw new Error(`settings: "${key}" ${fault}`);
    return [setting.key, value] as const;
  });
  return Object.fromEntries(entries);
}

/** Gives ids to terrain that has none, past any that the file has used. */
function withTerrainIds(read: Game): Game {
  const things = [...read.units, ...read.terrain, ...read.objectives, ...read.added];
  const serials = things.map(({ id }) => Number(/-(\d{1,9})$/.exec(id ?? '')?.[1] ?? 0));
  let game = { ...read, lastSerial: Math.max(read.lastSerial, ...serials) };
  const terrain = read.terrain.map((piece) => {
    if (piece.id) return piece;
    const [next, id] = withNewId(game, 'terrain');
    game = next;
    return { ...piece, id };
  });
  return { ...game, terrain };
}

/** A game from the JSON of a saved game or of a position written by hand. Throws an error that names the fault. */
export function readGame(data: unknown, rulesets = RULESETS): Game {
  checkFormat(data, GAME_FORMAT);
  const head = conform(headSchema(rulesets), data);
  const models = head.units.reduce((sum, unit) => sum + unit.models.length, 0);
  if (models > LIMITS.models) throw new Error(`it has ${models} models, over the limit of ${LIMITS.models}`);

  const ruleset = rulesets.find(({ id }) => id === head.ruleset)!;
  const units = z.array(unitSchema.extend({ state: ruleset.unitState.optional() })).max(LIMITS.units);
  const format = z.number().pipe(z.literal(GAME_FORMAT));
  const game: Game = conform(gameSchema.extend({ format, ruleset: z.literal(ruleset.id), units }), data);
  checkUnique('units', game.units);
  checkUnique('pieces of terrain', game.terrain);
  for (const unit of game.units) checkUnique(`models of unit "${unit.id}"`, unit.models);
  checkPhase(game, ruleset);
  return withTerrainIds({ ...game, settings: readSettings(game, ruleset) });
}

export const parseGame = (bytes: Uint8Array, rulesets = RULESETS): Game =>
  readGame(parseJson(decodeText(bytes)), rulesets);

export const readGameFile = (path: string): Promise<Game> => readWith(path, MAX_TEXT_BYTES, parseGame);
