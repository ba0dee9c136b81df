import { armouryOf, carriedBy } from '../../game/army/armoury';
import type { Weapon } from '../../game/army/army';
import type { Statistic } from '../../game/army/statistics';
import { LIMITS } from '../../game/fields';
import type { PlacedUnit } from '../../game/game';
import { nameOf, profileOf } from '../../game/units/units';
import { listed } from '../../game/words/wording';
import { memoised } from '../../geometry/memoised';
import { gapsIn } from '../lists/gaps';
import { lacksRange } from '../lists/wargear';
import type { Ruleset, Unknown } from '../ruleset';
import type { Lack } from './cure';

const MOST_NAMED = 3;

/** The weapons that may be on the table with no known range, the commonest first. */
export const unrangedIn = memoised((unit: PlacedUnit): readonly Weapon[] => {
  if (!unit.weapons?.length) return gapsIn(profileOf(unit)).unranged;
  return armouryOf(unit)
    .filter((stock) => lacksRange(stock.weapon) && carriedBy(stock) > 0)
    .sort((a, b) => carriedBy(b) - carriedBy(a))
    .map(({ weapon }) => weapon);
});

const withEndlessRanges = memoised((unit: PlacedUnit): PlacedUnit => {
  const weapons = unit.weapons?.length ? unit.weapons : unrangedIn(unit);
  return {
    ...unit,
    weapons: weapons.map((weapon) => (lacksRange(weapon) ? { ...weapon, range: LIMITS.inches } : weapon)),
  };
});

export function unknownRanges(shooter: PlacedUnit): Unknown | undefined {
  const names = unrangedIn(shooter).map(({ name }) => name);
  const [name] = names;
  if (!name) return undefined;
  const some =
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names;
  return {
    extremes: [withEndlessRanges(shooter)],
    doubt: {
      tag: 'range?',
      headline: names.length > 1 ? 'Depends on its weapons’ ranges' : `Depends on the ${name}’s range`,
      text: `It depends on the range of the ${listed(some)}, which the list does not give.`,
      cure: { by: 'filling', lack: { unit: shooter.id, field: 'range', name, label: `Range of the ${name}` } },
    },
  };
}

export const lackOf = (unit: PlacedUnit, { key, short, whole }: Statistic): Lack => ({
  unit: unit.id,
  field: 'statistic',
  name: key,
  label: `${short} of ${nameOf(unit)}`,
  whole,
});

export const unknownStatistics = ({ statistics }: Ruleset, shooter: PlacedUnit): Unknown[] =>
  statistics
    .filter(({ key, decides }) => decides === 'verdicts' && !shooter.complete && shooter.stats?.[key] === undefined)
    .map((statistic) => ({
      extremes: [{ ...shooter, stats: { ...shooter.stats, [statistic.key]: statistic.max ?? LIMITS.inches } }],
      doubt: {
        tag: `${statistic.short}?`,
        headline: `Depends on ${statistic.label}`,
        text: `It depends on the ${statistic.label} of ${nameOf(shooter)}, which the list does not give.`,
        cure: { by: 'filling', lack: lackOf(shooter, statistic) },
      },
    }));
