import { tableCorners, type Point } from '../geometry/spaces';
import { applyHomography, fitHomography, invertHomography, type Homography } from './homography';
import { minimise } from './least-squares';
import { halfDiagonal, undistort, type ImageSize, type Lens } from './lens';
import { pointError } from './point-error';
import { outerPoints } from './point-order';
import type { Setup } from './setup';

/** Fewer points than this cannot tell lens distortion from perspective. */
export const POINTS_FOR_LENS = 8;

export interface PlaneFit extends Lens {
  readonly idealToTable: Homography;
  /** Each point's error, in inches. */
  readonly errors: number[];
}

/**
 * Fits pixels to the table's surface. A free homography, unlike a pinhole camera, is also right for cropped or
 * stretched pictures. Its parameters are the undistorted pixels of the table's corners, which are all of one scale.
 */
export function fitPlane(setup: Setup, image: ImageSize): PlaneFit {
  const { table, points } = setup;
  const unit = halfDiagonal(image);
  const corners = tableCorners(table);
  const model = (parameters: number[]): Omit<PlaneFit, 'errors'> => ({
    image,
    distortion: parameters[8] ?? setup.distortion ?? 0,
    idealToTable: fitHomography(
      corners.map((_, i) => [parameters[2 * i]! * unit, parameters[2 * i + 1]! * unit]),
      corners,
    ),
  });
  const errorsOf = (fit: Omit<PlaneFit, 'errors'>): [number, number][] =>
    points.map(({ pixel, inches }) =>
      pointError(table, inches, applyHomography<Point>(fit.idealToTable, undistort(fit, pixel))),
    );

  const outer = outerPoints(setup).map((index) => points[index]!);
  const rough = invertHomography(
    fitHomography(
      outer.map(({ pixel }) => pixel),
      outer.map(({ inches }) => inches),
    ),
  );
  const start = corners.flatMap((corner) => applyHomography(rough, corner).map((value) => value / unit));
  if (points.length >= POINTS_FOR_LENS) start.push(0);
  const fit = model(minimise((parameters) => errorsOf(model(parameters)).flat(), start));
  return { ...fit, errors: errorsOf(fit).map((error) => Math.hypot(...error)) };
}
