import { z } from 'zod';
import { parseBase } from '../../game/army/base';
import { conform, isRecord } from '../disk/json';
import { armyOf, type ArmyList, type Entry, type Item } from './entry';

const text = z.union([z.string(), z.number()]);
const ruleSchema = z.object({ name: z.string(), rating: text.nullish() });
const basesSchema = z.object({ round: text.nullish(), square: text.nullish() }).nullish();
const weaponSchema = ruleSchema.extend({
  type: z.string().nullish(),
  count: z.number().nullish(),
  range: z.number().nullish(),
  attacks: text.nullish(),
  specialRules: z.array(ruleSchema).nullish(),
});
/** A weapon, a rule, or an item that grants some of each. */
const gearSchema = weaponSchema.extend({ content: z.array(weaponSchema).nullish(), bases: basesSchema });
type Gear = z.infer<typeof gearSchema>;

const unitSchema = z.object({
  name: z.string(),
  customName: z.string().nullish(),
  size: z.number(),
  quality: z.number().optional(),
  defense: z.number().optional(),
  bases: basesSchema,
  rules: z.array(ruleSchema).optional(),
  specialRules: z.array(ruleSchema).optional(),
  /** What it has after its upgrades. The other two are what it starts with. */
  loadout: z.array(gearSchema).optional(),
  weapons: z.array(gearSchema).optional(),
  items: z.array(gearSchema).optional(),
  selectedUpgrades: z
    .array(z.object({ option: z.object({ gains: z.array(gearSchema).optional() }).optional() }))
    .optional(),
  selectionId: z.string().nullish(),
  combined: z.boolean().nullish(),
  joinToUnit: z.string().nullish(),
});
type Unit = z.infer<typeof unitSchema>;
const listSchema = z.object({
  name: z.string().nullish(),
  gameSystem: z.string().nullish(),
  units: z.array(unitSchema),
});

export function isArmyForgeJson(data: unknown): boolean {
  const { units, list } = (data ?? {}) as { units?: unknown; list?: { units?: unknown } };
  const first: unknown = [units ?? list?.units].flat()[0];
  return isRecord(first) && ('selectionId' in first || 'loadout' in first);
}

const ruleText = ({ name, rating }: z.infer<typeof ruleSchema>): string => (rating ? `${name}(${rating})` : name);
const isWeapon = ({ type, attacks }: Gear): boolean => type === 'ArmyBookWeapon' || Boolean(attacks);

/** `halves` is one unit, or the two that are combined into one. */
function entryOf(halves: readonly Unit[], shape: 'round' | 'square'): Entry {
  const { name, customName, quality, defense, bases, rules, specialRules } = halves[0]!;
  const size = halves.reduce((sum, half) => sum + half.size, 0);
  const held = halves.flatMap(({ loadout, weapons = [], items = [] }) => loadout ?? [...weapons, ...items]);
  const gear = held.flatMap((one): Gear[] =>
    one.content ? one.content.map((part) => ({ ...part, count: Math.max(part.count ?? 1, one.count ?? 1) })) : [one],
  );
  const items = gear.filter(isWeapon).map((weapon): Item => ({
    name: weapon.name,
    range: weapon.range ?? 0,
    rules: weapon.specialRules?.map(ruleText),
    total: weapon.count ?? 1,
  }));
  const bearers = new Map<string, number>();
  for (const rule of gear.filter((one) => !isWeapon(one))) {
    bearers.set(ruleText(rule), (bearers.get(ruleText(rule)) ?? 0) + (rule.count ?? size));
  }
  const gains = halves.flatMap(({ selectedUpgrades = [] }) =>
    selectedUpgrades.flatMap(({ option }) => option?.gains ?? []),
  );
  const mount = held.find((one) => one.bases?.[shape] && (one.count ?? 1) >= size);
  const base = parseBase(`${(mount?.bases ?? bases)?.[shape] ?? ''}${shape === 'square' ? ' rect' : ''}`);
  return {
    name: customName && customName !== name ? `${customName} (${name})` : name,
    base,
    kinds: [{ name, size, items, stats: quality && defense ? { quality, defense } : undefined }],
    items: [],
    rules: [
      ...[...(rules ?? specialRules ?? []), ...gains.filter(({ type }) => type === 'ArmyBookRule')].map(ruleText),
      ...[...bearers].map(([rule, count]) => (count < size ? `${count}x ${rule}` : rule)),
    ],
  };
}

/** The list that Army Forge gives to Tabletop Simulator, which has every unit's profile. */
export function readArmyForgeJson(data: unknown, fileName: string): ArmyList {
  if (!Array.isArray((data as { units?: unknown }).units)) {
    throw new Error('this is Army Forge’s own save, which names no units; use its “Share as Text” instead');
  }
  const { name, gameSystem, units } = conform(listSchema, data);
  const byId = new Map(units.map((unit) => [unit.selectionId, unit]));
  const hostOf = (unit: Unit): Unit | undefined => (unit.joinToUnit ? byId.get(unit.joinToUnit) : undefined);
  const firstHalf = (unit: Unit): Unit => (unit.combined && hostOf(unit)?.combined && hostOf(unit)) || unit;
  const halves = new Map<Unit, Unit[]>();
  for (const unit of units) halves.set(firstHalf(unit), [...(halves.get(firstHalf(unit)) ?? []), unit]);
  // Only Regiments is played on square bases.
  const entries = new Map(
    [...halves].map(([unit, both]) => [unit, entryOf(both, gameSystem === 'aofr' ? 'square' : 'round')]),
  );
  for (const [unit, entry] of entries) {
    const host = hostOf(unit);
    if (host && firstHalf(host) !== unit) entry.joins = entries.get(firstHalf(host));
  }
  return { format: 'Army Forge JSON', armies: [armyOf(name || fileName, 'opr', [...entries.values()])], ignored: [] };
}
