import type { PlacedUnit } from '../../../game/game';
import { capitalised } from '../../../game/words/wording';
import { placingOf } from '../../../geometry/boundary';
import type { Lookout, Prism, Sight } from '../../../geometry/sight';
import type { Point } from '../../../geometry/spaces';
import type { Battlefield, Fighter } from '../../kit/battlefield';
import { Ruling } from '../../kit/ruling';
import { stateOf } from './state';

/** Best first. Exposed is not among them: it is a state of the unit, and how its Visible models are reported. */
export const LEVELS = ['visible', 'obscured', 'concealed', 'hidden'] as const;
export type Level = (typeof LEVELS)[number];

const VISIBILITIES = ['visible', 'exposed', 'obscured', 'concealed', 'hidden'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export const VISIBILITY = new Ruling('visibility', 'Visibility', VISIBILITIES, capitalised, {
  tag: 'sight?',
  question: 'how well it is seen',
});

/** How one firing model sees one target model. */
export interface Glimpse {
  readonly level: Level;
  readonly firer: Fighter;
  readonly target: Fighter;
  readonly line: readonly [Point, Point];
  /** The terrain that gives the level, and whether the target is in it or behind it. */
  readonly cause?: Prism;
  readonly inside?: boolean;
}

const givesCover = ({ effect }: Prism): boolean => effect === 'area' || effect === 'rough';

const concealingArea = ({ within, bottom }: Fighter): Prism | undefined =>
  within.find(({ effect, top }) => effect === 'area' && bottom < top);

/** The best level that a model can have, wherever it is seen from. */
export const bestPossibleLevel = (target: Fighter): Level =>
  concealingArea(target) ? 'concealed' : target.touches.some(givesCover) ? 'obscured' : 'visible';

function levelOf(target: Fighter, { view, obstacle }: Sight): Pick<Glimpse, 'level' | 'cause' | 'inside'> {
  if (view === 'blocked') return { level: 'hidden', cause: obstacle };
  const area = concealingArea(target);
  if (area) return { level: 'concealed', cause: area, inside: true };
  if (view === 'screened') return { level: 'concealed', cause: obstacle };
  const cover = target.touches.find(givesCover);
  if (cover) return { level: 'obscured', cause: cover, inside: true };
  return view === 'partial' ? { level: 'obscured', cause: obstacle } : { level: 'visible' };
}

export function glimpse(firer: Fighter, target: Fighter, lookout: Lookout): Glimpse {
  const sight = lookout.look(firer, target);
  const { level, cause, inside } = levelOf(target, sight);
  return { level, firer, target, line: [sight.from, sight.to], cause, inside };
}

export function isExposed(field: Battlefield, unit: PlacedUnit): boolean {
  const { atTheDouble, exposed } = stateOf(unit);
  const onPaving = ({ bottom, touches, footprint }: Fighter): boolean =>
    bottom === 0 &&
    touches.some(({ effect }) => effect === 'paved') &&
    !touches.some(givesCover) &&
    field.scene.regions('paved').some((region) => placingOf(footprint, region) === 'inside');
  const fighters = field.fighters(unit);
  return Boolean(atTheDouble || exposed) || (fighters.length > 0 && fighters.every(onPaving));
}
