// The network draws a ruin's walls and floors apart, and a floor with round corners. This builds the one into the other.
import { withFewCorners } from '../../geometry/drawing';
import type { Point } from '../../geometry/spaces';
import type { Floor, Wall } from '../../geometry/terrain';
import { add, apart, clamp, cross, directionOf, dot, scale, subtract } from '../../geometry/vector';
import { lengthOf } from '../../geometry/walls';

/** Inches from a wall within which a floor's edge rests on it, and by which the wall may be lengthened to bear it. */
const RESTS_WITHIN = 1.3;
const MOST_ADDED = 3;
/** Inches: the least length of a wall that bears a floor, and how far it may seem to end below that. */
const BEARING = { length: 2, shortBy: 0.4 };
const TOLERANCE = 0.2;

interface Frame {
  /** How far a point is along the wall from its start, and to one side of it. */
  along(point: Point): number;
  aside(point: Point): number;
  at(along: number): Point;
}

function frameOf({ from, to }: Wall): Frame {
  const way = directionOf(from, to);
  return {
    along: (point) => dot(subtract(point, from), way),
    aside: (point) => cross(way, subtract(point, from)),
    at: (along) => add(from, scale(way, along)),
  };
}

const mayBear = (wall: Wall, floor: Floor): boolean => wall.height >= floor.height - BEARING.shortBy;

/** A wall's foot is often hidden by its own floor, so a free end runs on as far as that does. */
function underFloors(wall: Wall, walls: readonly Wall[], floors: readonly Floor[]): Wall {
  const [{ along, aside, at }, length] = [frameOf(wall), lengthOf(wall)];
  const reached = floors
    .filter((floor) => mayBear(wall, floor))
    .map(({ outline }) => outline.filter((corner) => Math.abs(aside(corner)) < RESTS_WITHIN).map(along))
    .filter((alongs) => Math.min(...alongs) < length && Math.max(...alongs) > 0)
    .flat();
  const otherEnds = walls.filter((other) => other !== wall).flatMap(({ from, to }) => [from, to]);
  const isFree = (end: Point): boolean => otherEnds.every((other) => apart(other, end) > 2 * TOLERANCE);
  return {
    ...wall,
    from: isFree(wall.from) ? at(clamp(Math.min(...reached), -MOST_ADDED, 0)) : wall.from,
    to: isFree(wall.to) ? at(clamp(Math.max(...reached), length, length + MOST_ADDED)) : wall.to,
  };
}

/** The corners that are near a wall, or a little past it, go onto it. A floor that spans the wall is left alone. */
function restedOn(floor: Floor, wall: Wall): Floor {
  const [{ along, aside, at }, length] = [frameOf(wall), lengthOf(wall)];
  const [left, right] = [Math.max(...floor.outline.map(aside)), -Math.min(...floor.outline.map(aside))];
  if (!mayBear(wall, floor) || length < BEARING.length || Math.min(left, right) > RESTS_WITHIN) return floor;
  const corners = floor.outline.map((corner) => {
    const isBeside = along(corner) > -RESTS_WITHIN && along(corner) < length + RESTS_WITHIN;
    const inward = Math.sign(left - right) * aside(corner);
    return inward < (isBeside ? Math.min(RESTS_WITHIN, Math.max(left, right) / 2) : 0) ? at(along(corner)) : corner;
  });
  return { ...floor, outline: withFewCorners(corners, TOLERANCE) ?? floor.outline };
}

export function builtTogether(drawn: readonly Wall[], floors: readonly Floor[]): { walls: Wall[]; floors: Floor[] } {
  const walls = drawn.map((wall) => underFloors(wall, drawn, floors));
  return { walls, floors: floors.map((floor) => walls.reduce(restedOn, floor)) };
}
