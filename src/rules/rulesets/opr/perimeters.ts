import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { isOnTable, nameOf } from '../../../game/units/units';
import { placingOf } from '../../../geometry/boundary';
import { outlineOf } from '../../../geometry/footprint';
import { convexHull } from '../../../geometry/hull';
import { memoised } from '../../../geometry/memoised';
import { circleGap } from '../../../geometry/nearest';
import type { Polygon } from '../../../geometry/polygon';
import { prismOf, type Body, type Prism, type Screen } from '../../../geometry/sight';
import type { Battlefield } from '../../kit/battlefield';
import { once } from '../../kit/shoot-and-charge/encounter';
import { circleOf } from '../../referee/nearby';
import { RULES } from './settings';
import { fieldOf, groundOf } from './terrain';

const names = new WeakMap<Prism, string>();

/** The name of the unit that a prism stands for, if it is not terrain. */
export const nameOfBlocker = (prism: Prism): string | undefined => names.get(prism);

/** No line passes under a model on a hill, and lines are far quicker to find where nothing hangs overhead. */
const undersideOf = ({ bottom, within }: Body): number =>
  within.some((prism) => prism.effect === 'solid' && prism.bottom === 0 && prism.top === bottom) ? 0 : bottom;

/** A unit as it stops lines: whole, unless one of the two models stands within its perimeter or `byModel` is set. */
function screenFor(unit: PlacedUnit, field: Battlefield, byModel: boolean): Screen {
  const outlines = once(() => field.fighters(unit).map(({ outline, footprint }) => outline ?? outlineOf(footprint)));
  const standing = (outline: Polygon, bottom: number, top: number): Prism => {
    const prism = prismOf({ region: [outline], bottom, top, standable: false }, 'solid');
    names.set(prism, nameOf(unit));
    return prism;
  };
  const { center, radius } = circleOf(unit);
  const whole = once(() =>
    standing(convexHull(outlines().flat()), 0, Math.max(...field.fighters(unit).map(({ top }) => top))),
  );
  const isOver = memoised((body: Body) => placingOf(body.footprint, whole().region) !== 'outside');
  const overlaps = (body: Body): boolean => circleGap(body, { center, radius }) <= 0 && isOver(body);
  const instead = once(() => field.fighters(unit).map((one, i) => standing(outlines()[i]!, undersideOf(one), one.top)));
  return { center, radius, whole, instead, spares: byModel ? () => true : overlaps };
}

/** A change of house rules makes a new battlefield. */
const unitScreensIn = memoised((field: Battlefield, byModel: boolean) =>
  memoised((unit: PlacedUnit) => screenFor(unit, field, byModel)),
);

/** All that stops lines: the terrain, and every unit but these. */
export function screensBut(game: PlacedGame, ...own: PlacedUnit[]): readonly Screen[] {
  const blocking = settingOf(game, RULES.unitsBlock);
  const others = game.units.filter(
    (unit) => blocking !== 'none' && isOnTable(unit) && !own.some(({ id }) => id === unit.id),
  );
  return [...groundOf(game).screens, ...others.map(unitScreensIn(fieldOf(game), blocking === 'models'))];
}
