import { isPlainWargear } from '../../rules/lists/wargear';
import type { Entry, Item } from './entry';
import { headOf, isArm, isPlural, isUnitsName, namesModel } from './model-names';

/** A line under a unit, with those under it. It is a model, a weapon, or a heading for some of either. */
export interface Twig {
  readonly name: string;
  /** How many the unit has. */
  readonly count: number;
  readonly below: Twig[];
}

/** Hangs each twig under the last one that is less deep. */
export function treeOf(lines: readonly { twig: Twig; depth: number }[]): Twig[] {
  const top: Twig[] = [];
  const open: (typeof lines)[number][] = [];
  for (const line of lines) {
    while (open.length > 0 && open.at(-1)!.depth >= line.depth) open.pop();
    (open.at(-1)?.twig.below ?? top).push(line.twig);
    if (open.length < DEEPEST) open.push(line);
  }
  return top;
}
const DEEPEST = 8;

export const itemsIn = (twigs: readonly Twig[]): Item[] =>
  twigs.flatMap(({ name, count, below }) => (below.length > 0 ? itemsIn(below) : { name, total: count }));

/** Such as "2 long guns", over "2x Long gun". */
const isChoice = ({ name, below }: Twig, unit: string): boolean =>
  !isUnitsName(name, unit) && (isArm(name) || below.some((one) => headOf(one.name) === headOf(name)));

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
/** Hardly any lone model has this many of one weapon. */
const SQUAD = 5;
const ONE_TO_A_MODEL = /^(close combat weapon|armoured (tracks|hull|bulk|feet|limbs))s?$/i;

/** The size of a unit that lists only wargear. Each model has its own weapons, so all their counts are multiples of it. */
function sizeByWargear(unit: string, items: readonly Item[]): number | undefined {
  const counts = items.filter(({ name }) => !isPlainWargear(name)).map(({ total }) => total);
  const shared = counts.reduce(gcd, 0);
  const areSeveral =
    Math.max(...counts) >= SQUAD || items.some(({ name, total }) => total > 1 && ONE_TO_A_MODEL.test(name));
  if (shared <= 1 && areSeveral) return undefined;
  if (isPlural(unit)) return shared || undefined;
  return items.length > 0 && shared <= 1 ? 1 : undefined;
}

export interface Layout {
  /** Wargear may have lines under it too, as in the builders that use BattleScribe's data. */
  readonly hasChoices?: boolean;
  /** It stands under a heading for characters. */
  readonly isCharacter?: boolean;
}

/** Gives a unit the models and wargear of its outline. Its size stays a gap if the outline does not settle it. */
export function readOutline(entry: Entry, outline: readonly Twig[], { hasChoices, isCharacter }: Layout): void {
  const isNamed = ({ name }: Twig): boolean => namesModel(name, entry.name) || isUnitsName(name, entry.name);
  const isHeading = ({ below }: Twig): boolean =>
    below.some((one) => namesModel(one.name, entry.name) && (one.below.length > 0 || one.count > 1));
  const twigs = hasChoices ? outline.flatMap((twig) => (isHeading(twig) ? twig.below : twig)) : outline;
  const isModel = (twig: Twig): boolean =>
    twig.below.length > 0
      ? !hasChoices || isNamed(twig) || !isChoice(twig, entry.name)
      : namesModel(twig.name, entry.name) || (twigs.length === 1 && isNamed(twig));
  const found = twigs.filter(isModel);
  // Beside a lone model's own weapons, a line with more under it is one of its options.
  const areOptions =
    hasChoices &&
    found.every((twig) => twig.count === 1 && !isNamed(twig)) &&
    twigs.some((twig) => !found.includes(twig) && isArm(twig.name) && !isPlainWargear(twig.name));
  const models = areOptions ? [] : found;
  entry.items.push(...itemsIn(twigs.filter((twig) => !models.includes(twig))));
  entry.kinds.push(...models.map(({ name, count, below }) => ({ name, size: count, items: itemsIn(below) })));
  if (models.length > 0) return;
  const size = isCharacter || (hasChoices && twigs.length > 0) ? 1 : sizeByWargear(entry.name, entry.items);
  if (size) entry.kinds.push({ name: entry.name, size, items: entry.items.splice(0) });
}
