/** A pair of coordinates tagged with its space, so that the compiler refuses pixels where inches belong. */
export type Vector<Space extends string = string> = readonly [x: number, y: number] & { readonly space?: Space };

/** Inches on the table: origin at a corner, x along the width, y along the depth. */
export type Point = Vector<'table'>;
/** Pixels of the camera's picture; (0, 0) is the centre of the top-left pixel. */
export type CameraPixel = Vector<'camera'>;
/** A place in the projector's picture, as a share (0 to 1) of its width and height. */
export type ProjectorPoint = Vector<'projector'>;

export interface TableSize {
  readonly width: number;
  readonly depth: number;
}

export const MM_PER_INCH = 25.4;

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;

/** Clockwise from the origin. */
export function tableCorners({ width, depth }: TableSize): [Point, Point, Point, Point] {
  return [
    [0, 0],
    [width, 0],
    [width, depth],
    [0, depth],
  ];
}
