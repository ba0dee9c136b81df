import { blurLimit } from '../../optics/rig-report';
import { median } from '../../geometry/median';
import type { CellGrid, Cells } from './cell-grid';
import { measureBlur } from './focus';
import type { Frame } from '../frame';
import type { OwnLight } from './projected-light';
import type { ZoneReading } from './zone-readings';

/** A camera that has never been sharper is allowed this much more. */
const SOFT_CAMERA = 1.3;
/** A zone with this likeness to its last sharp view shows the same things, so that their detail can be compared. */
const ALIKE = 0.5;
/** With less of its detail left, a zone's focus is measured. */
const SOFTENED = 0.72;
/** From this share of the table, it is the camera's focus that is in doubt, not a smudge. */
const MOST_OF_IT = 0.6;
const LEAST_ZONES = 4;
const EDGES = { whole: 11, patch: 5 };
const MEASURE_AGAIN_MS = 300;

/**
 * Knows which zones are out of focus. Measuring blur takes full-resolution pixels, and a soft mat or a raised hand
 * would pass for it, so it is measured only where the same things show less detail than in the last sharp thumbnail.
 */
export class FocusWatch {
  /** The last sharp view of each zone. */
  readonly sharp: Uint8Array;
  /** The picture is usable, but clearly softer than it has been. */
  softer = false;
  private readonly onTable: number[];
  private blurred: Cells;
  private whollyBlurred = false;
  private best?: number;
  private measuredMs = -Infinity;

  constructor(
    private readonly zones: CellGrid,
    first: Uint8Array,
  ) {
    this.sharp = first.slice();
    this.onTable = zones.all.filter((zone) => zones.onTable[zone]);
    this.blurred = zones.blank();
  }

  /** The zones to hold. `readings` compare the frame with `sharp`. Zones that are `unlit` cannot be judged. */
  async check(frame: Frame, readings: readonly ZoneReading[], unlit: Cells, light: OwnLight): Promise<Cells> {
    const { zones } = this;
    const judged = this.onTable.filter((zone) => !unlit[zone]);
    const isMost = (test: (zone: number) => unknown): boolean =>
      judged.filter(test).length > MOST_OF_IT * judged.length;
    const kept = (zone: number): number => readings[zone]!.detailKept ?? 1;
    const hasGained = (zone: number): boolean => kept(zone) > 1 / SOFTENED;
    const alike = zones.flag((zone) => zones.onTable[zone] && !unlit[zone] && readings[zone]!.likeness >= ALIKE);
    const softened = zones.flag((zone) => {
      if (!zones.onTable[zone] || unlit[zone]) return false;
      const near = zones.around(zone).filter((one) => alike[one] && readings[one]!.detailKept !== undefined);
      // With nothing left to recognise, a blurred zone stays blurred until it is measured to be sharp.
      return near.length >= 2 ? median(near.map(kept)) < SOFTENED : this.blurred[zone];
    });
    const isDue = frame.timeMs - this.measuredMs >= MEASURE_AGAIN_MS;
    const isSharp = (among: readonly number[], edges: number): Promise<boolean> =>
      this.isSharp(frame, among, edges, light);

    const mostlySoftened = isMost((zone) => softened[zone] || (!alike[zone] && kept(zone) < SOFTENED));
    const sharpened = this.softer && isMost(hasGained);
    const isKnown = !isDue && (this.whollyBlurred || this.blurred.includes(1));
    if (!isKnown && (this.whollyBlurred || this.measuredMs === -Infinity || mostlySoftened || sharpened)) {
      this.whollyBlurred = !(await isSharp(judged, EDGES.whole));
    }
    if (this.whollyBlurred) return zones.onTable;

    const blurred = zones.blank();
    for (const patch of zones.patches(softened).filter(({ length }) => length >= LEAST_ZONES)) {
      // The rim of a patch may be half sharp, and would give the strongest edges.
      const core = patch.filter((zone) => zones.around(zone).every((near) => softened[near] || !zones.onTable[near]));
      const wasBlurred = !isDue && patch.some((zone) => this.blurred[zone]);
      const isBlurred = wasBlurred || !(await isSharp(core.length > 0 ? core : patch, EDGES.patch));
      for (const zone of patch) {
        if (isBlurred) blurred[zone] = 1;
        else this.remember(frame, zone);
      }
    }
    this.blurred = blurred;
    const held = zones.grown(blurred);
    for (const zone of judged)
      if (!held[zone] && !softened[zone] && (!alike[zone] || hasGained(zone))) this.remember(frame, zone);
    return held;
  }

  private remember({ thumbnail: { data } }: Frame, zone: number): void {
    this.zones.forPixels(zone, (pixel) => (this.sharp[pixel] = data[pixel]!));
  }

  private async isSharp(frame: Frame, among: readonly number[], edges: number, light: OwnLight): Promise<boolean> {
    this.measuredMs = frame.timeMs;
    const blur = await measureBlur(frame, this.zones, among, edges, {
      light,
      earlier: edges === EDGES.patch ? this.sharp : undefined,
    });
    if (blur === undefined) return true;
    const limit = blurLimit(this.zones.camera);
    if (blur > Math.max(limit, SOFT_CAMERA * Math.min(limit, this.best ?? limit))) return false;
    if (edges === EDGES.whole) {
      this.best = Math.min(blur, this.best ?? blur);
      this.softer = blur > Math.max(limit / 2, SOFT_CAMERA * this.best);
    }
    return true;
  }
}
