import type { CameraPixel } from '../../geometry/spaces';
import { apart, average } from '../../geometry/vector';
import { halfDiagonal, imageCenter, type ImageSize } from '../../optics/lens';
import type { LensFit, LensProgress } from '../../protocol/vision';
import type { Picture } from '../image';
import { greyMat, withMats } from '../opencv';
import { loadAruco, pixelsIn, refineParameters } from './aruco';

/** A ChArUco board of DICT_6X6_250 markers; `marker` is a marker's side as a share of a square's. */
export const LENS_BOARD = { columns: 5, rows: 7, marker: 0.5 } as const;

const LEAST_CORNERS = 8;
const VIEWS_NEEDED = 8;
/** A view counts as new when the board's middle is this far from where it was in all others, in half-diagonals. */
const NEW_PLACE = 0.2;

// OpenCV's calibration flags, which its JavaScript build does not name.
const FIX_ASPECT_RATIO = 0x2;
const ZERO_TANGENT_DIST = 0x8;
const FIX_K3 = 0x80;

/** The board's inner corners in one picture; `ids` number them row by row. */
export interface BoardView {
  readonly pixels: readonly CameraPixel[];
  readonly ids: readonly number[];
}

export async function findLensBoard(picture: Picture): Promise<BoardView | undefined> {
  const cv = await loadAruco();
  const { columns, rows, marker } = LENS_BOARD;
  const view = withMats((keep) => {
    const dictionary = keep(cv.getPredefinedDictionary(cv.DICT_6X6_250));
    const board = keep(
      new cv.aruco_CharucoBoard(new cv.Size(columns, rows), 1, marker, dictionary, keep(new cv.Mat())),
    );
    const parameters = [keep(new cv.aruco_CharucoParameters()), keep(new cv.aruco_DetectorParameters())] as const;
    const [corners, ids] = [keep(new cv.Mat()), keep(new cv.Mat())];
    keep(new cv.aruco_CharucoDetector(board, ...parameters, refineParameters(cv, keep))).detectBoard(
      keep(greyMat(cv, picture)),
      corners,
      ids,
    );
    return { pixels: pixelsIn(corners), ids: [...ids.data32S] };
  });
  return view.ids.length >= LEAST_CORNERS ? view : undefined;
}

/** The division model's coefficient that best follows OpenCV's polynomial, out to where the board was seen. */
function asDivision(k1: number, k2: number, focal: number, farthest: number): number {
  let [products, squares] = [0, 0];
  for (let step = 1; step <= 20; step++) {
    const ideal = (farthest * step) / 20;
    const seen = ideal * (1 + k1 * (ideal / focal) ** 2 + k2 * (ideal / focal) ** 4);
    products += (seen - ideal) * ideal * seen ** 2;
    squares += (ideal * seen ** 2) ** 2;
  }
  return products / squares;
}

/** Fits a lens with square pixels and radial distortion to views of the board. */
export async function fitLens(views: readonly BoardView[], image: ImageSize): Promise<LensFit> {
  const cv = await loadAruco();
  return withMats((keep) => {
    const [onBoard, inPicture] = [keep(new cv.MatVector()), keep(new cv.MatVector())];
    const across = LENS_BOARD.columns - 1;
    for (const { pixels, ids } of views) {
      onBoard.push_back(
        keep(
          cv.matFromArray(
            ids.length,
            1,
            cv.CV_32FC3,
            ids.flatMap((id) => [id % across, Math.floor(id / across), 0]),
          ),
        ),
      );
      inPicture.push_back(keep(cv.matFromArray(ids.length, 1, cv.CV_32FC2, pixels.flat())));
    }
    const [matrix, coefficients] = [
      keep(cv.matFromArray(3, 3, cv.CV_64F, [1, 0, 0, 0, 1, 0, 0, 0, 1])),
      keep(new cv.Mat()),
    ];
    const unused = [
      keep(new cv.MatVector()),
      keep(new cv.MatVector()),
      keep(new cv.Mat()),
      keep(new cv.Mat()),
      keep(new cv.Mat()),
    ] as const;
    const flags = FIX_ASPECT_RATIO | ZERO_TANGENT_DIST | FIX_K3;
    const size = new cv.Size(image.width, image.height);
    const reprojectionError = cv.calibrateCameraExtended(
      onBoard,
      inPicture,
      size,
      matrix,
      coefficients,
      ...unused,
      flags,
    );

    const [focalPx, unit] = [matrix.data64F[0]!, halfDiagonal(image)];
    const farthest = Math.max(
      ...views.flatMap(({ pixels }) => pixels.map((pixel) => apart(pixel, imageCenter(image)))),
    );
    const distortion = asDivision(coefficients.data64F[0]!, coefficients.data64F[1]!, focalPx / unit, farthest / unit);
    return { focalPx, distortion, reprojectionError };
  });
}

/** Collects views of the board from live frames until they are varied enough to fit the lens. */
export class LensMeasurement {
  private readonly views: BoardView[] = [];

  async add(picture: Picture): Promise<LensProgress> {
    const { views } = this;
    const view = await findLensBoard(picture);
    const isNew = ({ pixels }: BoardView): boolean =>
      views.every((other) => apart(average(other.pixels), average(pixels)) > NEW_PLACE * halfDiagonal(picture));
    if (view && isNew(view)) views.push(view);
    const fit = views.length >= VIEWS_NEEDED ? await fitLens(views, picture) : undefined;
    return { views: views.length, viewsNeeded: VIEWS_NEEDED, fit };
  }
}
