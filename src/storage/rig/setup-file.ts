import { calibrate, type Calibration } from '../../optics/calibrate';
import type { ImageSize } from '../../optics/lens';
import { setupFor, setupSchema, type Setup } from '../../optics/setup';
import { aboutFile, MAX_TEXT_BYTES, readWith } from '../disk/files';
import { parseUpTo } from '../migrations/migrations';

export const parseSetup = (bytes: Uint8Array): Setup => parseUpTo(1, setupSchema, bytes);

export const readSetupFile = (path: string): Promise<Setup> => readWith(path, MAX_TEXT_BYTES, parseSetup);

/** Calibrates from a set-up file, unless its contents are `given`; a point to move is reported as a fault of that file. */
export function calibrateFromFile(
  path: string,
  { width, height }: ImageSize,
  given?: Setup,
): Promise<Calibration & { setup: Setup }> {
  return aboutFile(path, async () => {
    const setup = setupFor(given ?? (await readSetupFile(path)), { width, height });
    return { ...calibrate(setup, { width, height }), setup };
  });
}
