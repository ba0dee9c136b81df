import { centerOf } from '../../geometry/footprint';
import { STOREY, type Piece } from '../../geometry/piece';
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

interface Table extends Pick<Game, 'eye'> {
  readonly terrain: readonly Piece[];
}

/** Inches from a floor's edge within which the picture does not say whether a base is on it. */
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
  if (!upstairsIn(terrain, model)) return undefined;
  const at = centerOf(model.footprint);
  const lower = floorsOver(terrain, at).findLast(({ height }) => height < model.elevation - SAME_FLOOR)?.height;
  const elevation = lower ?? groundAt(terrain, at);
  // At a floor's edge it was seen past the floor. Farther in, the players have left it on top for want of room below.
  const camera = eye && isInView ? { position: eye } : undefined;
  if (!camera) return { ...model, elevation };
  const wellOn = floorsSeenAt(camera, apparentPlace(camera, at, model.elevation), flatTerrain(terrain), TAKEN_ON_TRUST);
  return wellOn.length > 0 ? { ...model, elevation } : atLevel(camera, model, elevation);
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
