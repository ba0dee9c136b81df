import { totalmem } from 'node:os';
import type { ImageSize } from '../../optics/lens';

/** A picture is in the decoder's memory, in its result and, to be turned or when progressive, in a third place. */
const BYTES_PER_PIXEL = 12;
/** Node, the detector and OpenCV. */
const PROGRAM_BYTES = 450e6;
/** Node sets this much address space aside without using it, which `ulimit -d` counts. */
const RESERVED_BYTES = 600e6;
/** Pictures up to this size fit wherever the program does. */
const SMALL = 4096 * 3072;

/** The least of the machine's memory, a container's limit, and `ulimit -d`. */
function memoryAllowed(): number {
  const { userLimits = {} } = process.report.getReport() as { userLimits?: Record<string, { soft: number | string }> };
  const ulimit = Object.entries(userLimits).find(([name]) => name.startsWith('data_seg_size'))?.[1].soft;
  return Math.min(totalmem(), process.constrainedMemory() || Infinity, Number(ulimit) - RESERVED_BYTES || Infinity);
}

/** Refuses a picture that would run the process out of memory, which ends it with no useful message. */
export function checkMemoryFor({ width, height }: ImageSize): void {
  if (width * height <= SMALL) return;
  const [needed, allowed] = [PROGRAM_BYTES + BYTES_PER_PIXEL * width * height, memoryAllowed()];
  if (needed <= allowed) return;
  const megapixels = Math.floor(Math.max(SMALL, (allowed - PROGRAM_BYTES) / BYTES_PER_PIXEL) / 1e6);
  throw new Error(
    `the picture is ${width}x${height} pixels and needs ${(needed / 1e9).toFixed(1)} GB of memory, but only ` +
      `${(allowed / 1e9).toFixed(1)} GB can be had; shrink it to ${megapixels} megapixels or fewer`,
  );
}
