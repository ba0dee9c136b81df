import type { CameraPixel } from '../../geometry/spaces';
import { average } from '../../geometry/vector';
import type { Picture } from '../image';
import { greyMat, withMats } from '../opencv';
import { loadAruco, pixelsIn, refineParameters } from './aruco';

/** The printed sheets carry these markers of DICT_4X4_50. Any of them may lie on any corner. */
export const CORNER_MARKER_IDS = [0, 1, 2, 3];

/**
 * The table's corners, clockwise from the top left. Each is a marker's own first corner, so the printed size of the
 * markers plays no part.
 */
export async function findCornerMarkers(picture: Picture): Promise<CameraPixel[]> {
  const cv = await loadAruco();
  const corners = withMats((keep) => {
    const parameters = keep(new cv.aruco_DetectorParameters());
    parameters.cornerRefinementMethod = cv.CORNER_REFINE_SUBPIX;
    const dictionary = keep(cv.getPredefinedDictionary(cv.DICT_4X4_50));
    const detector = keep(new cv.aruco_ArucoDetector(dictionary, parameters, refineParameters(cv, keep)));
    const [quads, ids] = [keep(new cv.MatVector()), keep(new cv.Mat())];
    detector.detectMarkers(keep(greyMat(cv, picture)), quads, ids);
    return CORNER_MARKER_IDS.map((id) => ids.data32S.indexOf(id)).map((index) =>
      index < 0 ? undefined : pixelsIn(keep(quads.get(index)))[0],
    );
  });
  const missing = CORNER_MARKER_IDS.filter((_, i) => !corners[i]).map((id) => id + 1);
  if (missing.length > 0) {
    const which =
      missing.length === 4
        ? 'No corner marker is'
        : missing.length === 1
          ? `Marker ${missing[0]} is not`
          : `Markers ${missing.join(' and ')} are not`;
    throw new Error(`${which} in view. Each must lie flat, uncovered and wholly in the picture.`);
  }
  const found = corners as CameraPixel[];
  const [x, y] = average(found);
  return found.sort((a, b) => Math.atan2(a[1] - y, a[0] - x) - Math.atan2(b[1] - y, b[0] - x));
}
