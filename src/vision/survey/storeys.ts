import { boundsOf, clipBounds } from '../../geometry/bounds';
import { withFewCorners } from '../../geometry/drawing';
import { median } from '../../geometry/median';
import { offsetOutlines } from '../../geometry/offset';
import { polygonContains } from '../../geometry/polygon';
import { areaOf } from '../../geometry/region';
import type { Floor, Terrain, Wall } from '../../geometry/terrain';
import { apart, lerp } from '../../geometry/vector';
import type { Planes } from '../detector/planes';
import { bordersOf, cellsInside } from './masks';
import { builtTogether } from './masonry';
import { BUILT } from './reading';
import { feetIn, spread, type Foot } from './wall-feet';

/** Inches: the network says apart whether a wall is higher than this, and so hides a trooper. */
const TALL = 1.5;
/** The share of a wall's odds that must be for a tall one. */
const TALL_SHARE = 0.65;
/** Inches by which a wall may stand outside the outline. */
const REACH = 0.9;
const STEP = 0.2;
/** A wall is given in two stretches where they are this long, and that explains this much of its log height. */
const STRETCH = { steps: 4, gain: 1.1 };
/** The odds at its edge and its least area; then, in inches, its outline's tolerance and its least heights. */
const FLOOR = { odds: 0.35, least: 2.5, tolerance: 0.25, lowest: 1.4, headroom: 1.4 };

const inTenths = (inches: number): number => Math.round(10 * inches) / 10;
const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** Where each level stretch of a wall's top ends. */
function stretchEnds(logs: readonly number[]): number[] {
  let best = { at: 0, gain: STRETCH.gain };
  for (let at = STRETCH.steps; at <= logs.length - STRETCH.steps; at++) {
    const rest = logs.length - at;
    const rise = total(logs.slice(0, at)) / at - total(logs.slice(at)) / rest;
    const gain = (rise ** 2 * at * rest) / logs.length;
    if (gain > best.gain) best = { at, gain };
  }
  const { at } = best;
  return at
    ? [...stretchEnds(logs.slice(0, at)), ...stretchEnds(logs.slice(at)).map((end) => at + end)]
    : [logs.length];
}

function wallsOn([from, to]: Foot, planes: Planes, tall: Planes, any: Planes): Wall[] {
  const steps = Math.ceil(apart(from, to) / STEP);
  const heights = Array.from({ length: steps }, (_, i) => {
    const [x, y] = lerp(from, to, (i + 0.5) / steps);
    const height = planes.between(BUILT.wallHeight, x, y);
    const isTall = tall.between(0, x, y) >= TALL_SHARE * any.between(0, x, y);
    return isTall ? Math.max(height, TALL + 0.2) : Math.min(height, TALL - 0.2);
  });
  const ends = stretchEnds(heights.map((height) => Math.log(height) + (height > TALL ? 0.5 : 0)));
  return ends.map((end, i) => {
    const start = ends[i - 1] ?? 0;
    const height = inTenths(median(heights.slice(start, end)));
    return { from: lerp(from, to, start / steps), to: lerp(from, to, end / steps), height };
  });
}

function floorsIn(planes: Planes): Floor[] {
  const storeys = [
    [BUILT.firstFloor, BUILT.firstHeight],
    [BUILT.secondFloor, BUILT.secondHeight],
  ] as const;
  const floors: Floor[] = [];
  for (const [odds, heights] of storeys) {
    const lowest = Math.max(FLOOR.lowest, ...floors.map(({ height }) => height + FLOOR.headroom));
    for (const border of bordersOf(planes, planes.plane(odds), FLOOR.odds)) {
      const outline = withFewCorners(border, FLOOR.tolerance);
      if (!outline || areaOf(outline) < FLOOR.least) continue;
      const height = median(cellsInside(planes, outline).map((cell) => planes.plane(heights)[cell]!));
      floors.push({ outline, height: inTenths(Math.max(lowest, height)) });
    }
  }
  return floors;
}

/** A ruin with the walls and floors that the network sees on its ground. Any other piece is left as it is. */
export function withStoreys<T extends Terrain>(piece: T, storeys: Planes): T {
  if (piece.kind !== 'ruin') return piece;
  const room = offsetOutlines([{ shape: 'polygon', points: piece.outline }], REACH)[0]!;
  const planes = storeys.cut(clipBounds(storeys.snapped(boundsOf(room)), storeys.bounds));
  for (let cell = 0; cell < planes.rows * planes.columns; cell++) {
    if (polygonContains(room, planes.centerOf(cell))) continue;
    for (let index = 0; index < BUILT.wallHeight; index++) planes.plane(index)[cell] = 0;
  }
  const [tall, any] = [spread(planes, BUILT.tallFoot), spread(planes, BUILT.foot)];
  const walls = feetIn(any).flatMap((foot) => wallsOn(foot, planes, tall, any));
  return { ...piece, ...builtTogether(walls, floorsIn(planes)) };
}
