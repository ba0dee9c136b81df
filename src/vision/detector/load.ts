import { boundsArea, boundsContain, boundsOf, boundsOverlap, tableBounds, type Bounds } from '../../geometry/bounds';
import { centerOf } from '../../geometry/footprint';
import { polygonCentroid, polygonContains } from '../../geometry/polygon';
import { MM_PER_INCH, type Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { apparentPlace, type Camera } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { Crop } from '../image';
import { loadOpenCv } from '../opencv';
import { AREA_NETWORK, readArms, readHulls, readTerrain, standingHeight } from './areas';
import { BASE_NETWORK, basePeaks, type BasePeak } from './base-peaks';
import { withoutOverlaps } from './crowding';
import { wasAlreadyThere } from './learned-table';
import { loadNetwork, windowFor } from './network';
import { elevationAt, hasLevels, placeBase } from './place-base';
import { reusedMemory } from './planes';
import { pixelsUnder, rectifier } from './rectify';
import { DOUBTFUL, withSecondLook } from './second-look';
import { withPooledSizes } from './squad-sizes';
import type { Detector, DetectorOptions, Findings, Scope, Search } from './types';

/** Even a search for bases needs the area network where it must tell which level a model stands on. */
function needsAreas(camera: Camera, region: Bounds, { basesOnly, terrain }: Scope): boolean {
  const seenIn = ({ outline, height }: Terrain): Bounds =>
    boundsOf(outline.flatMap((point) => [point, apparentPlace(camera, point, height)]));
  return !basesOnly || !terrain || terrain.some((piece) => hasLevels(piece) && boundsOverlap(seenIn(piece), region));
}

/** Inches of context for a tight search. */
const TIGHT_CONTEXT = 1.2;

const baseWindow = (camera: Camera, region: Bounds, { tight }: Scope): Bounds =>
  windowFor(tight ? { ...BASE_NETWORK, context: TIGHT_CONTEXT } : BASE_NETWORK, camera, region);

/** The area network's window always holds the base network's. */
const viewFor = (camera: Camera, region: Bounds, scope: Scope): Bounds =>
  needsAreas(camera, region, scope) ? windowFor(AREA_NETWORK, camera, region) : baseWindow(camera, region, scope);

/** Throws a ModelError if a model file is missing, damaged or of another kind. */
export async function loadDetector({ modelsFolder }: DetectorOptions): Promise<Detector> {
  const baseNetwork = await loadNetwork(modelsFolder, BASE_NETWORK);
  // An arena would keep a whole table's worth of memory, and speeds up only that rare search.
  const areaNetwork = await loadNetwork(modelsFolder, AREA_NETWORK, { enableCpuMemArena: false });
  const cv = await loadOpenCv();
  const viewHolding = rectifier();
  const cutMemory = reusedMemory();

  async function find(crop: Crop, search: Search): Promise<Findings> {
    const { camera, region, terrain: known, minConfidence = 0.5, sizes, learned, hasty } = search;
    const table = tableBounds(camera.table);
    if (!boundsOverlap(region, table)) return { models: [], terrain: [], hands: [], peaks: [] };
    const [bounds, window] = [viewFor(camera, region, search), baseWindow(camera, region, search)];
    const { full, half } = viewHolding(crop, camera, bounds);
    const areaMaps = needsAreas(camera, region, search)
      ? await areaNetwork(half.cut(bounds, cutMemory), camera)
      : undefined;
    const worthCutting = boundsArea(window) < 0.95 * boundsArea(full.bounds);
    const baseMaps = await baseNetwork(worthCutting ? full.cut(window, cutMemory) : full, camera);

    const hands = areaMaps ? readArms(cv, areaMaps) : [];
    const inView = (place: Point): boolean => !hands.some((hand) => polygonContains(hand, place));
    const hulls = (areaMaps ? readHulls(cv, areaMaps) : []).filter(({ footprint }) => inView(centerOf(footprint)));
    const terrain =
      known ?? (areaMaps ? readTerrain(cv, areaMaps) : []).filter(({ outline }) => inView(polygonCentroid(outline)));
    const firstLook = basePeaks(baseMaps, Math.min(minConfidence, DOUBTFUL.from));
    const settled = ({ center, confidence }: BasePeak): number | undefined =>
      boundsContain(region, center) && !hasty ? undefined : confidence;
    const peaks = await withSecondLook(firstLook, baseNetwork, full, baseMaps, camera, settled, search.thorough);
    const bases = withPooledSizes(peaks)
      .filter(({ confidence }) => confidence >= minConfidence)
      .map((peak) => {
        const surface = areaMaps ? standingHeight(areaMaps, peak.center) : 0;
        const radius = peak.size.lengthMm / MM_PER_INCH / 2;
        return placeBase(peak, camera, elevationAt(camera, peak.center, surface, terrain, radius), sizes, terrain);
      });

    const isNew = (model: Detection): boolean => !learned || !wasAlreadyThere(model, half, camera, learned);
    const isWanted = (place: Point, elevation = 0): boolean =>
      boundsContain(table, place) && boundsContain(region, apparentPlace(camera, place, elevation));
    const models = withoutOverlaps([...hulls, ...bases].filter(isNew));
    return {
      models: models.filter(({ footprint, elevation }) => isWanted(centerOf(footprint), elevation)),
      terrain: known ? [] : terrain.filter(({ outline }) => isWanted(polygonCentroid(outline))),
      hands,
      peaks,
    };
  }

  return {
    find,
    pixelsFor: (camera, region, scope = {}) => pixelsUnder(camera, viewFor(camera, region, scope)),
    picture: (crop, camera, bounds) => viewHolding(crop, camera, bounds).half.cut(bounds),
  };
}
