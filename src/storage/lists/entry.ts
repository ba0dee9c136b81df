import { armySchema, modelsIn, type Army, type Group, type ListedUnit, type Weapon } from '../../game/army/army';
import { LIMITS } from '../../game/fields';
import type { Facts } from '../../game/army/facts';
import { folded } from '../../game/words/wording';
import { conform } from '../disk/json';

/** What a file holds. */
export interface ArmyList {
  /** The kind of file, in players' words. */
  readonly format: string;
  readonly armies: Army[];
  /** The lines, columns or fields that mean nothing to the app. */
  readonly ignored: string[];
  /** What the player should check. */
  readonly warnings?: string[];
  /** Statistics to remember for lists that lack them. */
  readonly facts?: Facts;
}

/** A weapon, or wargear that may be one. `total` is how many the models have between them. */
export interface Item extends Pick<Weapon, 'name' | 'range' | 'rules'> {
  readonly total: number;
}

/** Models that a list gives together. */
export interface Kind extends Pick<Group, 'name' | 'size' | 'move' | 'stats'> {
  readonly items: Item[];
}

/** A unit as list builders lay it out: kinds of model, each with its weapons. */
export interface Entry extends Pick<ListedUnit, 'name' | 'base' | 'stats'> {
  /** Empty if the list does not say how many models it has. */
  readonly kinds: Kind[];
  /** What is listed for the unit, and for none of its models. */
  readonly items: Item[];
  readonly rules: string[];
  joins?: Entry;
}

export const newEntry = (name: string): Entry => ({ name, kinds: [], items: [], rules: [] });

/** Keeps the wargear of a unit whose models may not all have been read. */
export function leaveSizeOpen({ kinds, items }: Entry): void {
  items.push(...kinds.splice(0).flatMap((kind) => kind.items));
}

export const tidyName = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, LIMITS.name)
    .trim() || 'Unnamed';

/** Without the marks that part one weapon or rule from the next in the editor and in CSV. */
export const tidyItem = (name: string): string => tidyName(name.replace(/\s*[,;|]\s*/g, ' - ').replace(/[[\]]/g, ''));

export const tidyRules = (rules: readonly string[]): string[] =>
  [...new Set(rules.map(tidyItem))].slice(0, LIMITS.rules);

/** Names the items of one unit. Two of a name but not of a range, as for a spear that shoots, become two weapons. */
function itemMerger(): (items: readonly Item[]) => Item[] {
  const known = new Map<string, Item>();
  const named = (item: Item): Item => {
    const reach = item.range ? 'ranged' : 'melee';
    for (let copy = 0; ; copy++) {
      const suffix = ['', ` - ${reach}`][copy] ?? ` - ${reach} mode${copy}`;
      const name = tidyItem(item.name).slice(0, LIMITS.name - suffix.length) + suffix;
      const key = folded(name) || name;
      if (!known.has(key)) known.set(key, { ...item, name });
      if (known.get(key)!.range === item.range) return known.get(key)!;
    }
  };
  return (items) => {
    if (items.length > MOST_ITEMS) throw new Error(`it lists over ${MOST_ITEMS} weapons, which is the limit`);
    const totals = new Map<Item, number>();
    for (const item of items.filter(({ total }) => total > 0)) {
      const weapon = named(item);
      totals.set(weapon, (totals.get(weapon) ?? 0) + item.total);
    }
    return [...totals].map(([weapon, total]) => ({ ...weapon, total }));
  };
}
const MOST_ITEMS = 500;

const perModel = ({ total }: Item, size: number): number => (total % size === 0 ? total / size : 1);

/** Models with the same weapons and statistics are one kind, whatever they are called. The commonest comes first. */
function distinctKinds(kinds: readonly Kind[]): Kind[] {
  const alike = new Map<string, Kind>();
  for (const kind of kinds.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size)) {
    const loadout = kind.items.map(({ name, total }) => `${total / kind.size} ${name}`).sort();
    const key = JSON.stringify([loadout, kind.move, kind.stats]);
    const first = alike.get(key) ?? { ...kind, size: 0 };
    const size = first.size + kind.size;
    const items = kind.items.map((item) => ({ ...item, total: (item.total * size) / kind.size }));
    alike.set(key, { ...first, size, items });
  }
  return [...alike.values()].sort((a, b) => b.size - a.size);
}

