import { subdivided, type Line } from '../../overlay/shapes';
import type { Projection } from './projection';

type Course = Pick<Line, 'points' | 'closed' | 'elevation'>;

const MOST_REMEMBERED = 3000;
const remembered = new WeakMap<Projection, Map<number, string>>();

/** Each update brings new objects for the same outlines, so they are recognised by their numbers. */
function fingerprint({ points, closed, elevation = 0 }: Course): number {
  let sum = Number(Boolean(closed)) + Math.PI * elevation;
  for (const point of points) sum = sum * 0.9871 + point[0] * Math.SQRT2 + point[1] * Math.E + 1;
  return sum;
}

function trace(line: Course, projection: Projection): string {
  let path = '';
  for (const point of subdivided(line)) {
    const at = projection.toSheet(point, line.elevation);
    path += `${path ? 'L' : 'M'}${Math.round(10 * at[0]) / 10} ${Math.round(10 * at[1]) / 10}`;
  }
  return line.closed ? `${path}Z` : path;
}

/** A line as SVG path data. */
export function pathOf(line: Course, projection: Projection): string {
  let paths = remembered.get(projection);
  if (!paths || paths.size > MOST_REMEMBERED) remembered.set(projection, (paths = new Map<number, string>()));
  const key = fingerprint(line);
  if (!paths.has(key)) paths.set(key, trace(line, projection));
  return paths.get(key)!;
}
