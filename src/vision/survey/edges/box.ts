import { convexHull } from '../../../geometry/hull';
import { edgesOf, polygonCentroid, type Polygon } from '../../../geometry/polygon';
import type { Point } from '../../../geometry/spaces';
import { add, dot, rotate, scale, subtract } from '../../../geometry/vector';
import type { Camera } from '../../../optics/camera';
import { claritiesIn, meanOf, PROFILE_STEP, type EdgePicture, type Fit, type IsInView } from './picture';

/** Inches by which a side may move, and a corner by turning. */
const FARTHEST = { side: 0.9, turn: 0.6 };
/** A move of `inches`, or a change of `logHeight`, must gain this much clarity. Twice as much must gain four times that. */
const PRIOR = { inches: 0.45, logHeight: 0.3, cost: 0.06 };
/** The clarity of a side that is surely an edge. */
const CLEAR = 0.45;
/** A side is judged in this many parts, so that a miniature before one of them does little harm. */
const PARTS = 5;

/** A rectangle: its sides' distances from a middle, in the directions that are quarter turns from `angle`. */
export interface Box {
  readonly middle: Point;
  readonly angle: number;
  readonly sides: readonly number[];
}

export const normalOf = (angle: number, side: number): Point => rotate([1, 0], angle + (side * Math.PI) / 2);

export const cornersOf = ({ middle, angle, sides }: Box): Polygon =>
  sides.map((reach, i) =>
    add(middle, add(scale(normalOf(angle, i), reach), scale(normalOf(angle, i + 1), sides[(i + 1) % 4]!))),
  );

/** The smallest rectangle round an outline. */
export function boxRound(outline: Polygon): Box {
  const [middle, hull] = [polygonCentroid(outline), convexHull(outline)];
  const boxes = edgesOf(hull).map(([from, to]) => {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const reachTo = (side: number): number =>
      Math.max(...hull.map((at) => dot(subtract(at, middle), normalOf(angle, side))));
    return { middle, angle, sides: [0, 1, 2, 3].map(reachTo) };
  });
  const areaOf = ({ sides }: Box): number => (sides[0]! + sides[2]!) * (sides[1]! + sides[3]!);
  return boxes.reduce((least, box) => (areaOf(box) < areaOf(least) ? box : least));
}

/** What a box is, beside its outline. */
export interface Solid {
  /** 0 for a flat plate. */
  readonly height: number;
  readonly isInView?: IsInView;
}

/** How clearly a side's line is an edge, by its distance from the middle as it is seen; and how much of it is in view. */
function sideClarity(
  picture: EdgePicture,
  { middle, angle, sides }: Box,
  side: number,
  level: number,
  [eyeX, eyeY, above]: Camera['position'],
  isInView: Solid['isInView'],
): { at(seen: number): number; inView: number } {
  const [normal, along, eye] = [normalOf(angle, side), normalOf(angle, side + 1), subtract([eyeX, eyeY], middle)];
  const seenOf = (place: number, axis: Point): number =>
    dot(eye, axis) + ((place - dot(eye, axis)) * above) / (above - level);
  const [start, end] = [seenOf(-sides[(side + 3) % 4]!, along), seenOf(sides[(side + 1) % 4]!, along)];
  const [expected, run] = [seenOf(sides[side]!, normal), (0.85 * (end - start)) / PARTS];
  const steps = Math.ceil((FARTHEST.side + 0.3 + 0.8 * Math.abs(expected - sides[side]!)) / PROFILE_STEP);
  const spotAt = (part: number, reach: number): Point =>
    add(middle, add(scale(normal, reach), scale(along, (start + end) / 2 + (part - (PARTS - 1) / 2) * run)));
  const parts = [...Array(PARTS).keys()].filter((part) => isInView?.(spotAt(part, expected)) ?? true);
  const sums = new Float64Array(2 * steps + 1);
  const profiles = parts.map((part) =>
    Array.from(sums, (_, i) =>
      picture.along(spotAt(part, expected + (i - steps) * PROFILE_STEP), scale(along, run), 5),
    ),
  );
  // Miniatures and rubble have an edge in every part, but it changes the colour another way in each.
  const steady = claritiesIn(Array.from(sums, (_, i) => meanOf(profiles.map((profile) => profile[i]!))));
  for (const profile of profiles)
    claritiesIn(profile).forEach((clarity, i) => (sums[i]! += Math.min(clarity, steady[i]!) / PARTS));
  return {
    at: (seen) => sums[steps + Math.round((seen - expected) / PROFILE_STEP)] ?? 0,
    inView: parts.length / PARTS,
  };
}

