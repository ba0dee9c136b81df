import { boundsContain } from '../../geometry/bounds';
import { partsOf } from '../../geometry/table-parts';
import type { Camera } from '../../optics/camera';
import type { PartReading } from '../../optics/rig-report';
import { CellGrid } from '../live/cell-grid';
import { measureBlur } from '../live/focus';
import type { Frame } from '../frame';
import type { OwnLight } from '../live/projected-light';

/** In thumbnail pixels. Each zone gives one edge, so those of a part lie apart. */
const ZONE = 8;
const EDGES = 5;
const HIGHLIGHTS = 0.98;
const BURNT_OUT = 250;

/** The light and the blur in each ninth of the table. */
export async function readParts(
  frame: Frame,
  camera: Camera,
  lightOn: (grid: CellGrid) => OwnLight,
): Promise<PartReading[]> {
  const zones = new CellGrid(camera, ZONE);
  const lit = lightOn(zones).lit();
  const readings: PartReading[] = [];
  for (const { bounds } of partsOf(camera.table)) {
    const among = zones.all.filter((zone) => boundsContain(bounds, zones.center(zone)));
    const levels: number[] = [];
    for (const zone of among) zones.forPixels(zone, (pixel) => levels.push(frame.thumbnail.data[pixel]!));
    const sorted = Uint8Array.from(levels).sort();
    const at = (share: number): number => sorted[Math.floor(share * sorted.length)]!;
    const clipped = levels.filter((level) => level >= BURNT_OUT).length / levels.length;
    const light = levels.length > 0 ? { level: at(0.5), peak: at(HIGHLIGHTS), clipped } : undefined;
    readings.push({ light, blur: await measureBlur(frame, zones, among, EDGES, { light: { lit: () => lit } }) });
  }
  return readings;
}
