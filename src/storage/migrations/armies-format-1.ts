import { z } from 'zod';
import { profileSchema } from '../../game/army/army';
import { conform, isRecord } from '../disk/json';

function withStatsGathered(profile: unknown): unknown {
  if (!isRecord(profile) || 'stats' in profile) return profile;
  const stats = Object.entries(profile).filter(
    ([key, value]) => typeof value === 'number' && !(key in profileSchema.shape),
  );
  return stats.length > 0 ? { ...profile, stats: Object.fromEntries(stats) } : profile;
}

/** In format 1, each statistic is a field of the unit itself. */
export function armiesFromFormat1(data: unknown): unknown {
  const { armies } = conform(z.object({ armies: z.array(z.looseObject({ units: z.array(z.unknown()) })) }), data);
  return { format: 2, armies: armies.map((army) => ({ ...army, units: army.units.map(withStatsGathered) })) };
}
