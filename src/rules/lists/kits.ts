import type { Group, Profile, Weapon } from '../../game/army/army';
import type { Kit } from '../../game/army/facts';
import { carriersLeft, carries, ordinaryIn } from '../../game/army/loadout';
import { nameKey } from './names';
import { modelIn } from './wargear';

type Listed = Partial<Profile>;

/** Models that carry the same, and how many of them have each thing, by `nameKey`. */
interface Holders {
  readonly size: number;
  readonly held: ReadonlyMap<string, number>;
}

/** A list may call a model by its unit's name, and then it is the one that could have the most of what it has. */
function kitFor(model: string, { held }: Holders, kits: readonly Kit[]): Kit {
  const key = nameKey(model);
  const fit = ({ model: name, slots }: Kit): number =>
    nameKey(name) === key
      ? Infinity
      : Number(nameKey(name).startsWith(key) || key.startsWith(nameKey(name))) / 2 +
        slots.filter(({ choices }) => choices.some((choice) => held.has(nameKey(choice)))).length;
  return kits.toSorted((a, b) => fit(b) - fit(a) || 0)[0]!;
}

/** The default weapons that the list has neither named nor replaced. `count` is how many models have each. */
function lackedBy({ size, held }: Holders, { slots }: Kit): Weapon[] {
  return slots.flatMap(({ weapons, choices }) => {
    const count = size - [...new Set(choices.map(nameKey))].reduce((sum, key) => sum + (held.get(key) ?? 0), 0);
    return count > 0 ? weapons.map(({ name, count: each }) => ({ name, count, ...(each > 1 && { each }) })) : [];
  });
}

function withKit<T extends Listed>(unit: T, standIn: Weapon, kits: readonly Kit[]): T {
  const { size = 1, groups = [] } = unit;
  const weapons = (unit.weapons ?? []).filter(({ name }) => name !== standIn.name);
  const add = (holders: Holders): NonNullable<Group['weapons']> =>
    lackedBy(holders, kitFor(modelIn(standIn.name)!, holders, kits)).map((weapon) => {
      const at = weapons.findIndex(({ name }) => nameKey(name) === nameKey(weapon.name));
      const { count: before = size, ...rest } = weapons[at] ?? { ...weapon, count: 0 };
      const count = before + weapon.count!;
      weapons[at < 0 ? weapons.length : at] = { ...rest, ...(count < size && { count }) };
      return { name: rest.name, ...(weapon.each && { count: weapon.each }) };
    });

  const ordinary = Math.min(carriersLeft(unit, standIn), ordinaryIn(unit));
  const theirs = weapons.map((one) => [nameKey(one.name), Math.min(carriersLeft(unit, one), ordinary)] as const);
  if (ordinary > 0) add({ size: ordinary, held: new Map(theirs.filter(([, count]) => count > 0)) });
  const armed = groups.map((group) => {
    if (!carries(group, standIn.name)) return group;
    const kept = group.weapons!.filter(({ name }) => name !== standIn.name);
    const held = new Map(kept.map(({ name }) => [nameKey(name.replace(/ \(.*\)$/, '')), group.size]));
    return { ...group, weapons: [...kept, ...add({ size: group.size, held })] };
  });
  return { ...unit, weapons, ...(unit.groups && { groups: armed }) };
}

/** Puts each model's default weapons in place of what stands in for them, where `kitsOf` knows its unit. */
export const withDefaults = <T extends Listed>(unit: T, kitsOf: (weapon: Weapon) => readonly Kit[] | undefined): T =>
  (unit.weapons ?? []).reduce((sofar, weapon) => {
    const kits = modelIn(weapon.name) !== undefined && weapon.range === undefined && kitsOf(weapon);
    return kits && kits.length > 0 ? withKit(sofar, weapon, kits) : sofar;
  }, unit);
