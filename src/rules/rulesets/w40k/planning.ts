import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { HIDE_RANGES } from '../../../game/table-rules';
import { enemiesOf } from '../../../game/units/units';
import { limitWords } from '../../../game/words/lengths';
import { distanceToBoundary } from '../../../geometry/boundary';
import { spot } from '../../../geometry/footprint';
import { thoseNear } from '../../../geometry/near-spot';
import type { Hindrance } from '../../../geometry/route/going';
import { isOver, outlookPast, viewshed, type Prism } from '../../../geometry/sight';
import type { Point } from '../../../geometry/spaces';
import { apart } from '../../../geometry/vector';
import { basesOf, hasHull, IMPASSABLE, obstructionsOf, PASSABLE, ruledOn } from '../../kit/hindrances';
import { unitHas } from '../../kit/keywords';
import { tapeOf } from '../../kit/shoot-and-charge/encounter';
import type { Arrival, Pace, Seen, Threat } from '../../planning';
import type { Planning, Verdict } from '../../ruleset';
import { goneToGroundRange, hidesModels, LARGE } from './concealment';
import { ADVANCE, ARRIVAL, CHARGE_RANGE, enemyZonesOf, engagedWith, ENGAGEMENT, moveOf, rollFor } from './positions';
import { RULES } from './settings';
import { stateOf } from './state';
import { fieldOf, groundOf, LOW_WALL, TUCKED_IN } from './terrain';
import type { Facts } from './verdict';

const AVERAGE_CHARGE = 7;
/** Inches. Hardly a Move is longer. */
const FASTEST_LIKELY = 14;

function paces(game: PlacedGame, unit: PlacedUnit): Pace[] {
  const [inches, keepsOff] = [moveOf(unit), ENGAGEMENT];
  if (inches === undefined) return [];
  if (engagedWith(game, unit).length > 0) return [{ name: 'Fall Back', inches, keepsOff, state: { fellBack: true } }];
  return [
    { name: 'Move', inches, keepsOff },
    { name: 'Advance', inches: inches + ADVANCE, keepsOff, state: { advanced: true } },
  ];
}

function hindrances(game: PlacedGame, unit: PlacedUnit): Hindrance[] {
  if (unitHas(unit, 'fly')) return [];
  // Many lists give no keywords, so a unit goes on foot unless it plainly does not.
  const onFoot = !hasHull(unit) && !unitHas(unit, ...LARGE, 'mounted');
  const terrain = game.terrain.flatMap(
    (piece) =>
      ruledOn(piece) ??
      obstructionsOf(game, piece)
        .filter(({ rise, standable }) => rise > LOW_WALL && (standable || !onFoot))
        .map(({ region, rise }) => ({ region, climb: rise })),
  );
  const breaksAway = stateOf(unit).fellBack || engagedWith(game, unit).length > 0;
  return [...terrain, ...(breaksAway ? [] : basesOf(enemiesOf(game, unit)))];
}

function threats(_game: PlacedGame, unit: PlacedUnit): Threat[] {
  const move = moveOf(unit);
  if (move === undefined) return [];
  return [
    { name: 'Move + average charge', inches: move + AVERAGE_CHARGE },
    { name: 'Move + longest charge', inches: move + CHARGE_RANGE },
  ];
}

/** The enemy's charge comes in its own turn, after a move of its own. */
function charge(game: PlacedGame, charger: PlacedUnit, target: PlacedUnit, { gap }: Verdict): string | undefined {
  const engaged = engagedWith(game, charger);
  if (engaged.length > 0) return engaged.includes(target) ? 'Engaged with it' : undefined;
  const move = moveOf(charger);
  const afterMove = Math.max(ENGAGEMENT + 0.01, gap.distance - (move ?? FASTEST_LIKELY));
  if (afterMove > CHARGE_RANGE) return undefined;
  if (move === undefined) return 'A charge depends on its Move, which the list does not give';
  const standing = gap.distance <= CHARGE_RANGE ? `${rollFor(gap.distance)}+, or ` : '';
  return `Charge needs ${standing}${rollFor(afterMove)}+ after its move`;
}

const isTuckedIn = (area: Prism, at: Point): boolean =>
  area.piece?.kind === 'wall' &&
  apart(area.center, at) <= area.radius + TUCKED_IN &&
  distanceToBoundary(spot(at), area.region) <= TUCKED_IN;

function sight(game: PlacedGame, unit: PlacedUnit): Seen[] {
  const [field, { screens, areas }, detection] = [fieldOf(game), groundOf(game), settingOf(game, RULES.detectionRange)];
  const tape = tapeOf(game);
  const outlook = {
    ...outlookPast(field.scene, screens),
    seesInto: (area: Prism, at: Point) => isOver(area, at) || isTuckedIn(area, at),
  };
  const sees = viewshed(field.fighters(unit), outlook);
  // Nearer than this, not even a model that has Gone to Ground is missed.
  const sure = goneToGroundRange(game);
  const detects = viewshed(field.fighters(unit), { ...outlook, range: settingOf(game, HIDE_RANGES) ? 0 : sure });
  const hiding = areas.filter((area) => hidesModels(game, area)).map(({ prism }) => prism);
  const hidingNear = thoseNear(hiding, TUCKED_IN);
  const mayHide = (at: Point): boolean => hidingNear(at).some((area) => outlook.seesInto(area, at));
  return [
    { name: 'Visible', sees: (at) => (mayHide(at) ? detects(at) : sees(at)) },
    {
      name: `Visible, unless Hidden and beyond ${limitWords(tape, detection)}${sure < detection ? ` (${limitWords(tape, sure)} if Gone to Ground)` : ''}`,
      sees: (at) => mayHide(at) && sees(at),
    },
  ];
}

function arrivals(game: PlacedGame, unit: PlacedUnit): Arrival[] {
  const [keepsOff, regions] = [(): number => ARRIVAL.fromEnemies, enemyZonesOf(game, unit)];
  const barred = game.turn < ARRIVAL.round ? `Reserves come from round ${ARRIVAL.round}.` : undefined;
  const outside = game.turn < ARRIVAL.enemyZoneRound ? { regions, by: 0 } : undefined;
  const infiltrates = game.turn === 1 && unitHas(unit, 'infiltrators');
  return [
    ...(infiltrates ? [{ name: 'Infiltrate', keepsOff, outside: { regions, by: ARRIVAL.fromEnemies } }] : []),
    ...(unitHas(unit, 'deepstrike') ? [{ name: 'Deep Strike', barred, keepsOff }] : []),
    { name: 'From a table edge', barred, keepsOff, nearEdge: ARRIVAL.fromEdge, outside },
  ];
}

export const PLANNING: Planning = {
  settings: [],
  traits: [PASSABLE, IMPASSABLE],
  paces,
  hindrances,
  climbsFreely: (unit) => unitHas(unit, 'fly'),
  threats,
  sees: ({ facts }: Verdict<Facts>) => facts.seenBy > 0,
  charge,
  sight,
  arrivals,
  deploysAnywhere: (unit) => unitHas(unit, 'infiltrators'),
};
