import { onBase, type Base } from '../../game/army/base';
import type { Board } from '../../game/board/board';
import type { Game, Model, Unit } from '../../game/game';
import type { Misfit } from '../../game/units/heirs';
import type { ModelId, TrackId } from '../../game/ids';
import { groupOf } from '../../game/army/loadout';
import type { Likeness } from '../../game/history/saved-game';
import { centerOf, outerRadius, type Footprint } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import { ALIKE, looksApart, UNLIKE, type Looks } from '../../tracking/looks';

/** How the camera last saw each model and stray. A model keeps its likeness while it is off the table. */
export type Likenesses = ReadonlyMap<ModelId, Likeness>;

export const NO_LIKENESSES: Likenesses = new Map();

const modelsOf = ({ models, waiting = [] }: Unit): Model[] => [...models, ...waiting];

export function noteLikenesses(known: Likenesses, board: Board, looks?: ReadonlyMap<TrackId, Looks>): Likenesses {
  const { game, sighted, strays } = board;
  const tracks = new Map(strays);
  for (const binding of game.bindings) if ('track' in binding) tracks.set(binding.model, binding.track);
  const next = new Map<ModelId, Likeness>();
  for (const { id } of game.units.flatMap(modelsOf)) if (known.has(id)) next.set(id, known.get(id)!);
  for (const [id, { footprint }] of sighted) {
    const seen = tracks.has(id) ? looks?.get(tracks.get(id)!) : undefined;
    next.set(id, { id, radius: outerRadius(footprint), looks: seen?.length ? seen : next.get(id)?.looks });
  }
  return next;
}

/** What a restart would otherwise lose, since the camera can look at the others again. */
export const likenessesToSave = (known: Likenesses, { units }: Board['game']): Likeness[] =>
  units
    .flatMap(({ models, waiting = [] }) => [...models.filter(({ missing, doubt }) => missing ?? doubt), ...waiting])
    .flatMap(({ id }) => known.get(id) ?? [])
    .map((one) => ({ ...one, looks: one.looks?.map((share) => Number(share.toPrecision(3))) }));

/** How far a miniature's looks are from the most alike of these models; undefined if there is nothing to compare. */
export function looksFrom(known: Likenesses, miniature: ModelId, models: readonly Model[]): number | undefined {
  const own = known.get(miniature)?.looks;
  const distances = models.flatMap(({ id }) => {
    const other = known.get(id)?.looks;
    return own && other?.length === own.length ? looksApart(own, other) : [];
  });
  return distances.length > 0 ? Math.min(...distances) : undefined;
}

/** Inches. No hull is smaller, though the camera may take one for a large base. */
const LEAST_HULL_RADIUS = 1;

const ratioOf = (a: number, b: number): number => Math.max(a / b, b / a);

function ratioToBase(footprint: Footprint, base: Base): number {
  const radius = outerRadius(footprint);
  return base.shape === 'hull'
    ? Math.max(1, LEAST_HULL_RADIUS / radius)
    : ratioOf(radius, outerRadius(onBase(footprint, base)));
}

/** How many times larger or smaller a footprint is than each size that is known of a model: as seen, and as told. */
function sizeRatios(known: Likenesses, footprint: Footprint, unit: Unit, model: Model): number[] {
  const [seen, told] = [known.get(model.id)?.radius, model.base ?? groupOf(unit, model)?.base ?? unit.base];
  return [...(seen ? [ratioOf(outerRadius(footprint), seen)] : []), ...(told ? [ratioToBase(footprint, told)] : [])];
}

/** Likewise than the nearest size in a unit; undefined if none is known. */
export function sizeRatioTo(known: Likenesses, footprint: Footprint, unit: Unit): number | undefined {
  const listed = [unit, ...(unit.groups ?? [])].flatMap(({ base }) => (base ? ratioToBase(footprint, base) : []));
  const ratios = [...listed, ...modelsOf(unit).flatMap((model) => sizeRatios(known, footprint, unit, model))];
  return ratios.length > 0 ? Math.min(...ratios) : undefined;
}

/** 1 for a 40 mm base against a 28 mm one. */
export const sizeMisfit = (ratio: number): number => 2.8 * Math.log(ratio);

/** Little while the looks are alike, and 1 where they become unlike. */
export const looksMisfit = (distance: number): number =>
  0.5 * Math.min(distance, ALIKE) + (1 - 0.5 * ALIKE) * Math.max(0, (distance - ALIKE) / (UNLIKE - ALIKE));

/** Where nothing else tells models apart, each is the one that stood nearest. */
const MISFIT_PER_INCH = 0.005;

const unitHolding = ({ units }: Game, { id }: Model): Unit =>
  units.find((unit) => modelsOf(unit).some((model) => model.id === id))!;

export const misfitOn =
  ({ game, sighted, miniatures }: Board, known: Likenesses): Misfit =>
  (model, miniature) => {
    const { footprint } = sighted.get(miniature)!;
    const ratios = sizeRatios(known, footprint, unitHolding(game, model), model);
    const bySize = ratios.reduce((sum, ratio) => sum + sizeMisfit(ratio) / ratios.length, 0);
    const stood = miniatures.get(model.id)?.footprint;
    const byPlace = stood ? MISFIT_PER_INCH * apart(centerOf(stood), centerOf(footprint)) : 0;
    return bySize + looksMisfit(looksFrom(known, miniature, [model]) ?? 0) + byPlace;
  };
