import { firersIn, type Tally } from '../../../game/army/armoury';
import { statOf } from '../../../game/army/loadout';
import { lengthWords, reachFigure } from '../../../game/words/lengths';
import { capitalised } from '../../../game/words/wording';
import { nameOfPrism } from '../../kit/battlefield';
import { rangeClause } from '../../kit/shooting';
import type { Spotting } from './spotting';
import { stateOf } from './state';
import type { Glimpse } from './visibility';

/** Who sees the target, and what came of it. */
export type Basis = 'leader' | 'squadcom' | 'passed' | 'needs-check' | 'failed' | 'nobody';

/** For example "Concealed in the woods". */
function levelOf({ override, exposed }: Spotting, { level, cause, inside }: Glimpse): string {
  const name = level === 'visible' && exposed ? 'Exposed' : capitalised(level);
  if (override) return `${name} by the players' ruling`;
  if (!cause) return name;
  const where = inside ? (cause.effect === 'rough' ? 'on' : 'in') : level === 'hidden' ? 'behind' : 'by';
  return `${name} ${where} the ${nameOfPrism(cause)}`;
}

function awarenessOf({ awareness, exposed, tacCom, ruler, shooter }: Spotting): string {
  const causes = [exposed && 'Exposed', tacCom && 'TacCom'].filter(Boolean);
  if (!shooter.complete && statOf(shooter, 'awareness') === undefined) return 'any known Awareness';
  return `Awareness ${reachFigure(ruler.measure, awareness)}${causes.length > 0 ? ` (doubled: ${causes.join(' and ')})` : ''}`;
}

/** The level, and what lets the target be seen in spite of it or keeps it unseen. */
function describeView(spotting: Spotting, glimpse: Glimpse, seen: boolean): string {
  const { goneToGround, atTheDouble } = stateOf(spotting.target);
  const level = levelOf(spotting, glimpse);
  const span = spotting.awarenessSpan(glimpse.level, glimpse.target);
  if (!span) {
    const givenAway = glimpse.level === 'concealed' || (glimpse.level === 'obscured' && goneToGround);
    return givenAway ? `${level} but ${atTheDouble ? 'moving At The Double' : 'Exposed'}` : level;
  }
  const from = spotting.measuresFromLeader(glimpse.level) ? 'the leader' : 'the unit';
  const distance = `${lengthWords(spotting.ruler.measure, span)} from ${from}`;
  const state = glimpse.level === 'obscured' ? `${level}, Gone To Ground` : level;
  return `${state} ${seen ? 'but' : 'and'} ${distance}, ${seen ? 'within' : 'beyond'} ${awarenessOf(spotting)}`;
}

export function explain(spotting: Spotting, basis: Basis, glimpse: Glimpse, tallies: readonly Tally[]): string {
  const { leader, ruler } = spotting;
  const view = describeView(spotting, glimpse, basis !== 'nobody');
  const range = rangeClause(ruler, tallies);
  const why = leader ? 'Only models other than the leader see it' : 'The unit sees it but has no leader';
  switch (basis) {
    case 'nobody':
      return `It is ${view}.`;
    case 'leader':
      return `It is ${view}, ${range}.`;
    case 'squadcom':
      return `Another model sees it (${view}) and reports it over SquadCom, ${range}.`;
    case 'passed':
      return `${why} (${view}); the Ld check was passed, ${range}.`;
    case 'failed':
      return `${why} (${view}), and the Ld check was failed this turn.`;
    case 'needs-check':
      return `${why} (${view}), so it takes an Ld check${firersIn(tallies).length > 0 ? '' : `, ${range}`}.`;
  }
}
