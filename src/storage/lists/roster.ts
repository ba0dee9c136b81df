import { modelsIn } from '../../game/army/army';
import { factsFrom } from '../../rules/lists/known';
import { nameKey } from '../../rules/lists/names';
import type { WeaponFact } from '../../game/army/facts';
import { gameOf, isModel, isShown, nameOf, rulesAmong, statisticsIn, weaponsAmong } from './battlescribe';
import { armyOf, tidyName, type ArmyList, type Entry, type Item, type Kind } from './entry';
import { isArm, namesModel } from './model-names';
import { childrenOf, textOf, type Node } from './xml';

const selectionsOf = (node: Node): Node[] => childrenOf(node, 'selections');
const profilesOf = (node: Node): Node[] => childrenOf(node, 'profiles').filter(isShown);
const typeOf = (selection: Node): string => textOf(selection, 'type');
/** It counts all that the unit has, not each model's share. */
const numberOf = (selection: Node): number => Math.max(0, Math.trunc(Number(textOf(selection, 'number') || 1)) || 0);

/** A selection and all below it, down to those that `stops` at. */
const within = (selection: Node, stops = (_child: Node): boolean => false): Node[] => [
  selection,
  ...selectionsOf(selection).flatMap((child) => (stops(child) ? [] : within(child, stops))),
];

const primaryOf = (selection: Node): string | undefined =>
  childrenOf(selection, 'categories')
    .filter((one) => textOf(one, 'primary') === 'true')
    .map(nameOf)[0];

/** Some games list a unit inside another, such as a squad's own transport. */
const isUnitWithin = (selection: Node): boolean =>
  typeOf(selection) === 'unit' &&
  within(selection).flatMap(profilesOf).some(isModel) &&
  primaryOf(selection) !== undefined;

/** Authors of older data often give a unit or a model the type "upgrade", so its profile must tell. */
function isUnit(selection: Node): boolean {
  if (/terrain|manifestation|endless spell|configuration/i.test(primaryOf(selection) ?? '')) return false;
  const isOne = (one: Node): boolean => typeOf(one) === 'model' || profilesOf(one).some(isModel);
  return typeOf(selection) === 'unit' || isOne(selection) || selectionsOf(selection).some(isOne);
}

const isCalledLike = (a: Node, b: Node): boolean => {
  const [first, second] = [nameKey(nameOf(a)), nameKey(nameOf(b))];
  return first !== '' && second !== '' && (first.startsWith(second) || second.startsWith(first));
};

/** The profile that a model goes by: its own, or else that of its unit whose name is most like its own. */
function profileFor(model: Node, own: readonly Node[], shared: readonly Node[]): Node | undefined {
  const key = nameKey(nameOf(model));
  const likeness = (profile: Node): number => {
    const other = nameKey(nameOf(profile));
    return other === key ? Infinity : key.includes(other) ? other.length : 0;
  };
  return (own.some(isModel) ? own : shared).filter(isModel).sort((a, b) => likeness(b) - likeness(a) || 0)[0];
}

const itemsOf = (selections: readonly Node[]): Item[] =>
  selections.flatMap((selection) => weaponsAmong(profilesOf(selection), numberOf(selection)));

/** "10 Spearmen" or "10 models" is one selection of ten. */
function modelsPer(selection: Node, unit: Node): number | undefined {
  const [, count, name = ''] = /^(\d+)x? (.+)$/.exec(nameOf(selection)) ?? [];
  const isBundle = count && (/^models?$/i.test(name) || isCalledLike({ name }, unit));
  return isBundle &&
    !within(selection)
      .slice(1)
      .some((one) => typeOf(one) === 'model')
    ? Number(count)
    : undefined;
}

/** Data authors sometimes type a squad's troopers as upgrades. Such a one holds weapons, and is none itself. */
function isTrooper(selection: Node, unit: Node): boolean {
  const siblings = selectionsOf(unit);
  if (typeOf(unit) === 'model' || !siblings.includes(selection) || itemsOf([selection]).length > 0) return false;
  const parts = within(selection);
  const weapons = itemsOf(parts).map(({ name }) => name);
  if (weapons.length === 0 || parts.some((one) => typeOf(one) === 'model')) return false;
  const theirs = itemsOf(siblings.filter((one) => typeOf(one) === 'model').flatMap((one) => within(one)));
  const isArmedAlike = numberOf(selection) > 1 && theirs.some(({ name }) => weapons.includes(name));
  return namesModel(nameOf(selection), nameOf(unit)) || (isArmedAlike && !isArm(nameOf(selection)));
}

