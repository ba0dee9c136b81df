import { groupsWithin } from '../game/clusters';
import { distanceBetween, wholeInches } from '../geometry/distance';
import type { TableSize } from '../geometry/spaces';
import { clamp } from '../geometry/vector';
import { rangeUncertainty } from '../tracking/observation';
import type { TrackedModel } from '../tracking/tracked-model';
import { layOutLabels } from './label-layout';
import { haloOf, rimOf, ringOn, type Stroke } from './play/outlines';
import type { Line, Shape } from './shapes';

export interface Measuring {
  /** The id of the model that ranges are measured from. */
  readonly from?: string;
  /** The range that the ring shows, in whole inches. */
  readonly ring: number;
}

export interface Range {
  readonly model: TrackedModel;
  readonly distance: number;
  readonly inches: number;
  readonly uncertainty: number;
}

/** From one model to every other on the table, nearest first. */
export function rangesFrom(from: TrackedModel, models: readonly TrackedModel[]): Range[] {
  return models
    .filter(({ id, state }) => id !== from.id && state !== 'missing')
    .map((model) => {
      const distance = distanceBetween(from.footprint, model.footprint);
      return { model, distance, inches: wholeInches(distance), uncertainty: rangeUncertainty(from, model) };
    })
    .sort((a, b) => a.distance - b.distance);
}

/** Projected outlines stand this far off the bases, in inches, so that no light falls on them. */
const HALO = 0.25;

/** A thin line around every base or group of bases, for the projector. */
export function baseHalos(models: readonly TrackedModel[]): Line[] {
  const standing = new Map(models.filter(({ state }) => state !== 'missing').map((model) => [model.id, model]));
  // Group by group, so that only those that have moved are drawn anew.
  return groupsWithin([...standing.values()], 2 * HALO).flatMap((ids) =>
    haloOf(
      ids.map((id) => standing.get(id)!.footprint),
      HALO,
      { tone: 'sky', width: 0.04, only: 'projector' },
    ),
  );
}

function baseOutline({ footprint, elevation, state }: TrackedModel, selected: boolean): Line {
  const tone = selected ? 'yellow' : state === 'seen' ? 'sky' : 'grey';
  const style = { tone, width: selected ? 0.1 : 0.06, dashed: state !== 'seen', fill: selected ? 0.25 : 0 } as const;
  return rimOf(footprint, { elevation, only: 'screen', ...style });
}

/** Every base outlined and, from the chosen one, the range to each of the others and a range ring. */
export function measureOverlay(table: TableSize, models: readonly TrackedModel[], { from, ring }: Measuring): Shape[] {
  const standing = models.filter(({ state }) => state !== 'missing');
  const origin = standing.find(({ id }) => id === from);
  const outlines = standing.map((model) => baseOutline(model, model === origin));
  if (!origin) return outlines;

  const around = (distance: number, stroke: Stroke): Line[] => ringOn(table, [origin.footprint], distance, stroke);
  const size = clamp(Math.max(table.width, table.depth) / 60, 0.55, 1.1);
  const labels = rangesFrom(origin, standing).map(({ model, inches }) => ({
    beside: model.footprint,
    text: `${inches}″`,
    size,
    tone: inches <= ring ? ('green' as const) : ('white' as const),
    subject: model.id,
  }));
  return [
    // Ranges round down, so everything short of the next whole inch is within the ring.
    ...around(ring + 1, { tone: 'green', width: 0.12 }),
    ...around(HALO + 0.05, { tone: 'yellow', width: 0.14, only: 'projector' }),
    ...outlines,
    ...layOutLabels(
      labels,
      standing.map(({ footprint }) => footprint),
      table,
    ),
  ];
}
