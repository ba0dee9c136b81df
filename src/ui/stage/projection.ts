import { boundsOf, clipBounds, growBounds, type Bounds } from '../../geometry/bounds';
import { tableCorners, type Point, type TableSize, type Vector } from '../../geometry/spaces';
import { apparentPlace, cameraToTable, tableToCamera, type Camera } from '../../optics/camera';
import type { ImageSize } from '../../optics/lens';
import { subdivided } from '../../overlay/shapes';

/** A place on a display's own picture. */
export type SheetPoint = Vector<string>;

/** How table inches map onto one display. */
export interface Projection {
  toSheet(point: Point, elevation?: number): SheetPoint;
}

/** A picture that players can tap on. */
export interface TableSheet extends Projection {
  readonly table: TableSize;
  readonly size: ImageSize;
  /** The part of the picture to fill the screen with. */
  readonly focus: Bounds;
  toTable(point: SheetPoint): Point;
}

export const wholeSheet = ({ width, height }: ImageSize): Bounds => ({ minX: 0, minY: 0, maxX: width, maxY: height });

export const tableInPicture = (camera: Camera): Bounds =>
  boundsOf(
    subdivided({ points: tableCorners(camera.table), closed: true }).map((point) => tableToCamera(camera, point)),
  );

export function cameraSheet(camera: Camera): TableSheet {
  return {
    table: camera.table,
    size: camera.image,
    focus: growBounds(clipBounds(tableInPicture(camera), wholeSheet(camera.image)), camera.image.width / 60),
    toSheet: (point, elevation) => tableToCamera(camera, point, elevation),
    toTable: ([x, y]) => cameraToTable(camera, [x, y]),
  };
}

const UNITS_PER_INCH = 20;

/** The table from straight above, turned for the player at its far edge if need be. */
export function overheadSheet(table: TableSize, turned: boolean, position: Camera['position'] | null): TableSheet {
  const turn = ([x, y]: Vector): Point => (turned ? [table.width - x, table.depth - y] : [x, y]);
  const size = { width: table.width * UNITS_PER_INCH, height: table.depth * UNITS_PER_INCH };
  return {
    table,
    size,
    focus: wholeSheet(size),
    toSheet: (point, elevation) => {
      const [x, y] = turn(elevation && position ? apparentPlace({ position }, point, elevation) : point);
      return [x * UNITS_PER_INCH - 0.5, y * UNITS_PER_INCH - 0.5];
    },
    toTable: ([x, y]) => turn([(x + 0.5) / UNITS_PER_INCH, (y + 0.5) / UNITS_PER_INCH]),
  };
}

/** Sheet units to the inch, along x at a spot. */
export function unitsPerInch(projection: Projection, [x, y]: Point): number {
  const [a, b] = [projection.toSheet([x, y]), projection.toSheet([x + 1, y])];
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/** Half a fingertip, in screen pixels. */
const FINGER = 16;

/** How many inches a tap may miss by. `pixel` is the size of a screen pixel in sheet units. */
export const reachAt = (sheet: TableSheet, point: SheetPoint, pixel: number): number =>
  (FINGER * pixel) / unitsPerInch(sheet, sheet.toTable(point));
