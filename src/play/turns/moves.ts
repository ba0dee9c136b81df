import type { PlacedGame } from '../../game/game';
import { movementOf, type Departures, type Movement } from '../../game/board/movement';
import { findUnit, nameOf } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { routeFor } from '../../geometry/route/route';
import { SAME_PLACE } from '../../geometry/same-place';
import { limitText, strideText, type Tape } from '../../geometry/tape';
import { apart } from '../../geometry/vector';
import type { PlayState } from '../screens/play-state';
import type { Ruleset } from '../../rules/ruleset';
import { planningOf } from '../../rules/kit/usual-planning';
import { endsBarred, passagesFor } from '../aids/footing';

/** Inches. */
const FAR_OVER = 3;
const USUAL_LONGEST = 15;
/** Inches by which a base that is pushed up against something may seem to be in it. */
const FLUSH = 0.2;

/** A model that went so much too far was lifted there, as in deployment. */
export const isLifted = (distance: number, reach = USUAL_LONGEST): boolean => distance > reach + FAR_OVER;

/** The last unit's move, with each model given the cheapest way that it could have taken. */
export function judgeMove(
  game: PlacedGame,
  ruleset: Ruleset,
  departures: Departures,
  given?: number,
): Movement | undefined {
  const unit = findUnit(game, departures.unit);
  if (!unit) return undefined;
  const [reach, passage] = [given ?? ruleset.reach(game, unit), passagesFor(game, planningOf(ruleset), unit)];
  const worstOf = (things: readonly { uncertainty?: number }[]): number =>
    Math.max(0, ...things.map(({ uncertainty = 0 }) => uncertainty));
  // Nobody is accused of what the camera's error could explain.
  const slack = FLUSH + Math.hypot(worstOf(unit.models.filter(({ doubt }) => !doubt)), worstOf(game.terrain));
  return movementOf(unit, departures, reach, ruleset.coherency.strays(game, unit), (from, to) => {
    const path = [centerOf(from.footprint), centerOf(to.footprint)] as const;
    const [cost, { climb, hindrances }] = [apart(...path), passage(from, to)];
    if (cost <= SAME_PLACE) return { route: { path, cost }, climb };
    if (endsBarred(hindrances, from.footprint, to.footprint, slack)) return { climb };
    if (isLifted(cost, reach)) return { route: { path, cost }, climb };
    return { route: routeFor(game.table, hindrances, from.footprint, path[1], reach && reach - climb), climb };
  });
}

export function describeMovement(
  tape: Tape,
  { unit, reach, strides, outOfCoherency }: Movement,
  outOfTurn?: string,
): PlayState['movement'] {
  const farthest = strides.reduce((a, b) => (b.distance > a.distance ? b : a));
  const [tooFar, noWay] = [strides.filter((stride) => stride.tooFar), strides.filter((stride) => stride.noWay)];
  const cap = tooFar.find((stride) => stride.cap !== undefined)?.cap;
  const faults = [
    tooFar.length > 0 && `Too far: ${plural(tooFar.length, 'model')}.`,
    cap !== undefined && `Difficult ground limits a move to ${limitText(tape, cap)}.`,
    noWay.length > 0 && `No way through: ${plural(noWay.length, 'model')}.`,
    outOfCoherency.length > 0 && `Out of coherency: ${plural(outOfCoherency.length, 'model')}.`,
    outOfTurn,
  ].filter(Boolean);
  const allowance = reach ? ` of its ${limitText(tape, reach)}` : '';
  const counted = [
    farthest.climb > 0 && `a climb of ${strideText(tape, farthest.climb)}`,
    farthest.hindered && 'what is in its way',
  ].filter(Boolean);
  const way = counted.length > 0 ? `, counting ${counted.join(' and ')}` : '';
  const moved = `${nameOf(unit)} moved up to ${strideText(tape, farthest.distance)}${allowance}${way}.`;
  return { text: [moved, ...faults].join(' '), fault: faults.length > 0 };
}
