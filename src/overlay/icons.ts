import type { Icon } from '../game/words/icons';

/** An icon's side, and the width of its strokes, in the units of its path. */
export const ICON = { side: 16, stroke: 1.9 } as const;

const EYE = 'M1.5 8Q8 0 14.5 8Q8 16 1.5 8Z';
const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes rather than letters, so that they need no font. None is a plain ring, which the camera might take for a base. */
export const ICON_PATHS: Readonly<Record<Icon, string>> = {
  move: 'M2 8H14M9 3L14 8L9 13',
  fast: 'M3 3L8 8L3 13M9 3L14 8L9 13',
  back: 'M6 2L2 6L6 10M2 6H10a4 4 0 0 1 0 8H7',
  charge: 'M1.5 8H10.5M6.5 4L10.5 8L6.5 12M14 2V14',
  melee: 'M2 2L14 14M14 2L2 14M9.5 13.5L13.5 9.5M2.5 9.5L6.5 13.5',
  fired: 'M8 1.5V5M8 11V14.5M1.5 8H5M11 8H14.5M3.4 3.4L5.6 5.6M10.4 10.4L12.6 12.6M12.6 3.4L10.4 5.6M5.6 10.4L3.4 12.6',
  ready: 'M5 14.5V7Q5 3.5 8 1.5Q11 3.5 11 7V14.5ZM5 11H11',
  marked: `M2 5.5V2H5.5M10.5 2H14V5.5M14 10.5V14H10.5M5.5 14H2V10.5${circle(8, 8, 1)}`,
  exposed: `${EYE}${circle(8, 8, 1)}`,
  hidden: `${EYE}M3 14L13 2`,
  down: 'M8 1.5V10M4 6.5L8 10.5L12 6.5M2 14H14',
  shaken: 'M10 1.5L4 9H8L6 14.5L12 7H8Z',
  scattered: `${circle(3, 12.5, 1)}${circle(3, 7, 1)}${circle(8.5, 12.5, 1)}${circle(13, 3, 1)}M7.5 4.5L11.5 8.5`,
  formation: 'M2 5H13M10 2L13 5L10 8M14 11H3M6 8L3 11L6 14',
  arrived: 'M2 7.5a6 6 0 0 1 12 0ZM2 7.5L8 14.5L14 7.5',
  done: 'M2 9L6 13L14 3.5',
  height: 'M8 2V14M4.5 5.5L8 2L11.5 5.5M4.5 10.5L8 14L11.5 10.5',
};