function entryOf(unit: Node): Entry {
  const all = within(unit, isUnitWithin);
  const named = all.flatMap(profilesOf).filter(isModel);
  const isFigure = (one: Node): boolean =>
    typeOf(one) === 'model' ||
    modelsPer(one, unit) !== undefined ||
    isTrooper(one, unit) ||
    (typeOf(unit) !== 'model' &&
      selectionsOf(one).every((child) => typeOf(child) !== 'model') &&
      !/damage|wound/i.test(nameOf(one)) &&
      (profilesOf(one).some((profile) => isModel(profile) && isCalledLike(profile, one)) ||
        named.some((profile) => nameKey(nameOf(profile)) === nameKey(nameOf(one)) && !isCalledLike(unit, one))));
  const figures = new Set(all.slice(1).filter(isFigure));
  const partsOf = (one: Node): Node[] => within(one, (child) => figures.has(child) || isUnitWithin(child));
  const shared = partsOf(unit).flatMap(profilesOf);
  const kindOf = (model: Node, size: number, items: Item[]): Kind => {
    const own = partsOf(model).flatMap(profilesOf);
    const profile = profileFor(model, own, shared.some(isModel) ? shared : named);
    return { name: nameOf(model), size, items, ...statisticsIn(profile, [...own, ...shared]) };
  };
  // A "model" that only holds other models is a heading for them.
  const isHolder = (one: Node): boolean =>
    selectionsOf(one).some((child) => figures.has(child)) && itemsOf(partsOf(one)).length === 0;
  const kinds = [...figures]
    .filter((one) => !isHolder(one))
    .map((model) => {
      const per = modelsPer(model, unit) ?? 1;
      const items = itemsOf(partsOf(model)).map((item) => ({ ...item, total: item.total * per }));
      return kindOf(model, numberOf(model) * per, items);
    });

  const loose = itemsOf(partsOf(unit));
  // A character with drones is a model beside those that it lists.
  const hasOwnProfile = (one: Node): boolean =>
    profilesOf(one).some((profile) => isModel(profile) && !isCalledLike(profile, unit));
  const leadsThem =
    typeOf(unit) === 'model' ||
    (shared.some((one) => isModel(one) && isCalledLike(one, unit)) && [...figures].every(hasOwnProfile));
  const isItself = kinds.length === 0 || (loose.length > 0 && leadsThem);
  if (isItself) kinds.unshift(kindOf(unit, Math.max(1, numberOf(unit)), loose));
  const size = modelsIn(kinds);
  // Where no model has a weapon of its own, one that the unit lists once is every model's.
  const forAll = kinds.every(({ items }) => items.length === 0);
  const items = isItself ? [] : loose.map((item) => (forAll && item.total === 1 ? { ...item, total: size } : item));
  const common = [unit, ...[...figures].filter((one) => numberOf(one) === size)];
  const rules = rulesAmong(['rules', 'categories'].flatMap((list) => common.flatMap((one) => childrenOf(one, list))));
  const custom = textOf(unit, 'customName');
  return {
    name: custom && custom !== nameOf(unit) ? `${custom.slice(0, 35)} (${nameOf(unit)})` : nameOf(unit),
    kinds,
    items,
    rules,
  };
}

/** A text list names choices, such as a drone, and not the weapons in them. One with none is no weapon. */
export function wargearFact(name: string, weapons: readonly Item[]): Omit<WeaponFact, 'unit' | 'game'> {
  const [longest] = weapons.toSorted((a, b) => (b.range ?? Infinity) - (a.range ?? Infinity) || 0);
  return { name: tidyName(name), ...(longest ? { range: longest.range } : { range: null }) };
}

function forcesIn(node: Node): Node[] {
  return childrenOf(node, 'forces').flatMap((force) => [force, ...forcesIn(force)]);
}

/** A roster of BattleScribe or New Recruit, from XML or JSON. */
export function readRoster(roster: Node, fileName: string): ArmyList {
  // BattleScribe 1 keeps a force's units under its categories.
  const selections = forcesIn(roster)
    .flatMap((force) => [force, ...childrenOf(force, 'categories')])
    .flatMap(selectionsOf);
  const units = selections
    .filter(isUnit)
    .flatMap((unit) => [unit, ...within(unit).slice(1).filter(isUnitWithin)])
    // A heading for units, such as a warband, is none itself.
    .filter(
      (unit) => !selectionsOf(unit).some(isUnitWithin) || within(unit, isUnitWithin).flatMap(profilesOf).some(isModel),
    );
  const game = gameOf(roster, units.flatMap((unit) => within(unit).flatMap(profilesOf)).filter(isModel));
  const army = armyOf(nameOf(roster) || fileName, game, units.map(entryOf));
  const wargear = units.flatMap((unit) =>
    within(unit)
      .filter((one) => typeOf(one) === 'upgrade')
      .map((one) => ({ game, unit: tidyName(nameOf(unit)), ...wargearFact(nameOf(one), itemsOf(within(one))) })),
  );
  const facts = factsFrom(army.units);
  return {
    format: /newrecruit/.test(textOf(roster, 'generatedBy')) ? 'New Recruit roster' : 'BattleScribe roster',
    armies: [army],
    ignored: selections.filter((one) => !isUnit(one)).map((one) => tidyName(nameOf(one))),
    facts: { ...facts, weapons: [...wargear, ...facts.weapons] },
  };
}
