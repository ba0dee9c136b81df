import type { CameraPixel, Point, TableSize } from '../geometry/spaces';
import { apart, lerp } from '../geometry/vector';
import { applyHomography, type Homography } from './homography';
import { distort, undistort, type Lens } from './lens';

/** A calibrated camera. Plain data, so that it crosses process boundaries as it is. */
export interface Camera extends Lens {
  readonly table: TableSize;
  /** Table inches to undistorted pixels, and back. */
  readonly tableToIdeal: Homography;
  readonly idealToTable: Homography;
  /** The spot that the camera hangs over, and its height above the table, in inches. */
  readonly position: readonly [x: number, y: number, height: number];
  readonly focalPx: number;
}

/** All of a camera that parallax depends on. */
export type Eye = Pick<Camera, 'position'>;

/** The spot on the table that lies behind, as the camera sees it, a point `height` inches above `point`. */
export function apparentPlace({ position: [x, y, above] }: Eye, point: Point, height: number): Point {
  return lerp([x, y], point, above / (above - height));
}

/** The inverse of `apparentPlace`: where something seen at `apparent` really is, given its height. */
export function truePlace({ position: [x, y, above] }: Eye, apparent: Point, height: number): Point {
  return lerp([x, y], apparent, (above - height) / above);
}

export function tableToCamera(camera: Camera, point: Point, height = 0): CameraPixel {
  const apparent = height === 0 ? point : apparentPlace(camera, point, height);
  return distort(camera, applyHomography(camera.tableToIdeal, apparent));
}

export function cameraToTable(camera: Camera, pixel: CameraPixel, height = 0): Point {
  const apparent = applyHomography<Point>(camera.idealToTable, undistort(camera, pixel));
  return height === 0 ? apparent : truePlace(camera, apparent, height);
}

/** Camera pixels to the inch at a spot, averaged over the two axes. */
export function pixelsPerInch(camera: Camera, [x, y]: Point): number {
  const span = (a: Point, b: Point): number => apart(tableToCamera(camera, a), tableToCamera(camera, b));
  return (span([x - 0.5, y], [x + 0.5, y]) + span([x, y - 0.5], [x, y + 0.5])) / 2;
}
