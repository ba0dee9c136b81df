import type { CameraPixel, TableSize } from '../../geometry/spaces';
import { calibrate, type Calibration } from '../../optics/calibrate';
import type { ImageSize } from '../../optics/lens';
import { landmarksOf, rescaleSetup, SetupError, type MarkedSetup, type Setup } from '../../optics/setup';

export const CORNERS = 4;
export const LANDMARKS = 8;

/** A calibration that the player is working on. `pixels` follow the order of the table's landmarks. */
export interface Draft extends Pick<Setup, 'cameraHeight' | 'distortion'> {
  readonly table: TableSize;
  readonly pixels: readonly CameraPixel[];
}

/** Starts from the saved set-up, as far as it suits this picture. */
export function draftFrom(saved: Setup | undefined, image: ImageSize): Draft {
  if (!saved) return { table: { width: 60, depth: 44 }, pixels: [] };
  const { table, cameraHeight } = saved;
  try {
    const { points, distortion } = rescaleSetup(saved, image);
    return { table, cameraHeight, distortion, pixels: points.slice(0, LANDMARKS).map(({ pixel }) => pixel) };
  } catch {
    return { table, cameraHeight, pixels: [] };
  }
}

export interface DraftFit {
  readonly setup?: MarkedSetup;
  readonly calibration?: Calibration;
  readonly error?: SetupError;
}

/** Edge middles count only once all four are there. */
export function fitDraft({ pixels, ...rest }: Draft, image: ImageSize): DraftFit {
  if (pixels.length < CORNERS) return {};
  const landmarks = landmarksOf(rest.table).slice(0, pixels.length < LANDMARKS ? CORNERS : LANDMARKS);
  const setup = { ...rest, image, points: landmarks.map(({ inches }, i) => ({ pixel: pixels[i]!, inches })) };
  try {
    return { setup, calibration: calibrate(setup, image) };
  } catch (error) {
    if (error instanceof SetupError) return { error };
    throw error;
  }
}
