import type { Game } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { hasLeft, type Miniature, type Miniatures } from '../../game/board/miniature';
import { findUnit } from '../../game/units/units';
import { centerOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import type { Action } from '../steps';

const isStanding = ({ state }: Miniature): boolean => state !== 'missing';

/** Adds the spots of these miniatures. It goes by place, since a model that leaves its unit may get another id. */
export const passOver = (spots: readonly Point[], sighted: Miniatures, models: readonly ModelId[]): Point[] => [
  ...spots,
  ...models
    .flatMap((id) => sighted.get(id) ?? [])
    .filter(isStanding)
    .map(({ footprint }) => centerOf(footprint)),
];

/** Whatever is set down on a spot that has been cleared is a new matter. */
export const stillPassedOver = (spots: readonly Point[], sighted: Miniatures): Point[] =>
  spots.filter((at) => [...sighted.values()].some((one) => isStanding(one) && !hasLeft(one.footprint, at)));

/** The models that an action takes out of their unit on purpose, and that nobody wants to be asked to put back. */
export function releasedBy(game: Game, action: Action): readonly ModelId[] {
  if (action.type === 'unassign') return action.models;
  if (action.type !== 'withdraw' && action.type !== 'remove-unit') return [];
  return findUnit(game, action.unit)?.models.map(({ id }) => id) ?? [];
}
