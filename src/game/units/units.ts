import type { Profile } from '../army/army';
import { LIMITS } from '../fields';
import type { Game, Model, PlacedGame, PlacedModel, PlacedUnit, Unit } from '../game';
import type { ModelId, UnitId } from '../ids';
import { found, refuse } from '../refusal';
import { folded } from '../words/wording';

export const nameOf = (unit: Unit): string => unit.name ?? unit.id;

/** A unit from a file written by hand may have only some of a profile. */
export function profileOf(unit: Unit): Profile {
  const { base, height, move, stats, groups, game, weapons = [], rules = [] } = unit;
  const size = unit.size ?? Math.max(1, unit.models.length);
  return { name: nameOf(unit), size, base, height, move, stats, weapons, rules, groups, game };
}

export const findUnit = <M extends Model>(game: Game<M>, id: UnitId | undefined): Unit<M> | undefined =>
  game.units.find((unit) => unit.id === id);

export const unitById = <M extends Model>(game: Game<M>, id: UnitId | undefined): Unit<M> =>
  found(findUnit(game, id), 'unit');

export const unitOfModel = <M extends Model>(game: Game<M>, modelId: ModelId): Unit<M> | undefined =>
  game.units.find((unit) => unit.models.some((model) => model.id === modelId));

export const unitWith = (game: Game, model: ModelId): Unit =>
  unitOfModel(game, model) ?? refuse('no-unit', 'That model is in no unit yet.');

/** The models that take part in verdicts. Covered ones do; missing ones do not. */
export const modelsOnTable = (unit: PlacedUnit): PlacedModel[] => unit.models.filter((model) => !model.missing);

export const isOnTable = (unit: PlacedUnit): boolean => unit.models.some((model) => !model.missing);

/** The camera does not know where it is. */
export const isLost = ({ missing, doubt }: PlacedModel): boolean => missing === true || doubt === 'hidden';

/** A unit of one has nobody to choose from. */
export const lacksLeader = ({ models, leader, leaderless, losses }: Unit): boolean =>
  !leader && !leaderless && models.length > (losses ? 0 : 1);

export const isWipedOut = ({ models, waiting, losses = 0 }: Unit): boolean =>
  models.length === 0 && !waiting?.length && losses > 0;

export const leaderOf = (unit: PlacedUnit): PlacedModel | undefined =>
  unit.models.find((model) => model.id === unit.leader && !model.missing);

export const sameSide = (a: { side: string }, b: { side: string }): boolean =>
  a.side.toLowerCase() === b.side.toLowerCase();

export const enemiesOf = (game: PlacedGame, unit: Unit): PlacedUnit[] =>
  game.units.filter((other) => !sameSide(other, unit) && isOnTable(other));

/** The sides in the game, made up to two with red and blue. */
export function sidesOf(game: Game): string[] {
  const sides: { side: string }[] = [];
  const include = (one: { side: string }): unknown => sides.some((other) => sameSide(one, other)) || sides.push(one);
  game.units.forEach(include);
  for (const side of ['red', 'blue']) if (sides.length < 2) include({ side });
  return sides.map(({ side }) => side);
}

/** For a unit, a group or a weapon. `rule` is folded, as in "deepstrike". */
export const hasRule = ({ rules }: { rules?: readonly string[] }, rule: string): boolean =>
  rules?.some((given) => folded(given) === rule) ?? false;

export function changeUnit<M extends Model>(
  game: Game<M>,
  id: UnitId,
  change: (unit: Unit<M>) => Partial<Unit<M>>,
): Game<M> {
  const unit = unitById(game, id);
  return { ...game, units: game.units.map((other) => (other === unit ? { ...unit, ...change(unit) } : other)) };
}

/** Changes models that are on the table, in a unit or not. */
export function changeModels<M extends Model>(
  game: Game<M>,
  ids: readonly ModelId[],
  change: (model: Model) => Partial<Model>,
): Game<M> {
  const isOne = ({ id }: Model): boolean => ids.includes(id);
  const changed = <T extends Model>(models: T[]): T[] =>
    models.map((model) => (isOne(model) ? { ...model, ...change(model) } : model));
  const units = game.units.map((unit) => (unit.models.some(isOne) ? { ...unit, models: changed(unit.models) } : unit));
  return { ...game, units, loose: changed(game.loose) };
}

/** Takes models out of their units, or from among the loose ones. They keep what is their own, and their bindings. */
export function takeModels<M extends Model>(game: Game<M>, ids: readonly ModelId[]): [Game<M>, Model[]] {
  const everyone = [...game.units.flatMap((unit) => unit.models), ...game.loose];
  const taken = [...new Set(ids)].flatMap((id) => everyone.find((model) => model.id === id) ?? []);
  const stays = ({ id }: Model): boolean => !ids.includes(id);
  const units = game.units.map((unit) => {
    const models = unit.models.filter(stays);
    if (models.length === unit.models.length) return unit;
    return { ...unit, models, leader: models.find((model) => model.id === unit.leader)?.id };
  });
  return [
    { ...game, units, loose: game.loose.filter(stays) },
    taken.map(({ group, weapons, mixedUp, ...model }) => model),
  ];
}

export function checkRoom(count: number, what: 'models' | 'units' | 'terrain' | 'objectives'): void {
  const things = what === 'terrain' ? 'pieces of terrain' : what;
  if (count > LIMITS[what]) refuse('limit', `A game can have at most ${LIMITS[what]} ${things}.`);
}
