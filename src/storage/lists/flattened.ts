import { folded } from '../../game/words/wording';
import { isPlainWargear } from '../../rules/lists/wargear';
import { isArm, isPlural, isUnitsName, namesModel, owns } from './model-names';
import type { Twig } from './outline';

/** Web pages drop a list's indents, which leaves a unit's models and their wargear in one column. */

const keysOf = (twigs: readonly Twig[]): string[] => twigs.map(({ name }) => folded(name));

/** A model lists a weapon once, or twice running, so one that comes again later is another model's. */
const repeats = (twigs: readonly Twig[]): boolean =>
  keysOf(twigs).some((key, i, keys) => keys.indexOf(key) < i - 1 && !/drone/.test(key) && keys[i - 1] !== key);

/** More of one weapon than a model of a squad carries. */
const MANY = 3;

/** Where, among what seems to be one model's wargear, some other models begin; -1 if nowhere. */
function breakIn(model: Twig, gear: readonly Twig[], unit: string): number {
  return gear.findIndex(({ name, count }, i) => {
    const [before, after] = [keysOf(gear.slice(0, i)), gear.slice(i + 1)];
    const areTheirs = after.some((one) => one.count === count) && count !== model.count && count > 1;
    const isAgain = keysOf(after).some((key) => before.includes(key)) && !before.includes(folded(name));
    const isSquad = model.count === 1 && count >= MANY && isPlural(unit);
    return i > 0 && !isArm(name) && areTheirs && (isAgain || isSquad);
  });
}

function split(model: Twig, gear: readonly Twig[], unit: string): Twig[] {
  const at = breakIn(model, gear, unit);
  if (at < 0) return [{ ...model, below: [...gear] }];
  return [{ ...model, below: gear.slice(0, at) }, ...split(gear[at]!, gear.slice(at + 1), unit)];
}

/** Whether the counts of its wargear are ones that so many models could have. */
const isLikely = ({ count, below }: Twig): boolean =>
  !repeats(below) &&
  below.every((one) => one.count <= count || one.count % count === 0) &&
  below.filter((one) => one.count >= MANY * count).length < 2;

/** The outline that a unit's column had, or undefined if that is in doubt. */
export function regrouped(column: readonly Twig[], unit: string): Twig[] | undefined {
  const starts = column.flatMap(({ name }, i) => {
    const next = column[i + 1];
    const isModel =
      namesModel(name, unit) || owns(name, next?.name) || (isUnitsName(name, unit) && next && isPlural(unit));
    return isModel ? i : [];
  });
  // A unit that lists any models begins with one, whatever it is called.
  const first = column.findIndex(({ name }) => !isPlainWargear(name));
  const [leading, end] = [column[first], starts[0] ?? column.length];
  const opens =
    leading !== undefined &&
    end - first > 1 &&
    !isArm(leading.name) &&
    (starts.length > 0 || breakIn(leading, column.slice(first + 1), unit) >= 0);
  if (opens) starts.unshift(first);
  if (starts.length === 0) return repeats(column) ? undefined : [...column];
  const models = starts.flatMap((at, i) => split(column[at]!, column.slice(at + 1, starts[i + 1]), unit));
  const loose = column.slice(0, starts[0]);
  return models.every(isLikely) && loose.length <= first + 1 ? [...loose, ...models] : undefined;
}