function weaponsOf(kinds: readonly Kind[], loose: readonly Item[], size: number): Weapon[] {
  const held = [...kinds, { size: Math.max(1, size), items: loose }].flatMap((kind) =>
    kind.items.map((item) => ({ item, carriers: Math.min(item.total, kind.size), each: perModel(item, kind.size) })),
  );
  return held
    .filter(({ item }, i) => held.findIndex((other) => other.item.name === item.name) === i)
    .map(({ item: { name, range, rules }, each }) => {
      const count = held.reduce((sum, one) => sum + (one.item.name === name ? one.carriers : 0), 0);
      return {
        name,
        ...(range !== undefined && { range }),
        ...(count < size && { count }),
        ...(each > 1 && { each }),
        ...(rules?.length && { rules: tidyRules(rules) }),
      };
    });
}

/** Two groups of one name, such as gunners with different guns, are told apart by a weapon. */
function groupsOf([usual, ...others]: readonly Kind[]): Group[] {
  const taken = new Set([usual?.name]);
  return others.slice(0, LIMITS.groups - 2).map((kind, i) => {
    const special = kind.items.find((item) => !usual!.items.some(({ name }) => name === item.name));
    const names = [kind.name, ...(special ? [`${kind.name} with ${special.name}`] : [])].map(tidyName);
    const name = names.find((one) => !taken.has(one)) ?? `${tidyName(kind.name).slice(0, 70)} (${i + 2})`;
    taken.add(name);
    const weapons = kind.items
      .filter(({ total }) => total > kind.size / 2)
      .map((item) => ({ name: item.name, ...(perModel(item, kind.size) > 1 && { count: perModel(item, kind.size) }) }));
    return {
      name,
      size: kind.size,
      ...(kind.move !== undefined && kind.move !== usual!.move && { move: kind.move }),
      ...(kind.stats && JSON.stringify(kind.stats) !== JSON.stringify(usual!.stats) && { stats: kind.stats }),
      weapons,
    };
  });
}

function unitOf(entry: Entry, game: string): ListedUnit {
  const merged = itemMerger();
  const size = modelsIn(entry.kinds);
  if (size > LIMITS.models) throw new Error(`it has over ${LIMITS.models} models, which is the limit`);
  const lone = size === 1 ? entry.items : [];
  const kinds = distinctKinds(entry.kinds.map((kind) => ({ ...kind, items: merged([...kind.items, ...lone]) })));
  const weapons = weaponsOf(kinds, size === 1 ? [] : merged(entry.items), size);
  if (weapons.length > LIMITS.weapons) throw new Error(`it has over ${LIMITS.weapons} weapons, which is the limit`);
  const [move, stats, groups] = [kinds[0]?.move, kinds[0]?.stats ?? entry.stats, groupsOf(kinds)];
  return {
    name: tidyName(entry.name),
    ...(size > 0 && { size }),
    ...(entry.base && { base: entry.base }),
    ...(move !== undefined && { move }),
    ...(stats && { stats }),
    weapons,
    rules: tidyRules(entry.rules),
    ...(groups.length > 0 && { groups }),
    ...(entry.joins && { attachedTo: tidyName(entry.joins.name) }),
    game,
  };
}

/** A leader stands just before the unit that it joins, which tells that one from others of its name. */
export function armyOf(name: string, game: string, entries: readonly Entry[]): Army {
  if (entries.length === 0) throw new Error('it lists no units');
  if (entries.length > LIMITS.units) throw new Error(`it has over ${LIMITS.units} units, which is the limit`);
  const isHost = (entry: Entry): boolean => !entry.joins || entry.joins.joins !== undefined;
  const units = entries
    .filter(isHost)
    .flatMap((host) => [...entries.filter((entry) => !isHost(entry) && entry.joins === host), host])
    .map((entry) => {
      try {
        return unitOf(entry, game);
      } catch (error) {
        throw new Error(`${tidyName(entry.name)}: ${(error as Error).message}`, { cause: error });
      }
    });
  return conform(armySchema, { name: tidyName(name), side: 'red', units });
}
