// Where a model may be that left its place and has not been seen to land.
import { floorsSeenAt } from '../game/table/levels';
import { boundsContain, boundsOf, boundsOverlap, growBounds, tableBounds } from '../geometry/bounds';
import { centerOf, footprintContains, outerRadius } from '../geometry/footprint';
import { polygonContains } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import { apart } from '../geometry/vector';
import { truePlace, type Camera } from '../optics/camera';
import type { Refuge } from './identity';
import { apparentCenter, type Detection } from './observation';

const TALL_KINDS: readonly Terrain['kind'][] = ['building', 'woods', 'ruin', 'wall'];
/** Inches between the heights at which a line of sight is tried, and between the spots that are tried. */
const RISE = 0.25;
const SPACING = 0.5;
/** A base this many times wider can hide another behind its figure, which is about as tall as the base is wide. */
const BIGGER = 1.8;
/** Inches. Fingers set a model down this near to where the hand seems to stop. */
const HAND_REACH = 2.5;
/** Inches. Nothing hides the table from farther away. */
const LONGEST_SHADOW = 6;
/** Inches. Spots that are offered to the players lie this far apart. */
const DISTINCT = 2;
const MOST_SPOTS = 3;
const LEAST_UNCERTAINTY = 0.5;

export interface Scenery {
  readonly camera: Camera;
  readonly terrain: readonly Terrain[];
  readonly models: readonly Detection[];
}

export interface Clues {
  /** Where a hand stopped and nothing was seen to come or go. */
  readonly idle: readonly Point[];
  /** Where the rest of its unit landed in the same move. */
  readonly mates: readonly Point[];
  /** Where else a hand stopped, and where the model stood. */
  readonly weak: readonly Point[];
}

/** Whether something stands between the camera and a base of this radius on the ground. */
export function isOutOfView({ camera, terrain, models }: Scenery, spot: Point, radius: number): boolean {
  const crosses = (height: number, isInside: (point: Point) => boolean): boolean => {
    for (let z = RISE; z <= height; z += RISE) if (isInside(truePlace(camera, spot, z))) return true;
    return false;
  };
  return (
    terrain.some(
      ({ kind, outline, height }) =>
        TALL_KINDS.includes(kind) && crosses(height, (point) => polygonContains(outline, point)),
    ) ||
    models.some(({ footprint, elevation }) => {
      const size = outerRadius(footprint);
      if (size < BIGGER * radius || apart(centerOf(footprint), spot) > size + LONGEST_SHADOW) return false;
      return crosses(elevation + 2 * size, (point) => footprintContains(footprint, point));
    })
  );
}

/** Whether a model stands on the first floor that the camera's line of sight to it meets. */
export const isOnTopFloor = ({ camera, terrain }: Scenery, model: Detection): boolean =>
  model.elevation > 0 && floorsSeenAt(camera, apparentCenter(camera, model), terrain)[0] === model.elevation;

/** The free, hidden spots near `clues`, nearest first. */
function spotsNear(all: Scenery, clues: readonly Point[], radius: number): Point[] {
  const around = growBounds(boundsOf(clues), HAND_REACH + LONGEST_SHADOW);
  const scenery = {
    camera: all.camera,
    terrain: all.terrain.filter(({ outline }) => boundsOverlap(boundsOf(outline), around)),
    models: all.models.filter(({ footprint }) => boundsContain(around, centerOf(footprint))),
  };
  const table = tableBounds(scenery.camera.table);
  const steps = Array.from({ length: (2 * HAND_REACH) / SPACING + 1 }, (_, i) => i * SPACING - HAND_REACH);
  const isFree = (spot: Point): boolean =>
    scenery.models.every(({ footprint, elevation }) => {
      const clearance = footprint.shape === 'round' ? outerRadius(footprint) + radius : radius;
      return elevation > 1 || (apart(centerOf(footprint), spot) >= clearance && !footprintContains(footprint, spot));
    });
  const remoteness = (spot: Point): number => -clues.reduce((sum, clue) => sum + Math.exp(-apart(clue, spot)), 0);
  const snap = (inches: number): number => Math.round(inches / SPACING) * SPACING;
  const tried = clues.flatMap(([x, y]) =>
    steps.flatMap((dx) => steps.map((dy): Point => [snap(x + dx), snap(y + dy)])),
  );
  return [...new Map(tried.map((spot) => [spot.join(), spot])).values()]
    .filter((spot) => boundsContain(table, spot) && clues.some((clue) => apart(clue, spot) <= HAND_REACH))
    .filter((spot) => isOutOfView(scenery, spot, radius) && isFree(spot))
    .map((spot) => ({ spot, remoteness: remoteness(spot) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .map(({ spot }) => spot);
}

/** With a `refuge`, the clues agree on one hidden place. Without, the players must be asked. `isLed`: more than a weak clue leads to some. */
export function findHidingPlace(
  scenery: Scenery,
  { idle, mates, weak }: Clues,
  radius: number,
): { refuge?: Refuge; likelySpots: Point[]; isLed: boolean } {
  const byHand = spotsNear(scenery, idle, radius);
  const likely = byHand.length > 0 ? byHand : spotsNear(scenery, mates, radius);
  const distinct: Point[] = [];
  for (const spot of [...likely, ...spotsNear(scenery, weak, radius)]) {
    if (distinct.length < MOST_SPOTS && distinct.every((other) => apart(other, spot) >= DISTINCT)) distinct.push(spot);
  }
  const [center] = likely;
  const spread = center ? Math.max(...likely.map((spot) => apart(spot, center))) : Infinity;
  if (!center || spread > 2 * HAND_REACH) return { likelySpots: distinct, isLed: !!center };
  return {
    refuge: { center, uncertainty: Math.max(LEAST_UNCERTAINTY, spread) },
    likelySpots: distinct.slice(1),
    isLed: true,
  };
}
