import type { ModelId } from '../../game/ids';
import type { Board } from '../../game/board/board';
import { byId, hasLeft, isStanding, type Miniature, type Miniatures } from '../../game/board/miniature';
import { centerOf } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import type { Attention } from '../screens/attention';

/** Adds the spots of these miniatures. It goes by place, since a model that leaves its unit may get another id. */
const withSpotsOf = (spots: readonly Point[], sighted: Miniatures, models: readonly ModelId[]): Point[] => [
  ...spots,
  ...models
    .flatMap((id) => sighted.get(id) ?? [])
    .filter(isStanding)
    .map(({ footprint }) => centerOf(footprint)),
];

const isTaken = (spot: Point, sighted: Miniatures): boolean =>
  [...sighted.values()].some((one) => isStanding(one) && !hasLeft(one.footprint, spot));

/** Whatever is set down on a spot that the camera has seen cleared is a new matter. */
export const stillTaken = (spots: readonly Point[], before: Miniatures, after: Miniatures): Point[] =>
  spots.filter((spot) => isTaken(spot, after) || !isTaken(spot, before));

/** With the spots of the miniatures that have just been set down, and without those that have joined a unit. */
export function noteArrivals(spots: readonly Point[], before: Miniatures, { sighted, strays }: Board): Point[] {
  const isStray = ({ id }: Miniature): boolean => strays.has(id);
  const fresh = [...sighted.values()].filter(
    (one) => one.arrived && isStray(one) && spots.every((spot) => hasLeft(one.footprint, spot)),
  );
  const models = byId([...sighted.values()].filter((one) => !isStray(one)));
  const kept = stillTaken(spots, before, sighted).filter((spot) => !isTaken(spot, models));
  return withSpotsOf(
    kept,
    sighted,
    fresh.map(({ id }) => id),
  );
}

/** For models that are taken out of their unit on purpose, and that nobody wants to be asked to put back. */
export const released = (
  { attention, sighted }: { attention: Attention; sighted: Miniatures },
  models: readonly ModelId[],
): Partial<Attention> => ({ passedOver: withSpotsOf(attention.passedOver, sighted, models) });
