import { loadAruco } from '../../src/vision/setup/aruco';
import { withMats } from '../../src/vision/opencv';
import { LENS_BOARD } from '../../src/vision/setup/lens-board';

/** A black square, in the units of whatever it is part of. */
export interface Square {
  readonly x: number;
  readonly y: number;
  readonly side: number;
}

async function markerSquares(name: 'DICT_4X4_50' | 'DICT_6X6_250', id: number, at: Square): Promise<Square[]> {
  const cv = await loadAruco();
  const cells = (name === 'DICT_4X4_50' ? 4 : 6) + 2;
  const side = at.side / cells;
  return withMats((keep) => {
    const image = keep(new cv.Mat());
    cv.generateImageMarker(keep(cv.getPredefinedDictionary(cv[name])), id, cells, image, 1);
    return [...image.data].flatMap((level, i) =>
      level === 0 ? { x: at.x + (i % cells) * side, y: at.y + Math.floor(i / cells) * side, side } : [],
    );
  });
}

/** One unit wide. Its point (0, 0) goes on the table's corner. */
export const cornerMarker = (id: number): Promise<Square[]> =>
  markerSquares('DICT_4X4_50', id, { x: 0, y: 0, side: 1 });

/** Its squares are one unit wide. */
export async function lensBoard(): Promise<Square[]> {
  const { columns, rows, marker } = LENS_BOARD;
  const margin = (1 - marker) / 2;
  const squares: Square[] = [];
  for (let cell = 0, id = 0; cell < columns * rows; cell++) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)];
    if ((x + y) % 2 === 0) squares.push({ x, y, side: 1 });
    else squares.push(...(await markerSquares('DICT_6X6_250', id++, { x: x + margin, y: y + margin, side: marker })));
  }
  return squares;
}
