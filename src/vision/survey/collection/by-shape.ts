import { boundsOf, boundsOverlap } from '../../../geometry/bounds';
import { memoised } from '../../../geometry/memoised';
import { wallsOf } from '../../../geometry/piece';
import { polygonCentroid, type Polygon } from '../../../geometry/polygon';
import { overlapShare } from '../../../geometry/region';
import type { Point } from '../../../geometry/spaces';
import type { Terrain } from '../../../geometry/terrain';
import { add, apart, lerp, rotate } from '../../../geometry/vector';
import type { Memory } from '../../../protocol/survey';
import { patchMean } from '../../detector/patches';
import type { Planes } from '../../detector/planes';
import { boxRound } from '../edges/box';
import { cellsInside } from '../masks';
import { BUILT, storeysOf, type Reading } from '../reading';
import { spread } from '../wall-feet';
import { bestFirst, type Pose } from './pose';

/** A remembered outline is tried on a found one that it overlaps by this much. */
const SAME_SHAPE = 0.45;
/** Inches between the spots of a wall that are compared. */
const SPACING = 0.4;

export const posed = (points: Polygon, { x, y, turn }: Omit<Pose, 'fit'>): Polygon =>
  points.map((at) => add(rotate(at, turn), [x, y]));

const wallSpotsOf = memoised(({ piece }: Memory): { at: Point; height: number }[] =>
  (piece?.kind === 'ruin' ? wallsOf(piece) : []).flatMap(({ from, to, height }) => {
    const count = Math.ceil(apart(from, to) / SPACING);
    return Array.from({ length: count }, (_, i) => ({ at: lerp(from, to, (i + 0.5) / count), height }));
  }),
);

/** How a remembered ruin, in one pose, agrees with what the survey sees there. */
export interface Plan {
  /** How much likelier a wall is under its walls than on the rest of its ground. */
  readonly walls: number;
  /** How far out the walls' heights are, as a mean logarithm. */
  readonly heights: number;
}

/** A ruin shows other faces when it is turned, and little of itself from above. Its plan stays the same. */
export class ShapeSearch {
  private readonly storeys: Planes;
  private readonly feet: Planes;

  constructor(
    reading: Reading,
    private readonly found: readonly Terrain[],
  ) {
    this.storeys = storeysOf(reading);
    this.feet = spread(this.storeys, BUILT.foot);
  }

  /** The best way that a remembered ruin could lie on each found piece of much the same outline. */
  places(memory: Memory): Pose[] {
    if (wallSpotsOf(memory).length === 0) return [];
    const own = boxRound(memory.outline).angle;
    return this.found.flatMap(({ outline }) => {
      const [[x, y], { angle }] = [polygonCentroid(outline), boxRound(outline)];
      const poses = [0, 1, 2, 3]
        .map((quarter) => ({ x, y, turn: angle - own + (quarter * Math.PI) / 2, fit: 0 }))
        .filter((pose) => overlapShare(posed(memory.outline, pose), outline) >= SAME_SHAPE)
        .map((pose) => {
          return {
            ...pose,
            fit: overlapShare(posed(memory.outline, pose), outline) + this.planAt(memory, pose)!.walls,
          };
        });
      return bestFirst(poses).slice(0, 1);
    });
  }

  /** How much a posed outline overlaps the likest found piece, and 1 if that is a ruin and it is none, or the reverse. */
  foundAt({ piece }: Memory, outline: Polygon): { overlap: number; otherKind: number } {
    const [likest] = this.found
      .filter((one) => boundsOverlap(boundsOf(one.outline), boundsOf(outline)))
      .map((one) => ({ kind: one.kind, overlap: overlapShare(one.outline, outline) }))
      .sort((a, b) => b.overlap - a.overlap);
    const isOther = likest && likest.overlap > 0.2 && (likest.kind === 'ruin') !== (piece?.kind === 'ruin');
    return { overlap: likest?.overlap ?? 0, otherKind: Number(isOther ?? false) };
  }

  /** Undefined for anything but a ruin with walls. */
  planAt(memory: Memory, pose: Pose): Plan | undefined {
    const { feet, storeys } = this;
    const spots = wallSpotsOf(memory).map(({ at, height }) => ({ at: posed([at], pose)[0]!, height }));
    if (spots.length === 0) return undefined;
    const outline = posed(memory.outline, pose);
    const rest = cellsInside(feet, outline).filter((cell) =>
      spots.every(({ at }) => apart(at, feet.centerOf(cell)) > 2 * SPACING),
    );
    const meanOver = (read: (x: number, y: number, height: number) => number): number =>
      spots.reduce((sum, { at, height }) => sum + read(at[0], at[1], height) / spots.length, 0);
    return {
      walls: meanOver((x, y) => feet.between(0, x, y)) - (patchMean(rest, feet.data) || 0),
      heights: meanOver((x, y, height) =>
        Math.abs(Math.log(storeys.between(BUILT.wallHeight, x, y) / (height + 0.01))),
      ),
    };
  }
}
