import type { CameraPixel, Vector } from '../geometry/spaces';

/** Where a pixel would be through a lens with no distortion. */
export type IdealPixel = Vector<'ideal'>;

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/**
 * Radial distortion about the picture's centre, in the division model, which has a closed form both ways:
 * ideal radius = r / (1 + distortion * r²), with r in half-diagonals. Negative is barrel distortion.
 */
export interface Lens {
  readonly image: ImageSize;
  readonly distortion: number;
}

export const imageCenter = ({ width, height }: ImageSize): CameraPixel => [(width - 1) / 2, (height - 1) / 2];
export const halfDiagonal = ({ width, height }: ImageSize): number => Math.sqrt(width * width + height * height) / 2;

/** Far outside the picture the model folds back on itself; this floor keeps such points finite and outside. */
const FOLD_LIMIT = 0.05;

function stretch({ image, distortion }: Lens, [x, y]: Vector, factorAt: (bend: number) => number): [number, number] {
  const [cx, cy] = imageCenter(image);
  const factor = factorAt((distortion * ((x - cx) ** 2 + (y - cy) ** 2)) / halfDiagonal(image) ** 2);
  return [cx + (x - cx) * factor, cy + (y - cy) * factor];
}

export function undistort(lens: Lens, pixel: CameraPixel): IdealPixel {
  return stretch(lens, pixel, (bend) => 1 / Math.max(FOLD_LIMIT, 1 + bend));
}

export function distort(lens: Lens, ideal: IdealPixel): CameraPixel {
  return stretch(lens, ideal, (bend) => 2 / (1 + Math.sqrt(Math.max(FOLD_LIMIT, 1 - 4 * bend))));
}
