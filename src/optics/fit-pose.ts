import type { CameraPixel, Point } from '../geometry/spaces';
import { apart, rotate, subtract } from '../geometry/vector';
import type { Camera } from './camera';
import { POINTS_FOR_LENS, type PlaneFit } from './fit-plane';
import { applyHomography, invertHomography } from './homography';
import { minimise, sumOfSquares } from './least-squares';
import { halfDiagonal, imageCenter, undistort } from './lens';
import { pointError } from './point-error';
import type { Setup } from './setup';

/** Focal length of a usual webcam (78° diagonal), in half-diagonals; stands in when no height is given. */
export const USUAL_FOCAL = 1.24;
/** What a careful click is worth, in inches, and how far off a height or the usual focal length may be, as shares. */
const CLICK_ERROR = 0.07;
const HEIGHT_ERROR = 0.08;
const FOCAL_ERROR = 0.3;

export interface PoseFit extends Pick<Camera, 'position' | 'focalPx'> {
  /** Root mean square error of the points, in inches. */
  readonly error: number;
  /** Where a pixel lands on the table under this pose. */
  readonly locate: (pixel: CameraPixel) => Point;
}

/** Fits a pinhole camera to the points. It tells where the camera hangs, which the plane alone cannot. */
export function fitPose({ table, points, cameraHeight }: Setup, plane: PlaneFit): PoseFit {
  const { image } = plane;
  const [center, unit, span] = [imageCenter(image), halfDiagonal(image), Math.hypot(table.width, table.depth)];

  const model = (parameters: number[]): Omit<PoseFit, 'error'> => {
    const [x = 0, y = 0, logHeight = 0, logFocal = 0, roll = 0, pitch = 0, yaw = 0, distortion = plane.distortion] =
      parameters;
    const position = [x * span, y * span, Math.exp(logHeight)] as const;
    const focalPx = Math.exp(logFocal) * unit;
    const locate = (pixel: CameraPixel): Point => {
      const [u, v] = undistort({ image, distortion }, pixel);
      const [rolledX, rolledY] = rotate([u - center[0], v - center[1]], roll);
      const [rayY, pitchedZ] = rotate([rolledY, focalPx], pitch);
      const [rayX, rayZ] = rotate([rolledX, pitchedZ], yaw);
      const reach = position[2] / Math.max(rayZ, 1);
      return [position[0] + rayX * reach, position[1] + rayY * reach];
    };
    return { position, focalPx, locate };
  };
  const errorsOf = (parameters: number[]): number[] => {
    const { locate } = model(parameters);
    return points.flatMap(({ pixel, inches }) => pointError(table, inches, locate(pixel)));
  };
  const rms = (parameters: number[]): number => Math.sqrt(sumOfSquares(errorsOf(parameters)) / points.length);
  const solve = (start: number[], clickError: number): number[] =>
    minimise((parameters) => {
      const prior = cameraHeight
        ? (parameters[2]! - Math.log(cameraHeight)) / HEIGHT_ERROR
        : (parameters[3]! - Math.log(USUAL_FOCAL)) / FOCAL_ERROR;
      return [...errorsOf(parameters).map((error) => error / clickError), prior];
    }, start);

  // Start from a camera that looks straight down on the middle of the table.
  const toIdeal = invertHomography(plane.idealToTable);
  const middle: Point = [table.width / 2, table.depth / 2];
  const [here, right] = [applyHomography(toIdeal, middle), applyHomography(toIdeal, [middle[0] + 1, middle[1]])];
  const [towardX, towardY] = subtract(right, here);
  const height = cameraHeight ?? (USUAL_FOCAL * unit) / apart(here, right);
  const focal = (height * apart(here, right)) / unit;
  const start = [middle[0] / span, middle[1] / span, Math.log(height), Math.log(focal), -Math.atan2(towardY, towardX)];
  start.push(0, 0, ...(points.length >= POINTS_FOR_LENS - 1 ? [plane.distortion] : []));

  // A loose fit first: where no pinhole fits well (a cropped photo), the given height then prevails.
  const loose = solve(start, 10 * CLICK_ERROR);
  const best = solve(loose, Math.max(CLICK_ERROR, 3 * rms(loose)));
  return { ...model(best), error: rms(best) };
}
