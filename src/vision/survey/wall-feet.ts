import { distanceToSegment } from '../../geometry/boundary';
import { median } from '../../geometry/median';
import type { Point } from '../../geometry/spaces';
import { add, apart, clamp, cross, directionOf, dot, lerp, rotate, scale, subtract } from '../../geometry/vector';
import { Planes } from '../detector/planes';
import { blurred } from './masks';

/** A straight wall, where it meets the table. */
export type Foot = readonly [from: Point, to: Point];

/** A wall is drawn where its odds reach this share of the ruin's highest, but within these limits. */
const LEAST_ODDS = { share: 0.4, low: 0.12, high: 0.4 };
/** What a wall must gain to be drawn: one that is square to the others, and one that is not. */
const COST = { square: 0.3, skew: 0.9 };
/** Inches: what a wall accounts for to each side, the least between parallel ones, and from an end to its corner. */
const NEAR = { band: 0.7, parallel: 1.6, corner: 1.2 };
/** Inches. */
const STEP = 0.2;
/** Inches: a square wall of this length is no part of a skew one. */
const LONG = 3;
/** The share of a wall's usual odds at which it ends. */
const CREST = 0.75;
/** The sine of the least angle by which a wall is out of square. */
const SKEW = 0.3;
const ANGLES = 45;
const MOST_WALLS = 6;

/** The odds of a wall at or near each cell. The network draws a wall that it cannot place as a low, wide ridge. */
export function spread(ridges: Planes, index: number): Planes {
  const soft = blurred(ridges, blurred(ridges, ridges.plane(index), 1), 1);
  return new Planes(ridges.bounds, ridges.cellsPerInch, 1, soft);
}

interface Found {
  readonly feet: Foot[];
  /** The odds beyond the least, summed along them in inches, less each one's cost. */
  readonly gain: number;
}

/** The walls that run along `angle` and across it, the clearest first. Each must gain more than `cost`. */
function squareWalls(odds: Planes, angle: number, least: number, cost: number): Found {
  const { minX, minY, maxX, maxY } = odds.bounds;
  const middle = lerp<'table'>([minX, minY], [maxX, maxY], 0.5);
  const side = Math.ceil(Math.hypot(maxX - minX, maxY - minY) / STEP);
  const [stepX, stepY] = rotate([STEP, 0], angle);
  const pointAt = (u: number, v: number): Point => [
    middle[0] + (u - side / 2) * stepX - (v - side / 2) * stepY,
    middle[1] + (u - side / 2) * stepY + (v - side / 2) * stepX,
  ];
  // One grid for each way that walls run, with a line in each row.
  const grids = [new Float32Array(side * side), new Float32Array(side * side)] as const;
  for (let v = 0; v < side; v++) {
    for (let u = 0; u < side; u++) {
      const [x, y] = pointAt(u, v);
      if (x > minX && x < maxX && y > minY && y < maxY)
        grids[0][v * side + u] = grids[1][u * side + v] = odds.between(0, x, y);
    }
  }
  const clear = (way: number, line: number, reach: number, start: number, end: number): void => {
    for (let row = Math.max(0, line - reach); row <= Math.min(side - 1, line + reach); row++)
      grids[way]!.fill(0, row * side + Math.max(0, start), row * side + Math.min(side, end + 1));
  };
  const [feet, band] = [[] as Foot[], Math.round(NEAR.band / STEP)];
  let gain = 0;
  while (feet.length < MOST_WALLS) {
    const [along, across] = grids.map((grid) => bestRun(grid, side, least)) as [Run, Run];
    const way = along.gain >= across.gain ? 0 : 1;
    const { line, start, end, gain: own } = way ? across : along;
    if (own <= cost) break;
    const [before, here, after] = [-1, 0, 1].map((off) =>
      grids[way]
        .subarray((line + off) * side + start, (line + off) * side + end + 1)
        .reduce((sum, one) => sum + one, 0),
    ) as [number, number, number];
    const crest = line + clamp((after - before) / (2 * (2 * here - before - after)) || 0, -0.5, 0.5);
    feet.push(way ? [pointAt(crest, start), pointAt(crest, end)] : [pointAt(start, crest), pointAt(end, crest)]);
    gain += own - cost;
    clear(way, line, Math.round(NEAR.parallel / STEP), start - 1, end + 1);
    for (let at = start; at <= end; at++) clear(1 - way, at, 0, line - band, line + band);
  }
  return { feet, gain };
}

