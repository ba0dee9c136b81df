import { tableCorners } from '../../geometry/spaces';
import { pixelsPerInch, type Camera } from '../../optics/camera';
import { invertHomography, type Homography } from '../../optics/homography';
import { PIXELS_PER_INCH } from '../detector/rectify';

/** The share of the detector's own resolution that the far corner of a halved picture must keep. */
const FINE_ENOUGH = 0.85;

/** The camera at half its size, if the detector would see as much in that: a quarter of the pixels to fetch and read. */
export function halvedIfFine(camera: Camera): Camera {
  const { image, table, focalPx } = camera;
  const coarsest = Math.min(...tableCorners(table).map((corner) => pixelsPerInch(camera, corner)));
  if (coarsest < 2 * FINE_ENOUGH * PIXELS_PER_INCH || image.width % 2 || image.height % 2) return camera;
  const [x, y, w] = camera.tableToIdeal;
  // Pixel 0 of the half lies midway between pixels 0 and 1 of the whole.
  const halve = (row: Homography[0]): Homography[0] => [
    row[0] / 2 - w[0] / 4,
    row[1] / 2 - w[1] / 4,
    row[2] / 2 - w[2] / 4,
  ];
  const tableToIdeal = [halve(x), halve(y), w] as const;
  return {
    ...camera,
    image: { width: image.width / 2, height: image.height / 2 },
    focalPx: focalPx / 2,
    tableToIdeal,
    idealToTable: invertHomography(tableToIdeal),
  };
}
