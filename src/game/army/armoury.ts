import { memoised } from '../../geometry/memoised';
import type { Model, PlacedModel, PlacedUnit } from '../game';
import type { ModelId } from '../ids';
import type { Weapon } from './army';
import { carriersLeft, carries, groupOf, ordinaryIn } from './loadout';

/** Who carries one of a unit's weapons, as far as anybody has said. */
export interface Stock {
  readonly weapon: Weapon;
  /** The models on the table that are known to carry it, and those that may. */
  readonly sure: readonly PlacedModel[];
  readonly maybe: readonly PlacedModel[];
  /** How many more carry it, and how many of those may be among the fallen or off the table. */
  readonly open: number;
  readonly away: number;
}

function stockOf(unit: PlacedUnit, weapon: Weapon): Stock {
  const { models, waiting = [], fallen = [], losses = 0, groups = [] } = unit;
  const loadoutOf = (model: Omit<Model, 'id'>): Model['weapons'] =>
    model.mixedUp ? undefined : (model.weapons ?? groupOf(unit, model)?.weapons);
  const hasIt = (model: Omit<Model, 'id'>): boolean => carries({ weapons: loadoutOf(model) }, weapon.name);
  const [living, standing] = [[...models, ...waiting], models.filter(({ missing }) => !missing)];
  const [sure, plain] = [standing.filter(hasIt), standing.filter((model) => !loadoutOf(model))];
  const unknown = living.filter((model) => !loadoutOf(model)).length + Math.max(0, losses - fallen.length);

  const everyone = [...living, ...fallen];
  const unfound = groups
    .filter((group) => group.weapons && !carries(group, weapon.name))
    .map(({ name, size }) => size - everyone.filter((model) => model.group === name && loadoutOf(model)).length);
  const isUsual = carriersLeft(unit, weapon) >= ordinaryIn({ ...unit, size: unit.size ?? living.length });
  const open = isUsual
    ? unknown - unfound.reduce((sum, count) => sum + Math.max(0, count), 0)
    : weapon.count! - everyone.filter(hasIt).length;
  // A group's models that nobody has pointed out cannot be all that are left.
  if (open >= unknown || (isUsual && open <= 0))
    return { weapon, sure: [...sure, ...plain], maybe: [], open: 0, away: 0 };
  if (open <= 0) return { weapon, sure, maybe: [], open: 0, away: 0 };
  return { weapon, sure, maybe: plain, open, away: unknown - plain.length };
}

export const armouryOf = memoised((unit: PlacedUnit): Stock[] =>
  (unit.weapons ?? []).map((weapon) => stockOf(unit, weapon)),
);

/** All the models that carry a weapon or may. */
export const bearersOf = ({ sure, maybe }: Stock): PlacedModel[] => [...sure, ...maybe];

/** How many on the table carry it, at most. */
export const carriedBy = ({ sure, maybe, open }: Stock): number => sure.length + Math.min(open, maybe.length);

/** How many of one weapon can fire. */
export interface Tally {
  readonly stock: Stock;
  /** The bearers that could fire it from where they stand. */
  readonly able: readonly ModelId[];
  /** As many of those as there can be carriers, and how many there are even at worst. */
  readonly most: readonly ModelId[];
  readonly least: number;
}

/** Where there are more `able` models than carriers, those that are not `busy` with another weapon are counted. */
function tallyOf(stock: Stock, able: readonly ModelId[], busy: ReadonlySet<ModelId>): Tally {
  const { sure, maybe, open, away } = stock;
  const among = (models: readonly PlacedModel[]): ModelId[] => able.filter((id) => models.some((one) => one.id === id));
  const [certain, possible] = [among(sure), among(maybe)];
  const counted = possible.toSorted((a, b) => Number(busy.has(a)) - Number(busy.has(b))).slice(0, open);
  const least = certain.length + Math.max(0, open - away - (maybe.length - possible.length));
  return { stock, able, most: [...certain, ...counted], least };
}

/** The tally of each stock, so counted that as many models fire as can. */
export function talliesOf(stocks: readonly Stock[], ableWith: (stock: Stock) => readonly ModelId[]): Tally[] {
  const busy = new Set<ModelId>();
  return stocks.map((stock) => {
    const tally = tallyOf(stock, ableWith(stock), busy);
    for (const id of tally.most) busy.add(id);
    return tally;
  });
}

export const firersIn = (tallies: readonly Tally[]): ModelId[] => [...new Set(tallies.flatMap(({ most }) => most))];

/** How many of the unit fire, whoever the carriers turn out to be. */
export function surelyFiring(tallies: readonly Tally[]): number {
  const unsettled = tallies.filter(({ stock }) => stock.open > 0);
  const [first] = unsettled.map(({ stock }) => stock);
  // Where there are weapons enough to go round, a model that could fire any of them has one to fire.
  const goRound = first && unsettled.reduce((sum, { stock }) => sum + stock.open, 0) >= first.maybe.length + first.away;
  const armed = goRound ? first.maybe.filter(({ id }) => unsettled.every(({ able }) => able.includes(id))) : [];
  const known = tallies.flatMap(({ stock, able }) => stock.sure.filter(({ id }) => able.includes(id)));
  return Math.max(new Set([...known, ...armed]).size, ...tallies.map(({ least }) => least));
}
