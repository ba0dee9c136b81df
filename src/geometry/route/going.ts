import { distanceToBoundary } from '../boundary';
import { boundsOverlap, growBounds, type Bounds } from '../bounds';
import { flatRegion, insertInOrder, passesNear, shareInside, stretchesInside, type FlatRegion } from '../chord';
import { simplify } from '../drawing';
import { spot } from '../footprint';
import { memoised } from '../memoised';
import { circleRound } from '../nearest';
import { boundsOfRegion, regionContains, swell, type Region } from '../region';
import type { Point } from '../spaces';
import { apart } from '../vector';

/** Ground that a base cannot simply slide over. With no other field than `region`, it cannot be crossed at all. */
export interface Hindrance {
  readonly region: Region;
  /** What each inch costs while the base touches it. */
  readonly factor?: number;
  /** How high it is. Going up costs that much, and so does coming down. */
  readonly climb?: number;
  /** The longest move that may touch it. */
  readonly cap?: number;
}

export const isBarrier = ({ factor, climb, cap }: Hindrance): boolean => (factor ?? climb ?? cap) === undefined;

/** Where a base's centre is while the base touches a hindrance. */
export interface Patch extends Hindrance {
  readonly flat: FlatRegion;
  readonly center: Point;
  readonly radius: number;
}

/** Inches by which a base may brush past things, since neither its place nor their outlines are known better. */
export const BRUSH = 0.05;
const CURVE = 0.02;
const GRAZE = 1e-7;

type Outline = Omit<Patch, 'factor' | 'climb' | 'cap'>;
const swollenBy = memoised((_region: Region) => new Map<number, Outline[]>());

function outlinesAround(region: Region, margin: number): Outline[] {
  const known = swollenBy(region);
  const steps = Math.floor(margin / CURVE);
  if (!known.has(steps)) {
    const outlines = swell([region], Math.max(0, steps) * CURVE - (steps > 0 ? 0 : CURVE), CURVE).map((rings) => {
      const grown = rings.map((ring) => simplify(ring, CURVE / 2)).filter((ring) => ring.length > 2);
      return grown[0] ? [{ region: grown, flat: flatRegion(grown), ...circleRound(grown[0]) }] : [];
    });
    known.set(steps, outlines.flat());
  }
  return known.get(steps)!;
}

/**
 * The hindrances within `bounds`, for a base of this radius. The base is known to stand on each of `stands`, so whatever
 * seems to be in its way there is measuring error, and gives way.
 */
export function patchesFor(
  hindrances: readonly Hindrance[],
  radius: number,
  stands: readonly Point[],
  bounds: Bounds,
): Patch[] {
  const around = growBounds(bounds, radius);
  return hindrances.flatMap((hindrance) => {
    const { region, climb } = hindrance;
    if (!boundsOverlap(around, boundsOfRegion(region))) return [];
    let margin = radius - BRUSH;
    for (const stand of isBarrier(hindrance) || climb !== undefined ? stands : []) {
      if (!regionContains(region, stand)) margin = Math.min(margin, distanceToBoundary(spot(stand), region) - CURVE);
      else if (climb === undefined) return [];
    }
    return outlinesAround(region, margin).map((outline) => ({ ...hindrance, ...outline }));
  });
}

/** What straight legs cost a base. A move of up to `longest` treats ground with a lower cap as a barrier. */
export class Going {
  readonly barriers: Patch[];
  readonly costly: readonly Patch[];

  constructor(patches: readonly Patch[], longest: number) {
    this.barriers = patches.filter((patch) => isBarrier(patch) || (patch.cap ?? Infinity) < longest);
    this.costly = patches.filter(({ factor, climb }) => (factor ?? climb) !== undefined);
  }

  isBarred(point: Point): boolean {
    return this.barriers.some(
      ({ center, radius, region }) => apart(center, point) <= radius && regionContains(region, point),
    );
  }

  /** Infinity where a barrier is in the way. */
  cost(from: Point, to: Point): number {
    const length = apart(from, to);
    if (length === 0) return 0;
    const { barriers } = this;
    for (let i = 0; i < barriers.length; i++) {
      const barrier = barriers[i]!;
      if (!passesNear(from, to, barrier.center, barrier.radius) || shareInside(barrier.flat, from, to) <= GRAZE)
        continue;
      // The next leg tried is usually stopped by the same thing.
      barriers[i] = barriers[0]!;
      barriers[0] = barrier;
      return Infinity;
    }
    return this.costPastBarriers(from, to, length);
  }

  private costPastBarriers(from: Point, to: Point, length: number): number {
    let met: { patch: Patch; stretches: number[] }[] | undefined;
    for (const patch of this.costly) {
      if (!passesNear(from, to, patch.center, patch.radius)) continue;
      const stretches = stretchesInside(patch.flat, from, to);
      if (stretches.length > 0) (met ??= []).push({ patch, stretches });
    }
    if (!met) return length;
    const cuts = [0, 1];
    for (const { stretches } of met) for (const at of stretches) if (at > 0 && at < 1) insertInOrder(cuts, at);
    // Where patches overlap, the worst ground and the highest level count, not their sum.
    let cost = 0;
    let lastLevel = 0;
    for (let i = 1; i < cuts.length; i++) {
      const middle = (cuts[i - 1]! + cuts[i]!) / 2;
      let factor = 1;
      let level = 0;
      for (const { patch, stretches } of met) {
        let passed = 0;
        while (stretches[passed]! < middle) passed++;
        if (passed % 2 === 0) continue;
        factor = Math.max(factor, patch.factor ?? 1);
        level = Math.max(level, patch.climb ?? 0);
      }
      cost += (cuts[i]! - cuts[i - 1]!) * length * factor + (i > 1 ? Math.abs(level - lastLevel) : 0);
      lastLevel = level;
    }
    return cost;
  }
}
