import { boundsContain } from '../../geometry/bounds';
import type { Point } from '../../geometry/spaces';
import { clamp } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import { Planes } from '../detector/planes';
import { PIXELS_PER_INCH, UNSEEN } from '../detector/rectify';
import { boundsOfView, surveyedBounds, TOKEN_INCHES, toView, type Viewpoint } from './viewpoint';

/** A token holds the features of three of the backbone's layers. */
export const LAYERS = 3;
export const LAYER_WIDTH = 384;
export const CHANNELS = LAYERS * LAYER_WIDTH;
/** A layer's features are kept as whole numbers, at this length. */
export const DIRECTION_LENGTH = 200;

export const CELLS_PER_INCH = 5;
export const PICTURE_PIXELS_PER_INCH = PIXELS_PER_INCH / 2;
/** Logits: of ground that a piece stands on, of the middle of such ground, of a piece as it is seen, and of a base. */
export const MAP = { terrain: 0, core: 1, silhouette: 2, model: 3 } as const;
/** On the ground under a ruin: the odds of a wall's foot, of a tall one's and of two floors, then their heights. */
export const BUILT = {
  foot: 0,
  tallFoot: 1,
  firstFloor: 2,
  secondFloor: 3,
  wallHeight: 4,
  firstHeight: 5,
  secondHeight: 6,
} as const;

/** What the networks made of the table from one viewpoint. */
export interface ViewReading extends Viewpoint {
  /** `CHANNELS` for each token, row by row. */
  readonly directions: Int8Array;
  /** The table's median token, which stands for the mat. */
  readonly mat: Int8Array;
  /** Planes for the outliner: one cell to a token, and four. */
  readonly coarse: Float32Array;
  readonly fine: Float32Array;
}

/** All that is kept of a survey, so that taps are answered without the backbone. Plain data. */
export interface Reading {
  readonly camera: Camera;
  readonly picture: Float32Array;
  /** The same at twice the scale. */
  readonly sharpPicture: Float32Array;
  readonly maps: Float32Array;
  readonly storeys: Float32Array;
  readonly views: readonly ViewReading[];
}

export const pictureOf = ({ camera, picture }: Pick<Reading, 'camera' | 'picture'>): Planes =>
  new Planes(surveyedBounds(camera), PICTURE_PIXELS_PER_INCH, 3, picture);

export const sharpPictureOf = ({ camera, sharpPicture }: Reading): Planes =>
  new Planes(surveyedBounds(camera), PIXELS_PER_INCH, 3, sharpPicture);

export const mapsOf = ({ camera, maps }: Reading): Planes =>
  new Planes(surveyedBounds(camera), CELLS_PER_INCH, Object.keys(MAP).length, maps);

export const storeysOf = ({ camera, storeys }: Reading): Planes =>
  new Planes(surveyedBounds(camera), CELLS_PER_INCH, Object.keys(BUILT).length, storeys);

export function planesOfView(view: Viewpoint, cellsPerToken: number, data: Float32Array): Planes {
  const count = data.length / (view.columns * view.rows * cellsPerToken ** 2);
  return new Planes(boundsOfView(view), cellsPerToken / TOKEN_INCHES, count, data);
}

export function isSeen(picture: Planes, point: Point): boolean {
  const cell = picture.cellAt(point);
  const isGrey = [0, 1, 2].every((channel) => Math.abs(picture.plane(channel)[cell]! - UNSEEN) < 0.01);
  return boundsContain(picture.bounds, point) && !isGrey;
}

export function directionsOf(features: Float32Array): Int8Array {
  const directions = new Int8Array(features.length);
  for (let start = 0; start < features.length; start += LAYER_WIDTH) {
    let squares = 1e-9;
    for (let i = start; i < start + LAYER_WIDTH; i++) squares += features[i]! * features[i]!;
    const gain = DIRECTION_LENGTH / Math.sqrt(squares);
    for (let i = start; i < start + LAYER_WIDTH; i++) {
      directions[i] = Math.max(-127, Math.min(127, Math.round(features[i]! * gain)));
    }
  }
  return directions;
}

/** The mean cosine over `layers` layers, which start at `i` in `a` and at `j` in `b`. */
export function cosine(a: Int8Array, i: number, b: Int8Array, j: number, layers = LAYERS): number {
  let sum = 0;
  for (const end = i + layers * LAYER_WIDTH; i < end; i += 4, j += 4) {
    sum = (sum + a[i]! * b[j]! + a[i + 1]! * b[j + 1]! + a[i + 2]! * b[j + 2]! + a[i + 3]! * b[j + 3]!) | 0;
  }
  return sum / (layers * DIRECTION_LENGTH ** 2);
}

/** The index of the token that a spot on the table lies in. */
export function tokenAt(view: Viewpoint, point: Point): number {
  const [x, y] = toView(view, point);
  const along = (inches: number, tokens: number): number => clamp(Math.floor(inches / TOKEN_INCHES), 0, tokens - 1);
  return along(y, view.rows) * view.columns + along(x, view.columns);
}

/** Where a token's last layer starts. That layer tells what a thing is; the others tell too much of where it is. */
export const lastLayerOf = (token: number): number => (token + 1) * CHANNELS - LAYER_WIDTH;
