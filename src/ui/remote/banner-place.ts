import type { Bounds } from '../../geometry/bounds';
import { clamp } from '../../geometry/vector';
import type { ImageSize } from '../../optics/lens';
import type { Edge } from '../../overlay/shapes';

/** In heights of its text: the banner as one line, and as a column. */
const STRIP_HEIGHT = 1.5;
const COLUMN_WIDTH = 7.5;
/** Of the screen's height. */
const FONT = { least: 0.015, most: 0.03 };

/**
 * The margin beside the table that holds the banner in the largest text, in pixels. Where the table fills the picture,
 * the banner is as slim as can be read.
 */
export function bannerPlace(screen: ImageSize, table: Bounds): { edge: Edge; font: number; width?: number } {
  const fonts: [Edge, number][] = [
    ['top', table.minY / STRIP_HEIGHT],
    ['bottom', (screen.height - table.maxY) / STRIP_HEIGHT],
    ['left', table.minX / COLUMN_WIDTH],
    ['right', (screen.width - table.maxX) / COLUMN_WIDTH],
  ];
  const [least, most] = [FONT.least * screen.height, FONT.most * screen.height];
  const [edge, room] = fonts.reduce((best, one) => (Math.min(one[1], most) > Math.min(best[1], most) ? one : best));
  const font = clamp(room, least, most);
  return { edge, font, width: edge === 'left' || edge === 'right' ? font * COLUMN_WIDTH : undefined };
}
