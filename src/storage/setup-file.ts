import { calibrate, type Calibration } from '../optics/calibrate';
import type { ImageSize } from '../optics/lens';
import { rescaleSetup, setupSchema, type Setup } from '../optics/setup';
import { asFileError, MAX_TEXT_BYTES, readWith } from './files';
import { conform, parseJson } from './json';
import { checkFormat } from './saved-file';
import { decodeText } from './text';

export function readSetupFile(path: string): Promise<Setup> {
  return readWith(path, MAX_TEXT_BYTES, (bytes) => {
    const data = parseJson(decodeText(bytes));
    checkFormat(data, 1);
    return conform(setupSchema, data);
  });
}

/** Calibrates from a set-up file; a point to move is reported as a fault of that file. */
export async function calibrateFromFile(
  path: string,
  { width, height }: ImageSize,
): Promise<Calibration & { setup: Setup }> {
  const given = await readSetupFile(path);
  try {
    const setup = rescaleSetup(given, { width, height });
    return { ...calibrate(setup, { width, height }), setup };
  } catch (error) {
    throw asFileError(path, error);
  }
}