interface Run {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly gain: number;
}

/** The stretch of any row of a square grid that is most above `least`. */
function bestRun(grid: Float32Array, side: number, least: number): Run {
  let best: Run = { line: 0, start: 0, end: 0, gain: 0 };
  for (let line = 1; line < side - 1; line++) {
    for (let at = 0, start = 0, sum = 0; at < side; at++) {
      sum += STEP * (grid[line * side + at]! - least);
      if (sum <= 0) {
        start = at + 1;
        sum = 0;
      } else if (sum > best.gain) best = { line, start, end: at, gain: sum };
    }
  }
  return best;
}

const atBestAngle = (odds: Planes, least: number, cost: number): Foot[] =>
  Array.from({ length: ANGLES }, (_, i) => squareWalls(odds, (i * Math.PI) / 2 / ANGLES, least, cost)).reduce(
    (best, found) => (found.gain > best.gain ? found : best),
  ).feet;

/** A ridge runs on past its wall's end as it fades. */
function trimmed([from, to]: Foot, odds: Planes): Foot {
  const steps = Math.ceil((2 * apart(from, to)) / STEP);
  const spots = Array.from({ length: steps + 1 }, (_, i) => lerp(from, to, i / (steps || 1)));
  const heights = spots.map(([x, y]) => odds.between(0, x, y));
  const isCrest = (height: number): boolean => height >= CREST * median(heights);
  return [spots[heights.findIndex(isCrest)]!, spots[heights.findLastIndex(isCrest)]!];
}

/** Ends that are near where two walls would meet are put there, so that no line of sight slips through a corner. */
function joined(feet: readonly Foot[]): Foot[] {
  return feet.map((foot) => {
    const along = directionOf(...foot);
    const corners = feet.flatMap((other) => {
      const sine = cross(along, directionOf(...other));
      if (Math.abs(sine) < 0.3) return [];
      const corner = add(foot[0], scale(along, cross(subtract(other[0], foot[0]), directionOf(...other)) / sine));
      return distanceToSegment(corner, ...other) <= NEAR.corner ? [corner] : [];
    });
    const [from, to] = foot.map((end) => corners.find((corner) => apart(corner, end) <= NEAR.corner) ?? end);
    return dot(subtract(to!, from!), along) > 2 * STEP ? [from!, to!] : foot;
  });
}

/** The straight walls that account for a ruin's odds of them. They meet at right angles, unless one clearly does not. */
export function feetIn(odds: Planes): Foot[] {
  const highest = odds.data.reduce((most, one) => Math.max(most, one), 0);
  const least = clamp(LEAST_ODDS.share * highest, LEAST_ODDS.low, LEAST_ODDS.high);
  const square = atBestAngle(odds, least, COST.square);
  const isClearOf = (feet: readonly Foot[], at: Point): boolean =>
    feet.every((foot) => distanceToSegment(at, ...foot) > 1.5 * NEAR.band);
  // A skew wall is at first drawn as a stair of short square ones.
  const [long, short] = [true, false].map((is) => square.filter((foot) => apart(...foot) >= LONG === is)) as [
    Foot[],
    Foot[],
  ];
  const left = odds.data.map((one, cell) => (one > 0 && isClearOf(long, odds.centerOf(cell)) ? one : 0));
  const isSkew = (foot: Foot): boolean => {
    const [along, first] = [directionOf(...foot), directionOf(...square[0]!)];
    return Math.min(Math.abs(cross(along, first)), Math.abs(dot(along, first))) >= SKEW;
  };
  const skew = atBestAngle(new Planes(odds.bounds, odds.cellsPerInch, 1, left), least, COST.skew).filter(isSkew);
  const feet = [...long, ...skew, ...short.filter((foot) => isClearOf(skew, lerp(...foot, 0.5)))];
  return joined(feet.map((foot) => trimmed(foot, odds)).filter((foot) => apart(...foot) > 2 * STEP));
}
