import type { Flaw } from '../../game/board/flaw';
import { pixelsPerInch, type Camera } from '../../optics/camera';
import { DARKEST_PEAK } from '../../optics/rig-report';
import { looksUnchanged, thumbnailShape } from '../../protocol/frames';
import type { FlawedRegion } from '../../protocol/vision';
import { median } from '../../geometry/median';
import { CELL, CellGrid, type Cells } from './cell-grid';
import { FocusWatch } from './focus-watch';
import type { Frame } from '../frame';
import type { OwnLight } from './projected-light';
import { Smudges } from './smudges';
import { readZone, type ZoneReading } from './zone-readings';

/** Inches. Two zones by two are larger than any hull, so that a black or a white one is never taken for the light. */
const ZONE = 4.5;
/** A zone is too dark when it is under both this share of its first level and these levels. */
const DARK = { share: 0.22, level: 36, peak: 60 };
/** Likewise, from the other side. */
const GLARE = { share: 1.5, level: 240 };
/** Light that is this many times stronger or weaker than at first makes the detector less sure. */
const OTHER_LIGHT = 1.6;
/** It counts from this share of the table, which is more than an arm covers. */
const RELIT = 0.08;
/** A flaw over this share of the table is the whole picture's. */
const WHOLE = 0.7;
/** Focus and exposure hunt, so a flaw is over only when it has stayed away for this long. */
const RECOVERY_MS = 400;
/** A good picture that looks unchanged is judged only this often. */
const LONGEST_REST_MS = 2000;

const FLAWS = ['dark', 'glare', 'blurred'] as const satisfies readonly Flaw[];

function zonesOf(camera: Camera): CellGrid {
  const pixels = ZONE * pixelsPerInch(camera, [camera.table.width / 2, camera.table.depth / 2]);
  return new CellGrid(camera, CELL * Math.max(3, Math.round(pixels / thumbnailShape(camera.image).step / CELL)));
}

/** Judges the light and the focus in each zone of the table, for one position of the camera. */
export class Gauge {
  /**
   * As of the last frame. The same list for as long as nothing changes. A flaw that was there from the start has no good
   * view to hold models by, so it is measured through.
   */
  flawed: readonly FlawedRegion[] = [];
  /** The picture can be used, but is softer than it was, or differently lit. */
  impaired = false;
  private readonly zones: CellGrid;
  private readonly onTable: number[];
  private readonly flawedUntilMs: Record<Flaw, Float64Array>;
  private flaws: (Flaw | undefined)[] = [];
  /** From the first frame with enough light. */
  private first?: { readonly levels: number[]; readonly level: number };
  private focus?: FocusWatch;
  private readonly smudges: Smudges;
  private lasting: (Flaw | undefined)[] = [];
  private checked?: Pick<Frame, 'timeMs' | 'thumbnail'>;

  constructor(private readonly grid: CellGrid) {
    const zones = (this.zones = zonesOf(grid.camera));
    this.onTable = zones.all.filter((zone) => zones.onTable[zone]);
    this.smudges = new Smudges(zones);
    const never = (): Float64Array => new Float64Array(zones.all.length).fill(-Infinity);
    this.flawedUntilMs = { dark: never(), glare: never(), blurred: never() };
  }

