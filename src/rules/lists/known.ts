import type { Facts, Lesson, UnitFact, WeaponFact } from '../../game/army/facts';
import type { Effect, Group, Profile, Weapon } from '../../game/army/army';
import { ruleKey, withEffects } from '../../game/army/special-rules';
import { LIMITS } from '../../game/fields';
import { withDefaults } from './kits';
import { nameKey } from './names';
import { listsOmit } from './omissions';
import { modelIn } from './wargear';

type Listed = Partial<Profile>;

/** A weapon under its own name and that of the unit that lists it, which may be an attached leader. */
export function originOf({ name: unit = '', groups = [] }: Listed, { name }: Weapon): { unit: string; name: string } {
  const leader = groups.find(({ attached, weapons }) => attached && weapons?.some((one) => one.name === name));
  const owner = leader && (leader.of ?? leader.name);
  return owner ? { unit: owner, name: name.replace(` (${owner})`, '') } : { unit, name };
}

/** These are a player's choices for one list, not a unit's keywords. */
const CHOSEN = /^(warlord|general|reinforced|seigneur de guerre)$|:/i;

/** All that some units from list builders tell. */
export function factsFrom(units: readonly Listed[]): Facts {
  const facts: Facts = { units: [], weapons: [] };
  for (const unit of units) {
    const { game, groups = [], weapons = [] } = unit;
    if (!game) continue;
    const arms = weapons.map((weapon) => ({
      game,
      ...originOf(unit, weapon),
      range: weapon.range,
      rules: weapon.rules,
    }));
    facts.weapons.push(...arms);
    for (const { name, move, stats, rules = [] } of [unit, ...groups.filter(({ attached }) => attached)]) {
      if (!name || move === undefined) continue;
      const own = arms.filter((arm) => arm.unit === name).map((arm) => arm.name);
      facts.units.push({ game, name, move, stats, rules: rules.filter((rule) => !CHOSEN.test(rule)), weapons: own });
    }
  }
  return facts;
}

const keyOf = (game: string, ...names: string[]): string => [game, ...names.map(nameKey)].join('/');

/** The latest comes last. */
function keep<T>(facts: Map<string, T>, key: string, fact: T): void {
  facts.delete(key);
  facts.set(key, fact);
}

/** Fills in what a list lacks from what has been learned. It never changes what a list gives. */
export class Known {
  private readonly units = new Map<string, UnitFact>();
  private readonly weapons = new Map<string, WeaponFact>();
  private readonly rules = new Map<string, Effect>();
  private namesakes?: Map<string, WeaponFact[]>;

  /** A later word outranks an earlier one. */
  learn({ units, weapons, rules = [] }: Facts): void {
    for (const { name, effect } of rules) keep(this.rules, ruleKey(name), effect);
    for (const fact of units) {
      const key = keyOf(fact.game, fact.name);
      const given = Object.entries(fact).filter(([, value]) => value !== undefined);
      keep(this.units, key, { ...this.units.get(key), ...(Object.fromEntries(given) as UnitFact) });
    }
    for (const fact of weapons) {
      if (fact.range !== undefined) keep(this.weapons, keyOf(fact.game, fact.unit, fact.name), fact);
    }
    this.namesakes = undefined;
  }

  /** Call before learning the facts. */
  lessonOf(facts: Facts): Lesson {
    const units = facts.units.flatMap(({ game, name }) => this.units.get(keyOf(game, name)) ?? []);
    const weapons = facts.weapons.flatMap(({ game, unit, name }) => this.weapons.get(keyOf(game, unit, name)) ?? []);
    const rules = facts.rules?.flatMap(({ name }) => {
      const effect = this.rules.get(ruleKey(name));
      return effect ? { name, effect } : [];
    });
    return { facts, replaced: { units, weapons, ...(rules && { rules }) } };
  }

  unlearn({ facts, replaced }: Lesson): void {
    for (const { game, name } of facts.units) this.units.delete(keyOf(game, name));
    for (const { game, unit, name } of facts.weapons) this.weapons.delete(keyOf(game, unit, name));
    for (const { name } of facts.rules ?? []) this.rules.delete(ruleKey(name));
    this.learn(replaced);
  }

