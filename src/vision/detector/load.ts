import { boundsContain, boundsOverlap, tableBounds } from '../../geometry/bounds';
import { centerOf } from '../../geometry/footprint';
import { polygonCentroid, polygonContains } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { apparentPlace } from '../../optics/camera';
import type { Detection } from '../../tracking/observation';
import type { Crop } from '../image';
import { loadOpenCv } from '../opencv';
import { AREA_NETWORK, readArms, readHulls, readTerrain, standingHeight } from './areas';
import { BASE_NETWORK, basePeaks } from './base-peaks';
import { withoutOverlaps } from './crowding';
import { wasAlreadyThere } from './learned-table';
import { loadNetwork, windowFor } from './network';
import { elevationAt, placeBase } from './place-base';
import { pixelsUnder, rectify } from './rectify';
import type { Detector, DetectorOptions, Findings, Search } from './types';

/** Lower it if miniatures are missed; raise it if scenery is taken for bases. */
const LEAST_BASE_CONFIDENCE = 0.4;

/** Throws a ModelError if a model file is missing, damaged or of another kind. */
export async function loadDetector({ modelsFolder }: DetectorOptions): Promise<Detector> {
  const baseNetwork = await loadNetwork(modelsFolder, BASE_NETWORK);
  const areaNetwork = await loadNetwork(modelsFolder, AREA_NETWORK);
  const cv = await loadOpenCv();

  async function find(crop: Crop, { camera, region, terrain: known, sizes, learned }: Search): Promise<Findings> {
    const table = tableBounds(camera.table);
    if (!boundsOverlap(region, table)) return { models: [], terrain: [], hands: [] };
    // The area network's window always holds the base network's.
    const view = rectify(crop, camera, windowFor(AREA_NETWORK, camera, region));
    const coarseView = view.halved();
    const areaMaps = await areaNetwork(coarseView, camera);
    const baseMaps = await baseNetwork(view.cut(windowFor(BASE_NETWORK, camera, region)), camera);

    const hands = readArms(cv, areaMaps);
    const terrain = known ?? readTerrain(cv, areaMaps);
    const bases = basePeaks(baseMaps, LEAST_BASE_CONFIDENCE).map((peak) => {
      const elevation = elevationAt(camera, peak.center, standingHeight(areaMaps, peak.center), terrain);
      return placeBase(peak, camera, elevation, sizes);
    });
    const isNew = (model: Detection): boolean => !learned || !wasAlreadyThere(model, coarseView, camera, learned);
    const isWanted = (place: Point, elevation = 0): boolean =>
      boundsContain(table, place) && boundsContain(region, apparentPlace(camera, place, elevation));
    const hulls = readHulls(cv, areaMaps).filter(
      ({ footprint }) => !hands.some((hand) => polygonContains(hand, centerOf(footprint))),
    );
    const models = withoutOverlaps([...hulls, ...bases].filter(isNew));
    return {
      models: models.filter(({ footprint, elevation }) => isWanted(centerOf(footprint), elevation)),
      terrain: known ? [] : terrain.filter(({ outline }) => isWanted(polygonCentroid(outline))),
      hands,
    };
  }

  return { find, pixelsFor: (camera, region) => pixelsUnder(camera, windowFor(AREA_NETWORK, camera, region)) };
}
