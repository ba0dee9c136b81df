import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { ModelId } from '../../game/ids';
import type { Doubt } from '../../game/history/saved-game';
import { lacksLeader, modelsOnTable, nameOf, unitById } from '../../game/units/units';
import type { Aiming } from '../../overlay/play/verdict-layer';
import { Trial } from '../../rules/doubt/trial';
import type { Button } from '../screens/play-state';
import type { Ruleset, Verdict } from '../../rules/ruleset';
import { dismissal, type Draft } from './draft';

export function aboutNewLeader(unit: PlacedUnit): Draft[] {
  const models = modelsOnTable(unit).map(({ id }) => id);
  if (!lacksLeader(unit) || models.length === 0) return [];
  const buttons: Button[] = [{ label: 'No leader', command: { type: 'go-leaderless', unit: unit.id } }];
  const text = `${nameOf(unit)} has no leader. Which model ${unit.losses ? 'takes over' : 'leads it'}?`;
  return [{ id: `leader-${unit.id}`, text, buttons, models, asksForLeader: true }];
}

const candidatesIn = (unit: PlacedUnit, { candidates }: Doubt): ModelId[] =>
  modelsOnTable(unit).flatMap(({ id }) => (candidates.includes(id) ? id : []));

/** The first target whose verdict would be another with another of the candidates as leader. */
function targetAtStake(
  game: PlacedGame,
  ruleset: Ruleset,
  unit: PlacedUnit,
  doubt: Doubt,
  verdicts: readonly Verdict[],
): PlacedUnit | undefined {
  const rivals = candidatesIn(unit, doubt).flatMap((leader) => (leader === unit.leader ? [] : { ...unit, leader }));
  return verdicts
    .filter(({ brief }) => !brief)
    .map((verdict) => new Trial(ruleset, game, [unit, unitById(game, verdict.unit)], verdict))
    .find((trial) => rivals.some((rival) => trial.with(rival).verdict.outcome !== trial.verdict.outcome))?.target;
}

/** Who leads is asked only of the selected unit, and only if one of its verdicts depends on it. */
export function aboutLeaderDoubt(game: PlacedGame, ruleset: Ruleset, aiming: Aiming, doubt: Doubt): Draft[] {
  const { shooter, verdicts } = aiming;
  const models = doubt.unit === shooter.id && shooter.leader ? candidatesIn(shooter, doubt) : [];
  const target = models.length > 1 && targetAtStake(game, ruleset, shooter, doubt, verdicts);
  if (!target) return [];
  const text = `The leader of ${nameOf(shooter)} looks like the others, and the verdict on ${nameOf(target)} depends on it. Which is it?`;
  return [{ id: doubt.id, text, buttons: [dismissal('The star is right', doubt.id)], models, asksForLeader: true }];
}
