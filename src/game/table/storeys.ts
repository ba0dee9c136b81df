import { centerOf } from '../../geometry/footprint';
import { STOREY } from '../../geometry/piece';
import { regionContains } from '../../geometry/region';
import { apparentPlace } from '../../optics/camera';
import type { Game, Place } from '../game';
import {
  atLevel,
  flatTerrain,
  floorsOver,
  floorsSeenAt,
  groundAt,
  SAME_FLOOR,
  upstairsIn,
  type Standing,
} from './levels';

export const WAYS = ['up', 'down'] as const;
export type Way = (typeof WAYS)[number];

type Table = Pick<Game, 'terrain' | 'eye'>;

/** Inches by which a base may miss a floor that the players say it is on. */
const TAKEN_ON_TRUST = 0.75;

function above({ terrain, eye }: Table, model: Standing, isInView: boolean): Standing | undefined {
  const [at, least] = [centerOf(model.footprint), model.elevation + SAME_FLOOR];
  const camera = eye && isInView ? { position: eye } : undefined;
  const seenOn =
    camera &&
    floorsSeenAt(camera, apparentPlace(camera, at, model.elevation), flatTerrain(terrain), -TAKEN_ON_TRUST).findLast(
      (height) => height > least,
    );
  const overhead = floorsOver(terrain, at).find(({ height }) => height > least)?.height;
  if (overhead !== undefined && overhead < (seenOn ?? Infinity) - SAME_FLOOR) return { ...model, elevation: overhead };
  if (camera && seenOn !== undefined) return atLevel(camera, model, seenOn);
  // Of a ruin that nothing is built on, the floors are not known.
  const elevation = Math.max(model.elevation < SAME_FLOOR ? 0 : model.elevation, groundAt(terrain, at)) + STOREY;
  const raised = camera && elevation < camera.position[2] ? atLevel(camera, model, elevation) : { ...model, elevation };
  const mayHold = terrain.some(
    ({ kind, parts, height, footprint }) =>
      kind === 'ruin' &&
      parts.length === 0 &&
      elevation <= height &&
      regionContains(footprint, centerOf(raised.footprint)),
  );
  return mayHold ? raised : undefined;
}

function below({ terrain, eye }: Table, model: Standing, isInView: boolean): Standing | undefined {
  const ruin = upstairsIn(terrain, model)?.piece;
  if (!ruin) return undefined;
  const at = centerOf(model.footprint);
  const lower = floorsOver(terrain, at).findLast(({ height }) => height < model.elevation - SAME_FLOOR)?.height;
  const elevation = lower ?? groundAt(terrain, at);
  // It may be seen through a grating. Where that would put it outside the ruin, it was left on top for want of room.
  const seen = eye && isInView ? atLevel({ position: eye }, model, elevation) : undefined;
  const isThere = (place: Standing): boolean =>
    lower === undefined
      ? regionContains(ruin.footprint, centerOf(place.footprint))
      : floorsOver([ruin], centerOf(place.footprint)).some(({ height }) => height === lower);
  return seen && isThere(seen) ? seen : { ...model, elevation };
}

/** Where a model would stand a storey up or down. Undefined if there is none. */
export function aStoreyOn(
  table: Table,
  { footprint, elevation = 0, missing, doubt }: Place,
  way: Way,
): Standing | undefined {
  if (missing || footprint.shape === 'polygon') return undefined;
  return (way === 'up' ? above : below)(table, { footprint, elevation }, doubt !== 'hidden');
}
