import { firersIn } from '../../../game/army/armoury';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { hasRule } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import { wholeInches } from '../../../geometry/distance';
import { doubtOnCarriers } from '../../doubt/carriers';
import { lineOf } from '../../kit/ruler';
import type { Finding, Outcome, Verdict } from '../../ruleset';
import { explain, type Basis } from './reason';
import { Spotting } from './spotting';
import { stateOf } from './state';
import { VISIBILITY, type Glimpse, type Visibility } from './visibility';

export interface Facts {
  readonly range: number;
  readonly visibility: Visibility;
  /** After doubling. */
  readonly awareness: number;
  readonly sight: 'seen' | 'ld-check' | 'unseen';
  readonly inRange: boolean;
}

const SIGHT: Readonly<Record<Basis, Facts['sight']>> = {
  leader: 'seen',
  squadcom: 'seen',
  passed: 'seen',
  'needs-check': 'ld-check',
  failed: 'unseen',
  nobody: 'unseen',
};

const HEADLINES: Readonly<Record<Outcome, string>> = {
  target: 'Can target',
  check: 'Needs an Ld check',
  'out-of-range': 'Out of range',
  unseen: 'Cannot see',
};

function whoSees(spotting: Spotting): { basis: Basis; seen?: Glimpse } {
  const { leader, shooter, target, ruler } = spotting;
  const byLeader = leader && spotting.spot([leader]);
  if (byLeader) return { basis: 'leader', seen: byLeader };
  const seen = spotting.spot(ruler.firers.filter((firer) => firer !== leader));
  if (!seen) return { basis: 'nobody' };
  if (leader && hasRule(shooter, 'squadcom')) return { basis: 'squadcom', seen };
  const checks = new Map(Object.entries(stateOf(shooter).ldChecks ?? {}));
  return { basis: checks.get(target.id) ?? 'needs-check', seen };
}

function outcomeOf(sight: Facts['sight'], inRange: boolean): Outcome {
  if (sight === 'unseen') return 'unseen';
  if (!inRange) return 'out-of-range';
  return sight === 'seen' ? 'target' : 'check';
}

function findingOf({ shooter, target, leader }: Spotting, basis: Basis, { level, firer }: Glimpse): Finding {
  if (!leader || basis === 'leader' || basis === 'nobody') return VISIBILITY.finding([shooter, target], level);
  return VISIBILITY.finding([shooter, target], level, `${capitalised(level)}, not to the leader`, [firer.model.id]);
}

export function verdictOn(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict<Facts> {
  const spotting = new Spotting(game, shooter, target);
  const { ruler, leader } = spotting;
  const { answer, closeCall } = ruler.judge(
    () => {
      const { basis, seen } = whoSees(spotting);
      const tallies = ruler.tallies();
      return { basis, seen, tallies, outcome: outcomeOf(SIGHT[basis], firersIn(tallies).length > 0) };
    },
    ({ outcome }) => outcome,
  );
  const { basis, seen, tallies, outcome } = answer;
  const best = spotting.bestGlimpse(leader ? [leader] : ruler.firers);
  // The leader's best view is the one to show, unless that is not the one that lets it see.
  const bestSees = basis === 'leader' && !spotting.awarenessSpan(best.level, best.target);
  const decisive = spotting.closestLike(bestSees ? best : (seen ?? best));
  const modelsInRange = ruler.firersOf(tallies);
  return {
    unit: target.id,
    outcome,
    headline: HEADLINES[outcome],
    tag: decisive.level === 'visible' ? undefined : decisive.level,
    reason: explain(spotting, basis, decisive, tallies),
    notes: [],
    gap: lineOf(ruler.closest),
    sightLine: decisive.line,
    modelsInRange,
    closeCall,
    findings: [() => findingOf(spotting, basis, decisive)],
    doubts: outcome === 'unseen' ? [] : doubtOnCarriers(shooter, tallies),
    facts: {
      range: wholeInches(ruler.closest.distance),
      visibility: best.level === 'visible' && spotting.exposed ? 'exposed' : best.level,
      awareness: spotting.awareness,
      sight: SIGHT[basis],
      inRange: modelsInRange.length > 0,
    },
  };
}
