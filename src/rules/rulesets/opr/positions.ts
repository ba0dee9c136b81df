import { statOf } from '../../../game/army/loadout';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId } from '../../../game/ids';
import { settingOf } from '../../../game/settings';
import { enemiesOf, nameOf } from '../../../game/units/units';
import { lengthWords, reachFigure } from '../../../game/words/lengths';
import { lineTouches } from '../../../geometry/boundary';
import { RANGE_SLACK } from '../../../geometry/distance';
import { circleGap, exactGap } from '../../../geometry/nearest';
import { closestBy, heightGap, type Measured } from '../../../geometry/tape';
import { isWhollyOnTable } from '../../kit/arrival';
import { errorBetween, type Fighter } from '../../kit/battlefield';
import { straysFrom } from '../../kit/formation';
import { modelHas, unitHas } from '../../kit/keywords';
import { lineOf, type Ruler, type Span } from '../../kit/ruler';
import { PLAIN_DISTANCE, tapeOf } from '../../kit/shoot-and-charge/encounter';
import { engagementBy } from '../../kit/shoot-and-charge/engagement';
import { against, bonusOf, hasAmbush } from './effects';
import { RULES } from './settings';
import { stateOf } from './state';
import { fieldOf, groundOf } from './terrain';

export const APART = 1;
export const STRIKE = 3;
export const DIFFICULT_CAP = 6;
export const AMBUSH = { round: 2, fromEnemies: 9, fromRepellers: 12 };
const LINK = 1;
/** Between models on different levels. */
const LINK_UP = 3;
const SPREAD = 9;

export const areWithin = (a: Measured, b: Measured, limit: number): boolean =>
  circleGap(a, b) <= limit && Math.hypot(exactGap(a, b), heightGap(a, b)) <= limit;

/** Exactly 1 in is apart, since chargers step back that far; so is whatever the camera cannot tell from that. */
export const isEngaging = ({ distance, error }: Span): boolean => distance + error < APART - RANGE_SLACK;

export const engagedWith = engagementBy(fieldOf, ({ closest }) => isEngaging(closest));

export function straysOf(game: PlacedGame, unit: PlacedUnit): ModelId[] {
  const linkOf = (a: Fighter, b: Fighter): number => (Math.abs(a.bottom - b.bottom) > 1 + RANGE_SLACK ? LINK_UP : LINK);
  return straysFrom(fieldOf(game).fighters(unit), {
    links: (a, b, slack) => areWithin(a, b, linkOf(a, b) + slack),
    near: (a, b, slack) => areWithin(a, b, SPREAD + slack),
    oneChain: settingOf(game, RULES.oneChain),
  });
}

/** Why a unit stays where it is, if it must. */
export const whyStill = (unit: PlacedUnit): string | undefined =>
  stateOf(unit).shaken ? 'Shaken' : ['Immobile', 'Artillery'].find((rule) => unitHas(unit, rule.toLowerCase()));

/** A Move that is given is the Advance, with all that special rules add to it. */
export function movesOf(unit: PlacedUnit): { advance: number; rush: number; charge: number } {
  if (whyStill(unit)) return { advance: 0, rush: 0, charge: 0 };
  const usual = 6 + (unitHas(unit, 'fast') ? 2 : 0) - (unitHas(unit, 'slow') ? 2 : 0);
  const advance = unit.move ?? Math.max(0, usual + bonusOf(unit, 'advance'));
  const run = (key: 'rush' | 'charge'): number =>
    statOf(unit, key) ?? Math.max(0, 2 * (advance - bonusOf(unit, 'advance')) + bonusOf(unit, key));
  return { advance, rush: run('rush'), charge: run('charge') };
}

export const chargeAt = (unit: PlacedUnit, target: PlacedUnit): number => {
  const { charge } = movesOf(unit);
  return charge && against(target, 'chargeAgainst', charge);
};

export const ignoresDifficult = (unit: PlacedUnit): boolean => unitHas(unit, 'strider', 'flying');

/** A pair of models, and how far the charger may go to close it. */
export interface Run {
  readonly span: Span;
  readonly reach: number;
}

/** The pair with most to spare, or that falls least short; undefined if the unit cannot charge or is well out of reach. */
export function bestRun(game: PlacedGame, unit: PlacedUnit, target: PlacedUnit, ruler: Ruler): Run | undefined {
  const [charge, { difficult }] = [chargeAt(unit, target), groundOf(game)];
  if (charge === 0 || ruler.isWellBeyond(charge)) return undefined;
  if (charge <= DIFFICULT_CAP || ignoresDifficult(unit)) return { span: ruler.closest, reach: charge };
  const runOf = (span: Span): Run => {
    const { from, to } = lineOf(span);
    const slowed = difficult.some((prism) => span.from.touches.includes(prism) || lineTouches(from, to, prism.region));
    return { span, reach: slowed ? DIFFICULT_CAP : charge };
  };
  const spare = ({ span, reach }: Run): number => reach - span.distance;
  let best = runOf(ruler.closest);
  for (const firer of best.reach === charge ? [] : ruler.firers) {
    if (difficult.some((prism) => firer.touches.includes(prism))) continue;
    for (const model of ruler.targets) {
      const span = ruler.between([firer], [model]);
      const run = charge - span.distance > spare(best) ? runOf(span) : best;
      if (spare(run) > spare(best)) best = run;
    }
  }
  return best;
}

export const keepOffOf = (enemy: PlacedUnit, { model }: Pick<Fighter, 'model'>): number =>
  modelHas(enemy, model, 'repelambushers') ? AMBUSH.fromRepellers : AMBUSH.fromEnemies;

/** What keeps a unit from having come by Ambush, this round, to where it stands. */
export function arrivalFaults(game: PlacedGame, unit: PlacedUnit): string[] {
  const [field, tape] = [fieldOf(game), tapeOf(game)];
  const tooNear = enemiesOf(game, unit).flatMap((enemy) => {
    const faults = field.fighters(enemy).flatMap((fighter) => {
      const [{ from, distance }, limit] = [
        closestBy(PLAIN_DISTANCE, field.fighters(unit), [fighter]),
        keepOffOf(enemy, fighter),
      ];
      return distance <= limit + RANGE_SLACK ? { distance, limit, error: errorBetween(from, fighter) } : [];
    });
    const [worst] = faults.sort((a, b) => a.distance - b.distance);
    return worst
      ? `it is ${lengthWords(tape, worst)} from ${nameOf(enemy)}, and must be over ${reachFigure(tape, worst.limit)}`
      : [];
  });
  return [
    !hasAmbush(unit) && 'it does not have Ambush',
    game.turn < AMBUSH.round && `Ambush is from round ${AMBUSH.round}`,
    straysOf(game, unit).length > 0 && 'it is out of coherency',
    !isWhollyOnTable(game, unit) && 'it is not wholly on the table',
    ...tooNear,
  ].filter((fault) => typeof fault === 'string');
}
