import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId } from '../../../game/ids';
import { settingOf } from '../../../game/settings';
import { enemiesOf, modelsOnTable, nameOf, sameSide } from '../../../game/units/units';
import { lengthWords, limitWords, reachFigure } from '../../../game/words/lengths';
import { placingOf } from '../../../geometry/boundary';
import { distanceBetween, RANGE_SLACK } from '../../../geometry/distance';
import { closestPair, isWithin } from '../../../geometry/nearest';
import type { Region } from '../../../geometry/region';
import { tableCorners, type Point } from '../../../geometry/spaces';
import { EXACT_INCHES, heightGap } from '../../../geometry/tape';
import { isWhollyOnTable } from '../../kit/arrival';
import { errorBetween, type Fighter } from '../../kit/battlefield';
import { straysFrom } from '../../kit/formation';
import { unitHas } from '../../kit/keywords';
import type { Ruler, Span } from '../../kit/ruler';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import { engagementBy } from '../../kit/shoot-and-charge/engagement';
import { RULES } from './settings';
import { stateOf } from './state';
import { fieldOf } from './terrain';

export const ENGAGEMENT = 2;
export const LINK = 2;
const SPREAD = 9;
/** Engagement, coherency and objectives all reach this far up and down. */
const UP_AND_DOWN = 5;
export const CHARGE_RANGE = 12;
export const ADVANCE = 6;
/** And consolidation. */
export const PILE_IN = 3;
export const ARRIVAL = { round: 2, fromEnemies: 8, fromEdge: 6, enemyZoneRound: 3 };
const USUAL_MOVE = 6;

export const isLevelWith = (...[a, b]: Parameters<typeof heightGap>): boolean =>
  heightGap(a, b) <= UP_AND_DOWN + RANGE_SLACK;

/** Seen from above, from each firer to the nearest target model that is not too far up or down; none for units well apart. */
export function spansAcross(ruler: Ruler): Span[] {
  if (ruler.isWellBeyond(Math.hypot(ENGAGEMENT, UP_AND_DOWN))) return [];
  return ruler.firers.flatMap((firer) => {
    const level = ruler.targets.filter((target) => isLevelWith(firer, target));
    return level.length > 0 ? ruler.between([firer], level, EXACT_INCHES) : [];
  });
}

export const isEngaging = ({ distance }: Span): boolean => distance <= ENGAGEMENT + RANGE_SLACK;

export const engagedWith = engagementBy(fieldOf, (ruler) => spansAcross(ruler).some(isEngaging));

export function straysOf(game: PlacedGame, unit: PlacedUnit): ModelId[] {
  const within = (limit: number) => (a: Fighter, b: Fighter, slack: number) =>
    isLevelWith(a, b) && isWithin(a, b, limit + slack);
  const formation = { links: within(LINK), near: within(SPREAD), oneChain: settingOf(game, RULES.oneChain) };
  return straysFrom(fieldOf(game).fighters(unit), formation);
}

/** Undefined where its list does not say. */
export const moveOf = (unit: PlacedUnit): number | undefined => unit.move ?? (unit.complete && USUAL_MOVE);

export function movesOf(game: PlacedGame, unit: PlacedUnit): Record<'normal' | 'advance' | 'fallBack', number | null> {
  const move = moveOf(unit) ?? null;
  return engagedWith(game, unit).length > 0
    ? { normal: 0, advance: 0, fallBack: move }
    : { normal: move, advance: move === null ? null : move + ADVANCE, fallBack: 0 };
}

/** Why a unit may charge nobody, if so. */
export function chargeBar(game: PlacedGame, unit: PlacedUnit): string | undefined {
  const { advanced, fellBack } = stateOf(unit);
  if (engagedWith(game, unit).length > 0) return 'while engaged';
  return advanced ? 'after an Advance' : fellBack ? 'after Falling Back' : undefined;
}

export const rollFor = (distance: number): number => Math.max(2, Math.ceil(distance - RANGE_SLACK));

export const enemyZonesOf = (game: PlacedGame, unit: PlacedUnit): Region[] =>
  game.zones.flatMap(({ side, region }) => (side === undefined || sameSide(unit, { side }) ? [] : [region]));

function keepsToEdges({ table }: PlacedGame, unit: PlacedUnit): boolean {
  const rim = ARRIVAL.fromEdge + RANGE_SLACK;
  const middle = { width: table.width - 2 * rim, depth: table.depth - 2 * rim };
  if (middle.width <= 0 || middle.depth <= 0) return true;
  const points = tableCorners(middle).map(([x, y]): Point => [x + rim, y + rim]);
  return modelsOnTable(unit).every(({ footprint }) => distanceBetween(footprint, { shape: 'polygon', points }) > 0);
}

/** What keeps a unit from having come from reserves, this round, to where it stands. */
export function arrivalFaults(game: PlacedGame, unit: PlacedUnit): string[] {
  const [field, tape] = [fieldOf(game), tapeOf(game)];
  const tooNear = enemiesOf(game, unit).flatMap((enemy) => {
    const { from, to, distance } = closestPair(field.fighters(unit), field.fighters(enemy));
    const gap = lengthWords(tape, { distance, error: errorBetween(from, to) });
    const fault = `it is ${gap} from ${nameOf(enemy)}, and must be more than ${reachFigure(tape, ARRIVAL.fromEnemies)}`;
    return distance <= ARRIVAL.fromEnemies + RANGE_SLACK ? fault : [];
  });
  const walksOn = !unitHas(unit, 'deepstrike');
  const trespasses = (zone: Region): boolean =>
    modelsOnTable(unit).some(({ footprint }) => placingOf(footprint, zone) !== 'outside');
  return [
    game.turn < ARRIVAL.round && `reserves come from round ${ARRIVAL.round}`,
    straysOf(game, unit).length > 0 && 'it is out of coherency',
    !isWhollyOnTable(game, unit) && 'it is not wholly on the table',
    ...tooNear,
    walksOn &&
      !keepsToEdges(game, unit) &&
      `it is not wholly within ${limitWords(tape, ARRIVAL.fromEdge)} of a table edge`,
    walksOn &&
      game.turn < ARRIVAL.enemyZoneRound &&
      enemyZonesOf(game, unit).some(trespasses) &&
      `the enemy’s zone is closed until round ${ARRIVAL.enemyZoneRound}`,
  ].filter((fault) => typeof fault === 'string');
}
