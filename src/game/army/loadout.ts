import { modelsIn, type Group, type Profile, type Weapon } from './army';
import { LIMITS } from '../fields';
import type { Model } from '../game';

type Listed = Partial<Profile>;

export const groupOf = ({ groups }: Listed, model: Pick<Model, 'group'> | undefined): Group | undefined =>
  groups?.find(({ name }) => name === model?.group);

/** A statistic of one model, or of the unit; undefined if its list does not give it. */
export const statOf = (unit: Listed, key: string, model?: Model): number | undefined =>
  model?.stats?.[key] ?? groupOf(unit, model)?.stats?.[key] ?? unit.stats?.[key];

export const heightOf = (unit: Listed, model: Model): number | undefined =>
  model.height ?? groupOf(unit, model)?.height ?? unit.height;

export const carries = ({ weapons }: Pick<Model, 'weapons'>, weapon: string): boolean =>
  weapons?.some(({ name }) => name === weapon) ?? false;

/** How many models outside the groups carry a weapon. */
export const carriersLeft = ({ groups = [] }: Listed, { name, count = Infinity }: Weapon): number =>
  count - modelsIn(groups.filter((group) => carries(group, name)));

export const ordinaryIn = ({ groups = [], size = 1 }: Listed): number =>
  Math.max(1, size - modelsIn(groups.filter((group) => group.weapons)));

/** What a model carries unless the players say otherwise: the weapons that all have, or else the commonest. */
export function commonWeapons(unit: Listed): Weapon[] {
  const [{ weapons = [] }, ordinary] = [unit, ordinaryIn(unit)];
  const left = weapons.filter((weapon) => carriersLeft(unit, weapon) > 0);
  // A list builder counts every weapon, so seven rifles in a squad of nine are the usual one.
  const enough = unit.game ? Math.floor(ordinary / 2) + 1 : ordinary;
  const common = left.filter((weapon) => carriersLeft(unit, weapon) >= enough);
  return common.length > 0
    ? common
    : left.toSorted((a, b) => carriersLeft(unit, b) - carriersLeft(unit, a)).slice(0, 1);
}

/** The weapons whose carriers the players point out, each with how many of those there are. */
function specialWeapons(unit: Listed): (Weapon & { count: number })[] {
  const common = commonWeapons(unit);
  return (unit.weapons ?? [])
    .filter((weapon) => !common.includes(weapon))
    .map((weapon) => ({ ...weapon, count: carriersLeft(unit, weapon) }))
    .filter(({ count }) => count > 0);
}

/** What a model has once it is given a special weapon. A list builder's unit keeps the weapons that all its like carry. */
export function loadoutWith(unit: Listed, model: Model | undefined, name: string): NonNullable<Model['weapons']> {
  if (!unit.game) return [{ name }];
  const own = ({ name, each }: Weapon): NonNullable<Model['weapons']>[number] => ({
    name,
    ...(each && { count: each }),
  });
  const universal = (unit.weapons ?? []).filter((weapon) => carriersLeft(unit, weapon) >= ordinaryIn(unit));
  const kept = groupOf(unit, model)?.weapons ?? universal.map(own);
  return [
    own(unit.weapons?.find((weapon) => weapon.name === name) ?? { name }),
    ...kept.filter((one) => one.name !== name),
  ];
}

/** The weapons of one model. Here `count` is how many of each it has. */
export function weaponsOf(unit: Listed, model: Model): Weapon[] {
  const loadout = model.weapons ?? groupOf(unit, model)?.weapons;
  if (!loadout) return commonWeapons(unit).map((weapon) => ({ ...weapon, count: weapon.each ?? 1 }));
  return loadout.flatMap(({ name, count = 1 }) => {
    const weapon = unit.weapons?.find((one) => one.name === name);
    return weapon ? { ...weapon, count } : [];
  });
}

/** A model's longest range; undefined if it has no weapon whose range is known. */
export function weaponRangeOf(unit: Listed, model: Model): number | undefined {
  const ranges = weaponsOf(unit, model).flatMap(({ range }) => range ?? []);
  return ranges.length > 0 ? Math.max(...ranges) : undefined;
}

/** Something that the players point out in a unit: who carries a special weapon, or who is of a group. */
export interface Role {
  readonly kind: 'weapon' | 'group';
  readonly name: string;
  readonly count: number;
}

export const rolesOf = (unit: Listed): Role[] => [
  ...(unit.groups ?? []).map(({ name, size }): Role => ({ kind: 'group', name, count: size })),
  ...specialWeapons(unit).map(({ name, count }): Role => ({ kind: 'weapon', name, count })),
];

export const hasRole = (model: Model, { kind, name }: Role): boolean =>
  kind === 'group' ? model.group === name : carries(model, name);

/** A unit with another, usually a leader, as a group of it. The rules then take the two for one unit. */
export function withAttached(unit: Profile, joining: Profile): Profile {
  const { name, size, base, height, move, stats, rules } = joining;
  const weapons = [...unit.weapons];
  const names = new Map<string, string>();
  for (const weapon of joining.weapons) {
    const taken = weapons.some((other) => other.name === weapon.name);
    const ownName = taken ? `${weapon.name} (${name})`.slice(0, LIMITS.name).trim() : weapon.name;
    names.set(weapon.name, ownName);
    weapons.push({ ...weapon, name: ownName, count: weapon.count ?? size });
  }
  const renamed = <T extends { name: string }>(weapon: T): T => ({
    ...weapon,
    name: names.get(weapon.name) ?? weapon.name,
  });
  const loadout = commonWeapons(joining).map((weapon) =>
    renamed({ name: weapon.name, ...(weapon.each && { count: weapon.each }) }),
  );
  const own = { base, height, move, stats, rules, weapons: loadout };
  const within = (joining.groups ?? []).map((group) => ({
    ...own,
    ...group,
    weapons: group.weapons?.map(renamed) ?? loadout,
    rules: [...new Set([...rules, ...(group.rules ?? [])])].slice(0, LIMITS.rules),
    attached: true,
    of: name,
  }));
  const rest = size > modelsIn(within) ? [{ ...own, name, size: size - modelsIn(within), attached: true }] : [];
  return { ...unit, size: unit.size + size, weapons, groups: [...(unit.groups ?? []), ...rest, ...within] };
}
