import { blurLimit } from '../../optics/rig-report';
import type { Frame } from '../frame';
import type { CellGrid, Cells } from './cell-grid';
import { measureBlur } from './focus';
import type { OwnLight } from './projected-light';

/** Of a block of two zones by two, this many must have a soft edge, and none a sharp one. Shadows are soft here and there. */
const LEAST_SOFT = 3;
/** One edge is a rough measure, so it must be over the limit by this factor. */
const CLEARLY = 1.15;
const MEASURE_AGAIN_MS = 2000;

/**
 * Finds what was blurred before the first frame, and so has no sharp view to be compared with: a stretch of the table
 * in which even the strongest edge of each zone is soft.
 */
export class Smudges {
  private smudged?: Cells;
  private measuredMs = -Infinity;

  constructor(private readonly zones: CellGrid) {}

  /** The whole table is measured once. After that only the smudges are, until they have been wiped away. */
  async check(frame: Frame, unlit: Cells, light: OwnLight): Promise<Cells> {
    const { zones, smudged: before } = this;
    if (before && (!before.includes(1) || frame.timeMs - this.measuredMs < MEASURE_AGAIN_MS)) return before;
    this.measuredMs = frame.timeMs;
    const [soft, blank] = [zones.blank(), zones.blank()];
    for (const zone of zones.all.filter((one) => (before ?? zones.onTable)[one] && !unlit[one])) {
      const blur = await measureBlur(frame, zones, [zone], 1, { light });
      if (blur === undefined) blank[zone] = 1;
      else if (blur > CLEARLY * blurLimit(zones.camera, zones.center(zone))) soft[zone] = 1;
    }
    const smudged = zones.blank();
    for (const block of zones.blocks()) {
      const isSoft =
        block.every((zone) => soft[zone] || blank[zone]) && block.filter((zone) => soft[zone]).length >= LEAST_SOFT;
      if (isSoft) for (const zone of block) smudged[zone] = 1;
    }
    return (this.smudged = zones.grown(smudged));
  }
}
