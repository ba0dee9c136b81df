import type { PlacedGame } from '../../game/game';
import { movementOf, type Departures, type Movement } from '../../game/board/movement';
import { findUnit, nameOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { routeFor } from '../../geometry/route/route';
import { limitText, strideText, type Tape } from '../../geometry/tape';
import { apart } from '../../geometry/vector';
import type { PlayState } from '../screens/play-state';
import type { Ruleset } from '../../rules/ruleset';
import { planningOf } from '../../rules/kit/usual-planning';

/** Inches. */
const FAR_OVER = 3;
const USUAL_LONGEST = 15;

/** A model that went so much too far was lifted there, as in deployment. */
export const isLifted = (distance: number, reach = USUAL_LONGEST): boolean => distance > reach + FAR_OVER;

/** The last unit's move, with each model given the cheapest way that it could have taken. */
export function judgeMove(game: PlacedGame, ruleset: Ruleset, departures: Departures): Movement | undefined {
  const unit = findUnit(game, departures.unit);
  if (!unit) return undefined;
  const [reach, hindrances] = [ruleset.reach(game, unit), planningOf(ruleset).hindrances(game, unit)];
  return movementOf(unit, departures, reach, ruleset.coherency.strays(game, unit), (from, to) =>
    isLifted(apart(centerOf(from), to), reach)
      ? { path: [centerOf(from), to], cost: apart(centerOf(from), to) }
      : routeFor(game.table, hindrances, from, to, reach),
  );
}

export function describeMovement(
  tape: Tape,
  { unit, reach, strides, outOfCoherency }: Movement,
): PlayState['movement'] {
  const farthest = strides.reduce((a, b) => (b.distance > a.distance ? b : a));
  const [tooFar, noWay] = [strides.filter((stride) => stride.tooFar), strides.filter((stride) => stride.noWay)];
  const cap = tooFar.find((stride) => stride.cap !== undefined)?.cap;
  const faults = [
    tooFar.length > 0 && `Too far: ${plural(tooFar.length, 'model')}.`,
    cap !== undefined && `Difficult ground limits a move to ${limitText(tape, cap)}.`,
    noWay.length > 0 && `No way through: ${plural(noWay.length, 'model')}.`,
    outOfCoherency.length > 0 && `Out of coherency: ${plural(outOfCoherency.length, 'model')}.`,
  ].filter(Boolean);
  const allowance = reach ? ` of its ${limitText(tape, reach)}` : '';
  const way = farthest.hindered ? ', counting what is in its way' : '';
  const moved = `${nameOf(unit)} moved up to ${strideText(tape, farthest.distance)}${allowance}${way}.`;
  return { text: [moved, ...faults].join(' '), fault: faults.length > 0 };
}