interface Tried {
  readonly box: Box;
  readonly height: number;
  readonly score: number;
  /** For each side, from 0 to 1. */
  readonly clarities: readonly number[];
}

/** The camera sees the whole top of a block, and the foot of each side that faces it. Their distance gives its height. */
function bestAtAngle(picture: EdgePicture, start: Box, { height, isInView }: Solid, eye: Camera['position']): Tried {
  const looks = start.sides.map((reach, side) => {
    const below = dot(subtract([eye[0], eye[1]], start.middle), normalOf(start.angle, side));
    const foot = sideClarity(picture, start, side, 0, eye, isInView);
    const top = height > 0 ? sideClarity(picture, start, side, height, eye, undefined) : foot;
    const length = start.sides[(side + 1) % 4]! + start.sides[(side + 3) % 4]!;
    return { reach, below, foot, top, weight: Math.min(1, 0.35 + length / 4) };
  });
  const ratios = height > 0 ? Array.from({ length: 31 }, (_, i) => (i - 15) * 0.04) : [0];
  const tries = ratios.map((ratio) => {
    const level = Math.min(height * Math.exp(ratio), eye[2] / 2);
    const sides = looks.map(({ reach, below, foot, top, weight }, side) => {
      const width = reach + start.sides[(side + 2) % 4]!;
      // A far side was guessed from its top, so it goes with the height.
      const likeliest = below > reach ? reach : below + ((reach - below) * (eye[2] - level)) / (eye[2] - height);
      let best = { reach, score: -Infinity, clarity: 0 };
      for (let shift = -Math.min(FARTHEST.side, 0.4 * width); shift <= FARTHEST.side; shift += PROFILE_STEP / 2) {
        const [ground, seen] = [likeliest + shift, below + ((likeliest + shift - below) * eye[2]) / (eye[2] - level)];
        const clarity = below > ground ? (foot.at(ground) + top.at(seen)) / 2 : top.at(seen);
        const score = weight * clarity - PRIOR.cost * (shift / PRIOR.inches) ** 2;
        if (score > best.score) best = { reach: ground, score, clarity };
      }
      return best;
    });
    return {
      box: { ...start, sides: sides.map(({ reach }) => reach) },
      height: level,
      score: sides.reduce((sum, { score }) => sum + score, -PRIOR.cost * (ratio / PRIOR.logHeight) ** 2),
      clarities: sides.map(({ clarity }) => clarity),
    };
  });
  return tries.reduce((best, one) => (one.score > best.score ? one : best));
}

/** Moves a rectangle's sides, and turns it, onto the edges that such a solid would show. */
export function fitBox(picture: EdgePicture, start: Box, solid: Solid, eye: Camera['position']): Fit & Tried {
  const radius = Math.max(...start.sides);
  const tryAt = (turn: number): Tried & { turn: number } => {
    const tried = bestAtAngle(picture, { ...start, angle: start.angle + turn / radius }, solid, eye);
    return { ...tried, turn, score: tried.score - PRIOR.cost * (turn / PRIOR.inches) ** 2 };
  };
  const bestOf = (turns: readonly number[]): ReturnType<typeof tryAt> =>
    turns.map(tryAt).reduce((best, one) => (one.score > best.score ? one : best));
  const { turn } = bestOf([-4, -3, -2, -1, 0, 1, 2, 3, 4].map((step) => (step * FARTHEST.turn) / 4));
  const best = bestOf([-1, 0, 1].map((step) => turn + (step * FARTHEST.turn) / 12));
  const lengths = best.box.sides.map((_, side, sides) => sides[(side + 1) % 4]! + sides[(side + 3) % 4]!);
  const clear = lengths.reduce(
    (sum, length, side) => sum + length * Math.min(1, best.clarities[side]! / CLEAR) ** 2,
    0,
  );
  return { ...best, outline: cornersOf(best.box), support: clear / lengths.reduce((sum, length) => sum + length) };
}
