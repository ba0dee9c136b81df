import { onBase } from '../../game/army/base';
import { flatTerrain, FLOOR_ERROR, floorUnder, LOWEST_FLOOR, onItsLevel } from '../../game/table/levels';
import type { BaseSize, Footprint } from '../../geometry/footprint';
import type { Piece } from '../../geometry/piece';
import { polygonContains } from '../../geometry/polygon';
import { MM_PER_INCH, toDegrees, type Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { apart } from '../../geometry/vector';
import { truePlace, type Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { BasePeak } from './base-peaks';
import { sidesMm, snapSize } from './base-sizes';

/** Woods and ruins stand on a plate that is about this thick. */
const PLATE = 0.1;
/** Below this estimated height, a model is at the foot of a hill. */
const LOWEST_HILLTOP = 0.4;

/** Whether models on a piece may stand at more than one height. */
export const hasLevels = ({ kind }: Terrain): boolean => kind === 'hill' || kind === 'ruin' || kind === 'building';

/**
 * The height that a base of this radius stands at. A known floor decides it. Otherwise `surface` is the network's
 * estimate, which the terrain confirms or refines.
 */
export function elevationAt(
  camera: Camera,
  apparent: Point,
  surface: number,
  terrain: readonly Terrain[],
  radius = 0,
): number {
  const floor = floorUnder(camera, apparent, radius, surface, terrain);
  if (floor !== undefined) return floor;
  const heights = terrain.map(({ kind, outline, height, floors }) => {
    const holds = (level: number): number =>
      level < camera.position[2] / 2 && polygonContains(outline, truePlace(camera, apparent, level)) ? level : 0;
    if (kind === 'hill') return surface < LOWEST_HILLTOP ? 0 : holds(height);
    if (kind === 'building' && surface >= LOWEST_FLOOR) return holds(height);
    if (kind === 'ruin' && !floors && surface >= LOWEST_FLOOR) return holds(Math.min(surface, height));
    if (kind === 'ruin') return holds(Math.min(surface, PLATE));
    return kind === 'woods' ? holds(PLATE) : 0;
  });
  return Math.max(0, ...heights);
}

/** Inches. The network overstates errors below this and understates those above, so its estimates are spread out. */
const FAIRLY_STATED_ERROR = 0.045;
/** Inches: what a careful calibration leaves. */
const CALIBRATION_ERROR = 0.025;
/** One picture gives the height of a hill or floor only to about this share. */
const ELEVATION_ERROR = 0.35;

/** Inches: a base that is hard to tell from its surroundings is placed worse than the network expects, by up to this. */
const DOUBT_ERROR = 0.5;
/** Widens typical errors until they cover 95% of range errors on crowded, camouflaged tables too. */
const COVERAGE = 1.4;

function footprintOf(peak: BasePeak, size: BaseSize, center: Point): Footprint {
  if (size.shape === 'round') return { ...size, center };
  // A rectangle's sides give its angle more exactly than its long axis does; the axis says which side is which.
  const quarterTurns = Math.round((peak.angle - peak.sideAngle) / (Math.PI / 2));
  const angle = size.shape === 'rect' ? peak.sideAngle + (quarterTurns * Math.PI) / 2 : peak.angle;
  return { ...size, center, angleDeg: (toDegrees(angle) + 180) % 180 };
}

/** Corrects a peak's place and size for its elevation, and snaps it to a real base. */
export function placeBase(
  peak: BasePeak,
  camera: Camera,
  elevation: number,
  listed?: readonly BaseSize[],
  terrain: readonly Terrain[] = [],
): Detection {
  const center = truePlace(camera, peak.center, elevation);
  const shrink = 1 - elevation / camera.position[2];
  const seen = { ...peak.size, lengthMm: peak.size.lengthMm * shrink, widthMm: peak.size.widthMm * shrink };
  const size = snapSize(seen, listed);
  const rimError = Math.abs(sidesMm(size)[0] - seen.lengthMm) / 2 / MM_PER_INCH;
  const sizeError = (peak.size.error * seen.lengthMm) / 2 / MM_PER_INCH;
  const stated = Math.hypot(peak.centerError, rimError, sizeError);
  const pictureError = stated * Math.sqrt(stated / FAIRLY_STATED_ERROR);
  const isOnFloor = terrain.some(({ floors }) => floors?.some(({ height }) => height === elevation));
  const parallaxError = (isOnFloor ? FLOOR_ERROR / elevation : ELEVATION_ERROR) * apart(center, peak.center);
  const doubt = DOUBT_ERROR * (1 - peak.confidence);
  return {
    footprint: footprintOf(peak, size, center),
    elevation,
    confidence: peak.confidence,
    uncertainty: Math.hypot(COVERAGE * Math.hypot(pictureError, parallaxError, CALIBRATION_ERROR), doubt),
  };
}

/** The share by which a size that has been snapped once may be out. */
const SIZE_STEP = 0.06;

/** Stands each base on the floor of `pieces` that it is seen on, and takes down those that nothing there holds up. */
export function standOnFloors<D extends Detection>(
  camera: Camera,
  models: readonly D[],
  pieces: readonly Piece[],
): D[] {
  return models.map((model) => {
    const moved = onItsLevel(camera, model, flatTerrain(pieces), true);
    if (moved === model || moved.footprint.shape === 'polygon') return moved;
    // What is nearer to the camera looks larger.
    const { footprint } = moved;
    const ratio = (camera.position[2] - moved.elevation) / (camera.position[2] - model.elevation);
    const [length, width] = sidesMm(footprint);
    const shapes = { round: -Infinity, oval: -Infinity, rect: -Infinity, [footprint.shape]: 0 };
    const size = snapSize({ lengthMm: length * ratio, widthMm: width * ratio, error: SIZE_STEP, shapes });
    return { ...moved, footprint: onBase(footprint, size) };
  });
}
