import { tableCorners, toDegrees, type TableSize } from '../geometry/spaces';
import { pixelsPerInch, tableToCamera, type Camera } from './camera';
import { USUAL_FOCAL } from './fit-pose';
import { halfDiagonal, type ImageSize } from './lens';

/** Leaves a border of picture around the table. */
const BORDER = 1.08;
const SMALL_BASE = 25 / 25.4;
/** Pixels across a small base below which the detector starts to miss them, and misses many. */
const ENOUGH_PIXELS = 18;
const TOO_FEW_PIXELS = 13;
const STEEPEST_TILT = 40;

/** How high, in inches, a camera must hang to see the whole table; a usual webcam's unless `focalPx` is known. */
export function heightNeeded(table: TableSize, image: ImageSize, focalPx = USUAL_FOCAL * halfDiagonal(image)): number {
  const fits = (across: number, down: number): number => Math.max(across / image.width, down / image.height);
  return Math.ceil(BORDER * focalPx * Math.min(fits(table.width, table.depth), fits(table.depth, table.width)));
}

export interface Remark {
  readonly good: boolean;
  readonly text: string;
}

/** What a player should know about how the camera is mounted. */
export function mountingAdvice(camera: Camera): Remark[] {
  const { table, image, position, focalPx } = camera;
  const corners = tableCorners(table);
  const whole = corners
    .map((corner) => tableToCamera(camera, corner))
    .every(([x, y]) => x > -1 && y > -1 && x < image.width && y < image.height);
  const perInch = Math.min(...corners.map((corner) => pixelsPerInch(camera, corner)));
  const pixels = Math.round(perInch * SMALL_BASE);
  const tilt = toDegrees(
    Math.atan2(Math.hypot(position[0] - table.width / 2, position[1] - table.depth / 2), position[2]),
  );
  // Ranges on rendered tables are right to about two camera pixels, 95 times in 100.
  const accuracy = Math.max(0.1, Math.ceil(2 / perInch / 0.05) * 0.05);
  const remedy = pixels < TOO_FEW_PIXELS ? 'Many will be missed' : 'Some may be missed';
  return [
    whole
      ? { good: true, text: 'The whole table is in view.' }
      : {
          good: false,
          text: `Part of the table is out of view. Raise the camera to ${heightNeeded(table, image, focalPx)} in, or centre it.`,
        },
    pixels >= ENOUGH_PIXELS
      ? { good: true, text: `A 25 mm base is at least ${pixels} pixels wide.` }
      : {
          good: false,
          text: `A 25 mm base is only ${pixels} pixels wide. ${remedy}: fill the picture with the table, or use a sharper camera.`,
        },
    ...(tilt > STEEPEST_TILT
      ? [
          {
            good: false,
            text: `The camera looks in at ${Math.round(tilt)}°, so figures hide each other. Keep it under ${STEEPEST_TILT}°.`,
          },
        ]
      : []),
    { good: accuracy <= 0.15, text: `Expect ranges to be right to about ${accuracy.toFixed(2)} in.` },
  ];
}
