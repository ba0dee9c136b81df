import { z } from 'zod';
import { boundsOf } from '../geometry/bounds';
import type { CameraPixel, Point, TableSize } from '../geometry/spaces';
import type { ImageSize } from './lens';

export interface SetupPoint {
  readonly pixel: CameraPixel;
  readonly inches: Point;
}

/** What a player tells the app about the rig; `calibrate` turns it into a Camera. */
export interface Setup {
  readonly table: TableSize;
  readonly points: readonly SetupPoint[];
  /** Rough, in inches: a straight-down view cannot reveal it. */
  readonly cameraHeight?: number;
  /** The lens's distortion, if it was measured with the lens board. Eight points outrank it. */
  readonly distortion?: number;
  /** The size of the picture that the points were clicked on. */
  readonly image?: ImageSize;
}

export const TABLE_SIDE = { min: 6, max: 144 } as const;
export const USUAL_TABLES = [
  [30, 22],
  [44, 30],
  [60, 44],
  [72, 48],
  [90, 44],
] as const;
export const CAMERA_HEIGHT = { min: 6, max: 400 } as const;
export const MAX_SETUP_POINTS = 200;

const pair = z.tuple([z.number(), z.number()]);
const side = z.number().min(TABLE_SIDE.min).max(TABLE_SIDE.max);

export const imageSizeSchema = z.object({ width: z.int().positive(), height: z.int().positive() });

export const setupSchema = z.object({
  table: z.object({ width: side, depth: side }),
  points: z
    .array(z.object({ pixel: pair, inches: pair }))
    .min(4, 'needs at least 4 points')
    .max(MAX_SETUP_POINTS),
  cameraHeight: z.number().min(CAMERA_HEIGHT.min).max(CAMERA_HEIGHT.max).optional(),
  distortion: z.number().min(-0.5).max(0.5).optional(),
  image: imageSizeSchema.optional(),
});

export interface Landmark {
  readonly name: string;
  readonly inches: Point;
}

/** The points that players click, in order: corners clockwise, then the middles of the edges. */
export function landmarksOf({ width, depth }: TableSize): Landmark[] {
  return [
    { name: 'top-left corner', inches: [0, 0] },
    { name: 'top-right corner', inches: [width, 0] },
    { name: 'bottom-right corner', inches: [width, depth] },
    { name: 'bottom-left corner', inches: [0, depth] },
    { name: 'middle of the top edge', inches: [width / 2, 0] },
    { name: 'middle of the right edge', inches: [width, depth / 2] },
    { name: 'middle of the bottom edge', inches: [width / 2, depth] },
    { name: 'middle of the left edge', inches: [0, depth / 2] },
  ];
}

/** For example "point 3 (bottom-right corner)". */
export function namePoint({ table, points }: Setup, index: number): string {
  const [x, y] = points[index]!.inches;
  const landmark = landmarksOf(table).find(({ inches }) => inches[0] === x && inches[1] === y);
  return `point ${index + 1} (${landmark?.name ?? `${x}, ${y} in`})`;
}

/** A set-up that knows the size of the picture that it was marked on. */
export type MarkedSetup = Setup & { readonly image: ImageSize };
export const markedSetupSchema: z.ZodType<MarkedSetup> = setupSchema.extend({ image: imageSizeSchema });

/** A set-up that cannot be used. `points` holds the indices of the ones to move. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly points: readonly number[] = [],
  ) {
    super(message);
  }
}

/** As a share of the picture: how far from its middle, on both axes, the table's middle lies only by a wrong size. */
const OFF_CENTRE = { before: 0.075, past: 0.06 };

/** Points for a smaller picture huddle toward the top left of this one, and those for a larger one run off it. */
function checkMarkedOn({ points }: Setup, { width, height }: ImageSize): void {
  const { minX, minY, maxX, maxY } = boundsOf(points.map(({ pixel: [x, y] }): Point => [x / width, y / height]));
  const [across, down] = [(minX + maxX) / 2 - 0.5, (minY + maxY) / 2 - 0.5];
  const isSmaller = Math.max(across, down) < -OFF_CENTRE.before && Math.min(minX, minY) > -OFF_CENTRE.past;
  const isLarger = Math.min(across, down) > OFF_CENTRE.past && Math.max(maxX, maxY) > 1;
  if (!isSmaller && !isLarger) return;
  throw new SetupError(
    `The set-up does not say what size of picture it was made on, and its points look like those of a ${isSmaller ? 'smaller' : 'larger'} ` +
      `one than this, which is ${width}x${height}. Give that size as "image": { "width": …, "height": … }, or mark the table again.`,
  );
}

/** The set-up of a file, for a picture that it may not have been made on. */
export function setupFor(setup: Setup, image: ImageSize): Setup {
  if (!setup.image) checkMarkedOn(setup, image);
  return rescaleSetup(setup, image);
}

/** The same set-up for a picture of another resolution. Another aspect ratio means another field of view. */
export function rescaleSetup(setup: Setup, image: ImageSize): Setup {
  const from = setup.image ?? image;
  if (from.width === image.width && from.height === image.height) return { ...setup, image };
  const [scaleX, scaleY] = [image.width / from.width, image.height / from.height];
  if (Math.abs(scaleX / scaleY - 1) > 0.005) {
    throw new SetupError(
      `The set-up was made on a ${from.width}x${from.height} picture and this one is ${image.width}x${image.height}, ` +
        'a different shape. Mark the table again on this picture.',
    );
  }
  const points = setup.points.map(({ pixel: [x, y], inches }): SetupPoint => ({
    pixel: [(x + 0.5) * scaleX - 0.5, (y + 0.5) * scaleY - 0.5],
    inches,
  }));
  return { ...setup, points, image };
}

/** The same clicks, taken for those of a table of another size. */
export function resizeSetup<Given extends Setup>(setup: Given, table: TableSize): Given {
  const { width, depth } = setup.table;
  const points = setup.points.map(({ pixel, inches: [x, y] }): SetupPoint => ({
    pixel,
    inches: [(x / width) * table.width, (y / depth) * table.depth],
  }));
  return { ...setup, table, points };
}
