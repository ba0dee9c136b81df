import type { Statistic } from '../../game/army/statistics';
import type { Ruleset } from '../ruleset';

/** All that an army may hold, since it serves in any game. Where two rulesets share a key, the first describes it. */
export const statisticsOf = (rulesets: readonly Ruleset[]): Statistic[] =>
  rulesets
    .flatMap(({ statistics }) => statistics)
    .filter(({ key }, i, all) => all.findIndex((other) => other.key === key) === i);
