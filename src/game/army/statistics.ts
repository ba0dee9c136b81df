import { z } from 'zod';
import { idSchema, LIMITS } from '../fields';

/** A number in a unit's profile that belongs to a ruleset. The army editor, CSV files and summaries follow these. */
export interface Statistic {
  /** Its key in `stats`, and its field in a hand-written position or army. */
  readonly key: string;
  /** For the editor, and its column's heading. */
  readonly label: string;
  /** For a unit's summary. */
  readonly short: string;
  /** What else people call its column. */
  readonly headings?: readonly string[];
  /** Otherwise it is a length in inches. */
  readonly whole?: boolean;
  readonly max?: number;
  /** What a unit that is made at the table, from no list, starts with. */
  readonly usual?: number;
  /** What turns on it. A list that lacks it has a gap, which is asked about when it could change that. */
  readonly decides?: 'verdicts' | 'objectives';
}

/** An army serves in any game, so it may hold the statistics of several rulesets. One that is not known is absent. */
export const statsSchema = z.record(idSchema, z.number().min(0).max(LIMITS.inches));
export type Stats = z.infer<typeof statsSchema>;

export const statisticSchema = ({ whole, max = LIMITS.inches }: Statistic): z.ZodType<number | undefined> =>
  (whole ? z.int() : z.number()).min(0).max(max).optional();

/** The schemas of statistics that stand as fields of their own, as people write them. */
export const statisticFields = (statistics: readonly Statistic[]): Record<string, z.ZodType<number | undefined>> =>
  Object.fromEntries(statistics.map((statistic) => [statistic.key, statisticSchema(statistic)]));

/** Those of a thing's fields that are statistics; undefined if it has none. */
export function statsAmong(fields: object, statistics: readonly Statistic[]): Stats | undefined {
  const found = Object.entries(fields).filter(
    ([name, value]) => value !== undefined && statistics.some(({ key }) => key === name),
  );
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}
