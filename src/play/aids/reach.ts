import type { PlacedGame, PlacedUnit } from '../../game/game';
import { enemiesOf, nameOf } from '../../game/units/units';
import { centerOf, type Footprint } from '../../geometry/footprint';
import { clearOfAll } from '../../geometry/near-spot';
import { swell, type Region } from '../../geometry/region';
import type { Hindrance } from '../../geometry/route/going';
import { halfWidthOf, reachFrom } from '../../geometry/route/route';
import { limitText } from '../../geometry/tape';
import { traceGround } from '../../geometry/trace';
import { shading } from '../../overlay/play/shading';
import type { Pace } from '../../rules/planning';
import { chosenOf, footprintsOf, type Answer, type Asking } from './answer';

const STEP = 0.3;
/** Inches. Bases that differ by less share one search, as the smaller of them. */
const SIZE_STEP = 0.05;

/** The ground that the unit's bases can cover at the end of a move. */
export function groundReached(
  game: PlacedGame,
  unit: PlacedUnit,
  hindrances: readonly Hindrance[],
  { inches, keepsOff }: Pace,
): Region[] {
  const sizes = new Map<number, Footprint[]>();
  for (const footprint of footprintsOf(unit)) {
    const radius = Math.floor(halfWidthOf(footprint) / SIZE_STEP + 1e-6) * SIZE_STEP;
    sizes.set(radius, [...(sizes.get(radius) ?? []), footprint]);
  }
  const grounds = [...sizes.values()].flatMap((footprints) => {
    const [starts, radius] = [footprints.map(centerOf), Math.min(...footprints.map(halfWidthOf))];
    const { bounds, reaches } = reachFrom(game.table, hindrances, starts, radius, inches);
    const enemies = keepsOff === undefined ? [] : footprintsOf(...enemiesOf(game, unit));
    const isClear = clearOfAll(enemies.map((footprint) => ({ footprint, distance: radius + keepsOff! })));
    return swell(
      traceGround(bounds, STEP, (at) => reaches(at) && isClear(at)),
      radius,
      0.02,
    );
  });
  return sizes.size > 1 ? swell(grounds, 0.001, 0.02) : grounds;
}

export function reach({ aid, game, planning, tape, unit, chosen }: Asking): Answer {
  const paces = planning.paces(game, unit).filter(({ inches }) => inches > 0);
  const pace = aid.radius ? { name: 'Move', inches: aid.radius } : chosenOf(paces, aid);
  if (!pace) return { notes: [{ text: `${nameOf(unit)} has no move now, or none in its profile. Type a distance.` }] };
  const ground = groundReached(game, chosen, planning.hindrances(game, unit), pace);
  const keepsOff = pace.keepsOff ? `, more than ${limitText(tape, pace.keepsOff)} from enemies` : '';
  return {
    choices: paces.map(({ name, inches }) => `${name} ${limitText(tape, inches)}`),
    lines: shading(ground, 'sky', footprintsOf(...game.units)),
    notes: [{ text: `Where a base can end a move of ${limitText(tape, pace.inches)}${keepsOff}`, tone: 'sky' }],
  };
}
