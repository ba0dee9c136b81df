import { calibrate, type Calibration } from '../../optics/calibrate';
import type { ImageSize } from '../../optics/lens';
import { rescaleSetup, setupSchema, type Setup } from '../../optics/setup';
import { asFileError, MAX_TEXT_BYTES, readWith } from '../disk/files';
import { conform, parseJson } from '../disk/json';
import { decodeText } from '../disk/text';
import { checkFormat } from '../migrations/migrations';

export function parseSetup(bytes: Uint8Array): Setup {
  const data = parseJson(decodeText(bytes));
  checkFormat(data, 1);
  return conform(setupSchema, data);
}

export const readSetupFile = (path: string): Promise<Setup> => readWith(path, MAX_TEXT_BYTES, parseSetup);

/** Calibrates from a set-up file, unless its contents are `given`; a point to move is reported as a fault of that file. */
export async function calibrateFromFile(
  path: string,
  { width, height }: ImageSize,
  given?: Setup,
): Promise<Calibration & { setup: Setup }> {
  given ??= await readSetupFile(path);
  try {
    const setup = rescaleSetup(given, { width, height });
    return { ...calibrate(setup, { width, height }), setup };
  } catch (error) {
    throw asFileError(path, error);
  }
}
