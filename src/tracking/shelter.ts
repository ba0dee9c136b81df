import { polygonContains } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import { truePlace, type Camera } from '../optics/camera';

const TALL_KINDS: readonly Terrain['kind'][] = ['building', 'woods', 'ruin', 'wall'];
const STEP = 0.25;

/** The piece of terrain between the camera and a model that appears at `apparent`, if there is one. */
export function terrainInTheWay(
  camera: Camera,
  terrain: readonly Terrain[],
  apparent: Point,
  elevation: number,
): Terrain | undefined {
  return terrain.find(({ kind, outline, height }) => {
    if (!TALL_KINDS.includes(kind)) return false;
    for (let z = elevation + STEP; z <= height; z += STEP) {
      if (polygonContains(outline, truePlace(camera, apparent, z))) return true;
    }
    return false;
  });
}
