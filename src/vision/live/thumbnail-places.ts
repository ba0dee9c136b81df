import { tableToCamera } from '../../optics/camera';
import type { Planes } from '../detector/planes';
import { CELL, type CellGrid, type Cells } from './cell-grid';

/** The camera model is evaluated at the corners of blocks of this many cells, and interpolated inside them. */
const BLOCK = 8;

/** Carries flags of the thumbnail's cells and pixels over to a picture of the table. What is out of view is hidden. */
export function masksOver(
  picture: Planes,
  grid: CellGrid,
  hiddenCells: Cells,
  litPixels?: Uint8Array,
): { hidden: Uint8Array; lit?: Uint8Array } {
  const { columns, rows } = picture;
  const { width, height, columns: cellColumns } = grid;
  const hidden = new Uint8Array(columns * rows);
  const lit = litPixels && new Uint8Array(hidden.length);
  const placeOf = (column: number, row: number): [number, number] =>
    grid.toThumbnail(tableToCamera(grid.camera, picture.pointAt(column, row)));
  for (let top = 0; top < rows; top += BLOCK) {
    for (let left = 0; left < columns; left += BLOCK) {
      const [[x0, y0], [x1, y1], [x2, y2]] = [
        placeOf(left, top),
        placeOf(left + BLOCK, top),
        placeOf(left, top + BLOCK),
      ];
      for (let down = 0; down < BLOCK; down++) {
        for (let across = 0, cell = (top + down) * columns + left; across < BLOCK; across++, cell++) {
          const x = x0 + ((x1 - x0) * across + (x2 - x0) * down) / BLOCK;
          const y = y0 + ((y1 - y0) * across + (y2 - y0) * down) / BLOCK;
          const isInView = x >= 0 && y >= 0 && x < width && y < height;
          hidden[cell] = isInView ? hiddenCells[((y / CELL) | 0) * cellColumns + ((x / CELL) | 0)]! : 1;
          if (lit && isInView) lit[cell] = litPixels[(y | 0) * width + (x | 0)]!;
        }
      }
    }
  }
  return { hidden, lit };
}
