import { boundsContain, boundsOf, growBounds, tableBounds, type Bounds } from '../../geometry/bounds';
import type { Polygon } from '../../geometry/polygon';
import type { CameraPixel, Point } from '../../geometry/spaces';
import { cameraToTable, pixelsPerInch, tableToCamera, type Camera } from '../../optics/camera';
import { thumbnailShape } from '../../protocol/frames';

/** Thumbnail pixels along a cell's side. */
export const CELL = 4;
/** A figure at the table's edge leans this many inches past it. */
const OVERHANG = 1;

/** One flag or count for each cell. */
export type Cells = Uint8Array;

/** Divides the thumbnail into square cells and knows where each lies on the table. */
export class CellGrid {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly all: readonly number[];
  readonly onTable: Cells;
  /** Rough, in square inches. */
  readonly cellArea: number;
  readonly step: number;
  private readonly centers: Point[];

  constructor(
    readonly camera: Camera,
    /** In thumbnail pixels. */
    readonly side = CELL,
  ) {
    const { width, height, step } = thumbnailShape(camera.image);
    [this.width, this.height, this.step] = [width, height, step];
    [this.columns, this.rows] = [Math.ceil(width / this.side), Math.ceil(height / this.side)];
    this.all = Array.from({ length: this.columns * this.rows }, (_, cell) => cell);
    this.centers = this.all.map((cell) => this.place(this.column(cell) + 0.5, this.row(cell) + 0.5));
    const table = growBounds(tableBounds(camera.table), OVERHANG);
    this.onTable = this.flag((cell) => boundsContain(table, this.center(cell)));
    const middle: Point = [camera.table.width / 2, camera.table.depth / 2];
    this.cellArea = ((this.side * step) / pixelsPerInch(camera, middle)) ** 2;
  }

  column = (cell: number): number => cell % this.columns;
  row = (cell: number): number => Math.floor(cell / this.columns);
  center = (cell: number): Point => this.centers[cell]!;

  blank(): Cells {
    return new Uint8Array(this.all.length);
  }

  flag(test: (cell: number) => unknown): Cells {
    const cells = this.blank();
    for (let cell = 0; cell < cells.length; cell++) if (test(cell)) cells[cell] = 1;
    return cells;
  }

  /** The cell in which a spot on the table appears; -1 outside the picture. */
  cellAt(point: Point): number {
    const [x, y] = this.toThumbnail(tableToCamera(this.camera, point));
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? Math.floor(y / this.side) * this.columns + Math.floor(x / this.side) : -1;
  }

  toThumbnail([x, y]: CameraPixel): [number, number] {
    return [(x + 0.5) / this.step, (y + 0.5) / this.step];
  }

  forPixels(cell: number, visit: (pixel: number) => void): void {
    const [left, top] = [this.column(cell) * this.side, this.row(cell) * this.side];
    for (let y = top; y < Math.min(top + this.side, this.height); y++) {
      for (let x = left; x < Math.min(left + this.side, this.width); x++) visit(y * this.width + x);
    }
  }

  /** Every two cells by two. */
  blocks(): number[][] {
    const { columns, rows } = this;
    const corners = this.all.filter((cell) => this.column(cell) + 1 < columns && this.row(cell) + 1 < rows);
    return corners.map((cell) => [cell, cell + 1, cell + columns, cell + columns + 1]);
  }

  /** The cell and the eight around it, as far as they exist. */
  around(cell: number): number[] {
    const [column, row] = [this.column(cell), this.row(cell)];
    const cells: number[] = [];
    for (let y = Math.max(0, row - 1); y <= Math.min(this.rows - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(this.columns - 1, column + 1); x++) {
        cells.push(y * this.columns + x);
      }
    }
    return cells;
  }

  /** The flagged cells and those that touch them. */
  grown(flags: Cells): Cells {
    const grown = this.blank();
    for (const cell of this.all) if (flags[cell]) for (const near of this.around(cell)) grown[near] = 1;
    return grown;
  }

  /** The groups of flagged cells that touch. */
  patches(flags: Cells): number[][] {
    const left = flags.slice();
    const patches: number[][] = [];
    for (let seed = 0; seed < left.length; seed++) {
      if (!left[seed]) continue;
      left[seed] = 0;
      const patch = [seed];
      for (const cell of patch) {
        for (const next of this.around(cell)) {
          if (left[next]) patch.push(next);
          left[next] = 0;
        }
      }
      patches.push(patch);
    }
    return patches;
  }

  bounds(cells: readonly number[]): Bounds {
    return growBounds(boundsOf(cells.map(this.center)), Math.sqrt(this.cellArea) / 2);
  }

  /** The flagged cells as shapes on the table, one for each run along a row. */
  polygons(flags: Cells): Polygon[] {
    const polygons: Polygon[] = [];
    for (let row = 0; row < this.rows; row++) {
      for (let start = 0; start < this.columns; start++) {
        let end = start;
        while (end < this.columns && flags[row * this.columns + end]) end++;
        if (end === start) continue;
        polygons.push([
          this.place(start, row),
          this.place(end, row),
          this.place(end, row + 1),
          this.place(start, row + 1),
        ]);
        start = end;
      }
    }
    return polygons;
  }

  private place(column: number, row: number): Point {
    return cameraToTable(this.camera, [column * this.side * this.step - 0.5, row * this.side * this.step - 0.5]);
  }
}