  async check(frame: Frame, light: OwnLight): Promise<void> {
    const { zones, onTable } = this;
    const { timeMs, thumbnail } = frame;
    const last = this.flawed.some(({ held }) => held) ? undefined : this.checked;
    if (last && timeMs - last.timeMs < LONGEST_REST_MS && looksUnchanged(last.thumbnail, thumbnail)) return;
    this.checked = { timeMs, thumbnail };
    const grey = thumbnail.data;
    const readings: ZoneReading[] = [];
    for (const zone of onTable) readings[zone] = readZone(zones, zone, grey, this.focus?.sharp ?? grey);
    const typical = (figure: 'level' | 'peak'): number => median(onTable.map((zone) => readings[zone]![figure]));
    const found = { dark: zones.blank(), glare: zones.blank(), blurred: zones.blank() };
    let fromTheStart: Partial<Record<Flaw, Cells>> = {};
    if (typical('peak') < DARKEST_PEAK && onTable.length > 0) found.dark = zones.onTable;
    else {
      this.first ??= { levels: readings.map(({ level }) => level), level: typical('level') };
      const { levels, level: usual } = this.first;
      found.dark = this.areasWhere((zone) => {
        const { level, peak } = readings[zone]!;
        return level < Math.min(DARK.level, DARK.share * Math.min(usual, levels[zone]!)) && peak < DARK.peak;
      });
      found.glare = this.areasWhere(
        (zone) => readings[zone]!.level > Math.max(GLARE.level, GLARE.share * Math.max(usual, levels[zone]!)),
      );
      const dim = this.areasWhere((zone) => {
        const { level, peak } = readings[zone]!;
        return Math.max(level, levels[zone]!) < Math.min(DARK.level, DARK.share * usual) && peak < DARK.peak;
      });
      const unlit = zones.flag((zone) => found.dark[zone] || found.glare[zone]);
      found.blurred = await (this.focus ??= new FocusWatch(zones, grey)).check(frame, readings, unlit, light);
      const isWhollyBlurred = onTable.every((zone) => found.blurred[zone]);
      const smudged = isWhollyBlurred
        ? zones.blank()
        : await this.smudges.check(
            frame,
            zones.flag((zone) => unlit[zone] || dim[zone]),
            light,
          );
      fromTheStart = { dark: dim, blurred: smudged };

      const lights = onTable.map((zone) => (readings[zone]!.level + 1) / (levels[zone]! + 1));
      const relit = lights.filter((share) => share > OTHER_LIGHT || share < 1 / OTHER_LIGHT);
      this.impaired = this.focus.softer || relit.length > RELIT * lights.length;
    }
    this.note(found, fromTheStart, timeMs);
  }

  /** The scanner's cells that lie in a flawed zone. */
  blindCells(): Cells | undefined {
    const { grid, zones, flaws } = this;
    if (this.flawed.length === 0) return undefined;
    const inZones = (cells: number): number => Math.floor((cells * CELL) / zones.side);
    return grid.flag((cell) => flaws[inZones(grid.row(cell)) * zones.columns + inZones(grid.column(cell))]);
  }

  /** The zones that pass `test` in blocks of two by two, and their neighbours, into which the flaw reaches. */
  private areasWhere(test: (zone: number) => boolean): Cells {
    const { zones } = this;
    const passed = zones.flag((zone) => zones.onTable[zone] && test(zone));
    const areas = zones.blank();
    for (const block of zones.blocks()) if (block.every((one) => passed[one])) for (const one of block) areas[one] = 1;
    return zones.grown(areas);
  }

  private note(found: Record<Flaw, Cells>, fromTheStart: Partial<Record<Flaw, Cells>>, timeMs: number): void {
    const { zones, onTable, flawedUntilMs } = this;
    const flaws: (Flaw | undefined)[] = [];
    // The table's rim may lie in zones that are mostly off it.
    for (const zone of zones.all) {
      for (const flaw of FLAWS) if (found[flaw][zone]) flawedUntilMs[flaw][zone] = timeMs + RECOVERY_MS;
      flaws[zone] = FLAWS.find((flaw) => flawedUntilMs[flaw][zone]! > timeMs);
    }
    const lasting = zones.all.map((zone) =>
      flaws[zone] ? undefined : FLAWS.find((flaw) => fromTheStart[flaw]?.[zone]),
    );
    if (zones.all.every((zone) => flaws[zone] === this.flaws[zone] && lasting[zone] === this.lasting[zone])) return;
    [this.flaws, this.lasting] = [flaws, lasting];
    const patchesIn = (byZone: readonly (Flaw | undefined)[], held: boolean) =>
      FLAWS.flatMap((flaw) =>
        zones.patches(zones.flag((zone) => byZone[zone] === flaw)).map((patch) => ({ flaw, patch, held })),
      ).sort((a, b) => b.patch.length - a.patch.length);
    const patches = [...patchesIn(flaws, true), ...patchesIn(lasting, false)];
    const whole = onTable.filter((zone) => flaws[zone]).length > WHOLE * onTable.length;
    this.flawed = (whole ? [{ ...patches[0]!, patch: onTable }] : patches).map(({ flaw, patch, held }) => ({
      flaw,
      whole,
      held,
      ...(!held && { fromTheStart: true as const }),
      area: zones.polygons(zones.flag((zone) => patch.includes(zone))),
    }));
  }
}
