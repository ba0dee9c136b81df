import { subdivided, type Line } from '../../overlay/shapes';
import type { Projection } from './projection';

type Course = Pick<Line, 'points' | 'closed' | 'elevation'>;

/** An update keeps the very points of each line that it leaves alone. */
const traced = new WeakMap<Course['points'], { projection: Projection; elevation?: number; path: string }>();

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
  const known = traced.get(line.points);
  if (known?.projection === projection && known.elevation === line.elevation) return known.path;
  const path = trace(line, projection);
  traced.set(line.points, { projection, elevation: line.elevation, path });
  return path;
}
