import { insertInOrder } from '../chord';
import type { Prism } from './scene';

/** A solid or area that may stand between two models. */
export interface Obstacle {
  readonly prism: Prism;
  /** The edges that face the target, as x1, y1, x2, y2..., measured from the eye with the target along +x. */
  readonly edges: readonly number[];
  readonly holdsEye: boolean;
  /** Inches of an area that a line may cross without being screened. */
  readonly allowance: number;
  /** The target stands on it. */
  readonly underfoot: boolean;
}

/** What a sight line meets; a line can meet several. */
export const BLOCKED = 1;
export const BLOCKED_UNDERFOOT = 2;
export const SCREENED = 4;

/** A line that only grazes a roof or a corner is not stopped. */
const GRAZE = 1e-9;

/** How far along a ray from the origin it crosses edge `i`; NaN if it does not. */
export function crossingOf(edges: readonly number[], i: number, cos: number, sin: number): number {
  const sideA = edges[i + 1]! * cos - edges[i]! * sin;
  const sideB = edges[i + 3]! * cos - edges[i + 2]! * sin;
  if (sideA > 0 === sideB > 0) return NaN;
  const alongA = edges[i]! * cos + edges[i + 1]! * sin;
  const alongB = edges[i + 2]! * cos + edges[i + 3]! * sin;
  return alongA + ((alongB - alongA) * sideA) / (sideA - sideB);
}

/**
 * The distances at which a ray from the origin enters and leaves an outline, in pairs.
 * A corner on the ray counts as lying to one side, so that two walls that meet leave no gap.
 */
export function crossings(edges: readonly number[], startsInside: boolean, cos: number, sin: number): number[] {
  const found = startsInside ? [0] : [];
  for (let i = 0; i < edges.length; i += 4) {
    const along = crossingOf(edges, i, cos, sin);
    if (along > 0) insertInOrder(found, along);
  }
  // Edges beyond the target are left out, so the last stretch may have no end.
  if (found.length % 2 === 1) found.push(Infinity);
  return found;
}

/** The upright plane through the eye in one direction. In it, every obstacle is a few rectangles. */
export class Ray {
  /** The prism that stopped the last line traced; a solid if there was one. */
  culprit?: Prism;
  private readonly stretches: number[][];

  constructor(
    private readonly obstacles: readonly Obstacle[],
    private readonly eyeHeight: number,
    cos: number,
    sin: number,
  ) {
    this.stretches = obstacles.map(({ edges, holdsEye }) => crossings(edges, holdsEye, cos, sin));
  }

  /** What the line meets on its way to a point `distance` along the ray and `height` above the table. */
  trace(distance: number, height: number): number {
    const slope = (height - this.eyeHeight) / distance;
    let met = 0;
    for (let i = 0; i < this.obstacles.length; i++) {
      const { prism, allowance, underfoot } = this.obstacles[i]!;
      const stretches = this.stretches[i]!;
      const beneath = prism.bottom > 0 ? this.lengthBelow(stretches, prism.bottom, slope, distance) : 0;
      if (this.lengthBelow(stretches, prism.top - GRAZE, slope, distance) - beneath <= allowance + GRAZE) continue;
      const solid = prism.effect === 'solid';
      if (solid || met === 0) this.culprit = prism;
      if (solid && !underfoot) return met | BLOCKED;
      met |= solid ? BLOCKED_UNDERFOOT : SCREENED;
    }
    return met;
  }

  /** Heights from `low` to `high`, at `distance`: one for each run of lines that pass the same corners on the same sides. */
  heightsBetweenCorners(distance: number, low: number, high: number): number[] {
    const cuts = [low, high];
    this.obstacles.forEach(({ prism }, i) => {
      for (const end of this.stretches[i]!) {
        for (const level of [prism.bottom, prism.top]) {
          const height = this.eyeHeight + ((level - this.eyeHeight) * distance) / Math.min(end, distance);
          if (height > low && height < high) cuts.push(height);
        }
      }
    });
    cuts.sort((a, b) => b - a);
    return cuts.slice(1).flatMap((cut, i) => (cuts[i]! - cut > 1e-6 ? (cut + cuts[i]!) / 2 : []));
  }

  private lengthBelow(stretches: readonly number[], roof: number, slope: number, distance: number): number {
    // The line is below the roof on one side of the place where it crosses that height.
    const crossing = (roof - this.eyeHeight) / slope;
    if (slope === 0 && roof <= this.eyeHeight) return 0;
    const from = slope < 0 ? crossing : 0;
    const to = slope > 0 ? Math.min(crossing, distance) : distance;
    let length = 0;
    for (let i = 0; i < stretches.length; i += 2) {
      length += Math.max(0, Math.min(stretches[i + 1]!, to) - Math.max(stretches[i]!, from));
    }
    return length;
  }
}
