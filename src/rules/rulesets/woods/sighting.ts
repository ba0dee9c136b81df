import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { limitWords } from '../../../game/words/lengths';
import { lineTouches } from '../../../geometry/boundary';
import type { Gap } from '../../../geometry/distance';
import type { Ruler } from '../../kit/ruler';
import type { Stand } from './position';
import { RULES } from './settings';
import { acts, hasFired, orderOf, stateOf } from './state';

export type Aim = 'normal' | 'area' | 'blind' | 'unseen';
/** Two aims when a visibility roll decides. */
export type Result = Aim | { readonly pass: Aim; readonly fail: Aim };

export interface Sighting {
  readonly result: Result;
  /** The start of the verdict's sentence. */
  readonly why: string;
  readonly sameWood: boolean;
}

export interface Encounter {
  readonly game: PlacedGame;
  readonly shooter: PlacedUnit;
  readonly target: PlacedUnit;
  readonly ruler: Ruler;
  /** The shortest line between the units. */
  readonly gap: Gap;
}

const HIDDEN_MARKER_RANGE = 1;

function fromOutside(target: PlacedUnit, { position }: Stand): [Aim, string] {
  const { actedLastTurn, sightedLastTurn } = stateOf(target);
  if (position === 'outside') return ['normal', 'It is outside the woods'];
  if (position === 'deep') {
    return hasFired(target)
      ? ['area', 'It is deep in the woods but has fired']
      : ['blind', 'It is deep in the woods and has not fired'];
  }
  const atEdge = 'It is at the edge of the woods';
  if (acts(target))
    return ['normal', `${atEdge} and ${hasFired(target) ? 'has fired' : 'has an order other than hold'}`];
  return actedLastTurn && sightedLastTurn
    ? ['area', `${atEdge}, holding where it was sighted last turn`]
    : ['blind', `${atEdge} and is on hold`];
}

function inSameWood({ game, shooter, target, ruler }: Encounter): [Result, string] {
  const { hiddenMarker, firedBlindAt, firedLastTurn } = stateOf(target);
  if (hiddenMarker && !acts(target) && !ruler.within(ruler.closest, HIDDEN_MARKER_RANGE, 'hidden marker range')) {
    return [
      'unseen',
      `It is a hidden marker on hold, over ${limitWords(ruler.measure, HIDDEN_MARKER_RANGE)} away in the same wood`,
    ];
  }
  const limit = settingOf(game, RULES.sightingLimit);
  if (orderOf(target) === 'charge' && (limit === 0 || ruler.within(ruler.closest, limit, 'sighting limit'))) {
    return ['normal', 'It is charging through the same wood'];
  }
  if (firedBlindAt === shooter.id) return ['area', 'It fired blind at this unit from the same wood'];
  return hasFired(target) || firedLastTurn
    ? [{ pass: 'normal', fail: 'area' }, `It is in the same wood and fired ${hasFired(target) ? 'this' : 'last'} turn`]
    : [{ pass: 'normal', fail: 'blind' }, 'It is in the same wood'];
}

/** The sighting table, for units that solids do not hide from each other. */
export function sight(encounter: Encounter, firer: Stand, target: Stand): Sighting {
  const { from, to } = encounter.gap;
  if (firer.woods.some((wood) => target.woods.includes(wood) && lineTouches(from, to, wood))) {
    const [result, why] = inSameWood(encounter);
    return { result, why, sameWood: true };
  }
  const [aim, why] = fromOutside(encounter.target, target);
  if (firer.position !== 'deep' || aim === 'blind') return { result: aim, why, sameWood: false };
  return { result: { pass: aim, fail: 'blind' }, why: `${why}, but this unit fires from deep woods`, sameWood: false };
}