  facts(): Facts {
    const rules = [...this.rules].map(([name, effect]) => ({ name, effect }));
    return { units: [...this.units.values()], weapons: [...this.weapons.values()], ...(rules[0] && { rules }) };
  }

  filled<T extends Listed>(given: T): T {
    const { game, name = '' } = given;
    if (!game) return withEffects(given, this.rules);
    const unit = withDefaults(withEffects(given, this.rules), (weapon) => this.kitsFor(game, given, weapon));
    const usual = this.units.get(keyOf(game, name))?.weapons ?? [];
    const listed: Weapon[] =
      unit.weapons?.length === 0 && listsOmit(game, 'weapons')
        ? usual.map((one) => ({ name: one }))
        : (unit.weapons ?? []);
    const weapons = listed.slice(0, LIMITS.weapons).flatMap((weapon) => {
      const fact = weapon.range === undefined ? this.weapon(game, originOf(unit, weapon)) : undefined;
      if (!fact) return weapon;
      const keywords = weapon.rules ?? fact.rules;
      return fact.range === null ? [] : { ...weapon, range: fact.range, ...(keywords?.length && { rules: keywords }) };
    });
    const groups = unit.groups?.map((group) => ({
      ...(group.attached ? this.withStatistics(game, group) : group),
      ...(group.weapons && { weapons: group.weapons.filter((one) => weapons.some((kept) => kept.name === one.name)) }),
    }));
    return { ...this.withStatistics(game, unit), weapons, ...(groups && { groups }) };
  }

  /** Undefined where neither the catalogue's defaults nor the list would arm a unit that has weapons. */
  private kitsFor(game: string, unit: Listed, standIn: Weapon): UnitFact['kits'] {
    const { kits = [], weapons = [] } = this.units.get(keyOf(game, originOf(unit, standIn).unit)) ?? {};
    const isArmed = kits.some(({ slots }) => slots.length > 0) || unit.weapons!.some(({ name }) => !modelIn(name));
    return isArmed || weapons.length === 0 ? kits : undefined;
  }

  private withStatistics<T extends Partial<Group> | Listed>(game: string, listed: T): T {
    const names = [listed.name, 'of' in listed ? listed.of : undefined];
    const fact = names.map((name) => this.units.get(keyOf(game, name ?? ''))).find(Boolean);
    if (!fact) return listed;
    const stats = { ...fact.stats, ...listed.stats };
    // A list that gives the move gives the keywords too.
    const keywords = listed.move === undefined && [...new Set([...(fact.rules ?? []), ...(listed.rules ?? [])])];
    return {
      ...listed,
      ...(listed.move === undefined && fact.move !== undefined && { move: fact.move }),
      ...(Object.keys(stats).length > 0 && { stats }),
      ...(keywords && { rules: keywords.slice(0, LIMITS.rules) }),
    };
  }

  /** Another unit's weapon of the same name serves only if all that are known reach equally far. */
  private weapon(game: string, { unit, name }: { unit: string; name: string }): WeaponFact | undefined {
    const own = this.weapons.get(keyOf(game, unit, name));
    if (own) return own;
    if (!this.namesakes) {
      this.namesakes = new Map();
      for (const fact of this.weapons.values()) {
        const key = keyOf(fact.game, fact.name);
        if (!this.namesakes.get(key)?.push(fact)) this.namesakes.set(key, [fact]);
      }
    }
    const others = name === LONGEST || modelIn(name) ? [] : (this.namesakes.get(keyOf(game, name)) ?? []);
    // Melee and no weapon at all reach equally far.
    const agree = others.every(({ range }) => (range ?? 0) === (others[0]!.range ?? 0));
    return agree ? (others.findLast(({ range }) => range !== null) ?? others[0]) : undefined;
  }
}

/** What the players are asked for where lists omit weapons. */
export const LONGEST = 'Longest weapon';
