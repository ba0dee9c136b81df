import type { ModelId } from '../../game/ids';
import { hasLeft, type Miniature, type Miniatures } from '../../game/board/miniature';
import { centerOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import type { Attention } from '../screens/attention';

const isStanding = ({ state }: Miniature): boolean => state !== 'missing';

/** Adds the spots of these miniatures. It goes by place, since a model that leaves its unit may get another id. */
const passOver = (spots: readonly Point[], sighted: Miniatures, models: readonly ModelId[]): Point[] => [
  ...spots,
  ...models
    .flatMap((id) => sighted.get(id) ?? [])
    .filter(isStanding)
    .map(({ footprint }) => centerOf(footprint)),
];

const isTaken = (spot: Point, sighted: Miniatures): boolean =>
  [...sighted.values()].some((one) => isStanding(one) && !hasLeft(one.footprint, spot));

/** Whatever is set down on a spot that the camera has seen cleared is a new matter. */
export const stillPassedOver = (spots: readonly Point[], before: Miniatures, after: Miniatures): Point[] =>
  spots.filter((spot) => isTaken(spot, after) || !isTaken(spot, before));

/** For models that are taken out of their unit on purpose, and that nobody wants to be asked to put back. */
export const released = (
  { attention, sighted }: { attention: Attention; sighted: Miniatures },
  models: readonly ModelId[],
): Partial<Attention> => ({ passedOver: passOver(attention.passedOver, sighted, models) });
