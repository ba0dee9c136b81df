import type { Game } from '../../game/game';
import type { ModelId, UnitId } from '../../game/ids';
import type { Doubt } from '../../game/history/saved-game';
import type { LeaderDoubt } from '../../tracking/tracked-model';

/**
 * The open doubts after the tracker's list has gone from `before` to `now`. One from before a restart is in neither list,
 * and stays until it is answered.
 */
export function noteDoubts(
  open: readonly Doubt[],
  before: readonly LeaderDoubt[],
  now: readonly LeaderDoubt[],
  game: Game,
): readonly Doubt[] {
  const notIn = (list: readonly LeaderDoubt[]) => (doubt: LeaderDoubt) =>
    !list.some(({ serial, unit }) => serial === doubt.serial && unit === doubt.unit);
  const [raised, ended] = [now.filter(notIn(before)), before.filter(notIn(now))];
  if (raised.length + ended.length === 0) return open;
  // Whoever could have been the leader before this move still could be.
  const earlier = (unit: UnitId): ModelId[] => open.find((doubt) => doubt.unit === unit)?.candidates ?? [];
  return [
    ...open.filter((doubt) => ![...raised, ...ended].some(({ unit }) => unit === doubt.unit)),
    ...raised.map(({ serial, unit, candidates }) => ({
      id: `doubt-${serial}-${unit}`,
      unit,
      candidates: game.bindings
        .filter((one) => ('track' in one && candidates.includes(one.track)) || earlier(unit).includes(one.model))
        .map(({ model }) => model),
    })),
  ];
}
