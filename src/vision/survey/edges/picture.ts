import { boundsOf, clipBounds, growBounds } from '../../../geometry/bounds';
import type { Polygon } from '../../../geometry/polygon';
import type { Point } from '../../../geometry/spaces';
import { Planes } from '../../detector/planes';

/** The logarithm of brightness, and two of hue. A shadow's edge has no hue, so that counts for more. */
export type Colour = [number, number, number];
const HUE_WEIGHT = 1.6;

/** What fitting an outline to the picture comes to. */
export interface Fit {
  readonly outline: Polygon;
  readonly height?: number;
  /** The share of the border, 0 to 1, along which the picture bears it out. */
  readonly support: number;
}

/** Whether the camera sees the table at a spot, and not something that stands before it. */
export type IsInView = (at: Point) => boolean;

/** The colours round one piece, in which a step is the same in any light. */
export class EdgePicture {
  private readonly colours: Planes;

  constructor(rgb: Planes, round: Polygon, margin: number) {
    const colours = (this.colours = rgb.cut(clipBounds(rgb.snapped(growBounds(boundsOf(round), margin)), rgb.bounds)));
    const planes = [0, 1, 2].map((channel) => colours.plane(channel)) as [Float32Array, Float32Array, Float32Array];
    for (let cell = 0; cell < planes[0].length; cell++) {
      const red = Math.log(planes[0][cell]! + 12);
      const green = Math.log(planes[1][cell]! + 12);
      const blue = Math.log(planes[2][cell]! + 12);
      planes[0][cell] = (red + green + blue) / 3;
      planes[1][cell] = HUE_WEIGHT * (red - green);
      planes[2][cell] = HUE_WEIGHT * (blue - (red + green) / 2);
    }
  }

  /** The mean of a few spots on a line, which takes out a surface's grain. */
  along([x, y]: Point, [runX, runY]: Point, spots: number): Colour {
    const sum: Colour = [0, 0, 0];
    for (let i = 0; i < spots; i++) {
      const share = (i + 0.5) / spots - 0.5;
      for (let channel = 0; channel < 3; channel++)
        sum[channel]! += this.colours.between(channel, x + share * runX, y + share * runY) / spots;
    }
    return sum;
  }
}

export const meanOf = (colours: readonly Colour[]): Colour =>
  [0, 1, 2].map((channel) => colours.reduce((sum, colour) => sum + colour[channel]! / colours.length, 0)) as Colour;

export const stepBetween = (a: Colour, b: Colour): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** Inches between the colours of a profile. */
export const PROFILE_STEP = 0.04;
/** A step of colour that is as likely an edge as grain. */
const FAINT = 0.075;
/** Steps of a profile to either side of an edge, which allow for a soft lens. */
const ACROSS = 2;

export const clarityOf = (step: number): number => step / (step + FAINT);

/** From 0 to 1, how clearly each place in a row of colours is an edge. A shadow's slow fall is none. */
export const claritiesIn = (profile: readonly Colour[]): number[] =>
  profile.map((_, i) => {
    const stepOver = (from: number, to: number): number =>
      profile[i + from] && profile[i + to] ? stepBetween(profile[i + from]!, profile[i + to]!) : 0;
    const slope = Math.min(stepOver(-3 * ACROSS, -ACROSS), stepOver(ACROSS, 3 * ACROSS));
    return clarityOf(Math.max(0, stepOver(-ACROSS, ACROSS) - slope));
  });
