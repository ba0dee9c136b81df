import type { PlacedGame, PlacedUnit } from '../../game/game';
import { enemiesOf, modelsOnTable } from '../../game/units/units';
import { gapBetween } from '../../geometry/distance';
import { memoised } from '../../geometry/memoised';
import { circleAround, circled, circleGap, closestPair, type Circle } from '../../geometry/nearest';
import { unrangedIn } from '../doubt/gaps';
import { longestRange } from '../kit/shooting';
import type { Ruleset, Verdict } from '../ruleset';

/** Up to this many pairs of a unit's models and the enemy's, such as 40 against 500, every verdict is given whole. */
const MOST_PAIRS = 20_000;
/** Likewise up to this many enemy units. */
const MOST_ENEMIES = 40;
/** Inches that a unit may charge or notice across, whatever its weapons. */
const LEAST_REACH = 24;
/** Inches for rounding down and for the camera's error. */
const MARGIN = 2;

const basesOf = memoised((unit: PlacedUnit) =>
  modelsOnTable(unit).map(({ footprint, uncertainty = 0 }) => ({ ...circled(footprint), uncertainty })),
);

/** Round a unit that is on the table. It tells what is near without setting any model among the terrain. */
export const circleOf = (unit: PlacedUnit): Circle => circleAround(basesOf(unit));

function briefVerdict(shooter: PlacedUnit, target: PlacedUnit): Verdict {
  const { from, to } = closestPair(basesOf(shooter), basesOf(target));
  const error = Math.hypot(from.uncertainty, to.uncertainty);
  const gap = { ...gapBetween(from.footprint, to.footprint), error };
  return {
    unit: target.id,
    outcome: 'out-of-range',
    headline: 'Out of range',
    reason: 'It is beyond every weapon. Tap it to know whether it is seen.',
    notes: [],
    gap,
    sightLine: [gap.from, gap.to],
    modelsInRange: [],
    brief: true,
    facts: {},
  };
}

/** As `verdictsFor`, for the screens. In a very large game, an enemy beyond the unit's reach gets only its distance. */
export function verdictsNear(ruleset: Ruleset, game: PlacedGame, shooter: PlacedUnit): Verdict[] {
  const [ours, enemies] = [basesOf(shooter), enemiesOf(game, shooter)];
  if (ours.length === 0) return [];
  const pairs = ours.length * enemies.reduce((sum, { models }) => sum + models.length, 0);
  const isSmall = pairs <= MOST_PAIRS && enemies.length <= MOST_ENEMIES;
  const reach = Math.max(LEAST_REACH, longestRange(ruleset.armed?.(shooter) ?? shooter) ?? 0) + MARGIN;
  const isNear = (enemy: PlacedUnit): boolean =>
    unrangedIn(shooter).length > 0 || ours.some((base) => circleGap(base, circleOf(enemy)) <= reach);
  return enemies.map((enemy) =>
    isSmall || isNear(enemy) ? ruleset.verdict(game, shooter, enemy) : briefVerdict(shooter, enemy),
  );
}
