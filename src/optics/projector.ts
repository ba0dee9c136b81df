import { z } from 'zod';
import { tableCorners, type Point, type ProjectorPoint, type TableSize } from '../geometry/spaces';
import { fitHomography, type Homography } from './homography';

/** A spot on the table, and the place in the projector's picture whose light falls on it. */
export interface Anchor {
  readonly inches: Point;
  readonly at: ProjectorPoint;
}

const pair = z.tuple([z.number().min(-1000).max(1000), z.number().min(-1000).max(1000)]).readonly();

export const projectorSchema = z.object({
  /** Four, clockwise: the table's corners, or spots inside it when the projector covers only a part. */
  anchors: z
    .array(z.object({ inches: pair, at: pair }))
    .length(4)
    .readonly()
    .optional(),
  /** The name of the display that is the projector. */
  display: z.string().max(200).optional(),
  brightness: z.number().min(0.1).max(1),
  /** Which edge of the table labels are read from; `nearest` is that of the player whose turn it is, or else the closer one. */
  facing: z.enum(['nearest', 'bottom', 'top']),
  outlines: z.boolean(),
});
export type ProjectorSettings = z.infer<typeof projectorSchema>;

export const DEFAULT_PROJECTOR: ProjectorSettings = { brightness: 1, facing: 'nearest', outlines: true };

/** Until it is aligned, the table is drawn in the middle of a 16:9 picture. */
export function anchorsOf({ anchors }: ProjectorSettings, table: TableSize): readonly Anchor[] {
  if (anchors) return anchors;
  const perInch = 0.84 * Math.min(16 / table.width, 9 / table.depth);
  return tableCorners(table).map(([x, y]) => ({
    inches: [x, y],
    at: [0.5 + ((x - table.width / 2) * perInch) / 16, 0.5 + ((y - table.depth / 2) * perInch) / 9],
  }));
}

export function tableToProjector(anchors: readonly Anchor[]): Homography {
  return fitHomography(
    anchors.map(({ inches }) => inches),
    anchors.map(({ at }) => at),
  );
}
