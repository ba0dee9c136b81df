import { cheapestPairs } from '../../geometry/cheapest-pairs';
import type { Model } from '../game';
import type { ModelId } from '../ids';
import { isSame } from '../history/patch';

/** How badly a miniature fits what is known of a model: 0 for its double, and about 1 for one that is plainly another. */
export type Misfit = (model: Model, miniature: ModelId) => number;

/** One that fits worse than this is a model of its own, if its unit has room. */
const STRANGER = 1.5;
/** Exchanging two models must make the fit this much worse for the camera to have told them apart. */
const CLEARLY_WORSE = 0.3;

/**
 * Which absent model each of the `joining` miniatures is, for the best fit over all. As many as the unit has `room` for
 * may be none of them.
 */
export function dealHeirs(
  absent: readonly Model[],
  joining: readonly ModelId[],
  room: number,
  misfit: Misfit,
): Map<ModelId, ModelId> {
  if (absent.length === 0) return new Map();
  const strangers = Math.min(joining.length, Math.max(room, joining.length - absent.length));
  const costs = joining.map((miniature) => [
    ...absent.map((model) => misfit(model, miniature)),
    ...Array<number>(strangers).fill(STRANGER),
  ]);
  const pairs = cheapestPairs(costs, Math.max(...costs.flat()) + 1);
  return new Map(
    joining.flatMap((miniature, row) => {
      const model = absent[pairs.get(row)!];
      return model ? [[miniature, model.id] as const] : [];
    }),
  );
}

const traitsOf = ({ group, weapons, base }: Model): unknown => ({ group, weapons, base });

/** Those of `models` that could as well be another of them, with other weapons or another base. */
export function mixedUp(models: readonly Model[], heirs: ReadonlyMap<ModelId, ModelId>, misfit: Misfit): Set<ModelId> {
  const miniatures = new Map([...heirs].map(([miniature, model]) => [model, miniature]));
  const asIf = (model: Model, other: Model): number =>
    miniatures.has(other.id) ? misfit(model, miniatures.get(other.id)!) : 0;
  const couldBeExchanged = (a: Model, b: Model): boolean =>
    (miniatures.has(a.id) || miniatures.has(b.id)) &&
    !isSame(traitsOf(a), traitsOf(b)) &&
    asIf(a, b) + asIf(b, a) - asIf(a, a) - asIf(b, b) < CLEARLY_WORSE;
  return new Set(models.filter((a) => models.some((b) => couldBeExchanged(a, b))).map(({ id }) => id));
}
