import { WALL_THICKNESS } from '../../../geometry/piece';
import { polygonContains } from '../../../geometry/polygon';
import type { Point } from '../../../geometry/spaces';
import type { Terrain, Wall } from '../../../geometry/terrain';
import { add, apart, dot, lerp, scale, subtract } from '../../../geometry/vector';
import type { Camera } from '../../../optics/camera';
import { facesOf } from '../masks';
import { fitBox, normalOf, type Box } from './box';
import type { EdgePicture, Fit } from './picture';

/** Inches from a side within which a wall hides it, and within which a wall is put onto it. */
const NEAR = { hides: 0.9, snaps: 0.65 };
/** Inches from where the network draws a far wall, by its inner foot, to the side behind it. */
const BEHIND = 0.35;

const reachOf = ({ middle, angle }: Box, side: number, at: Point): number =>
  dot(subtract(at, middle), normalOf(angle, side));

/** Whether a wall runs along a side, at most `within` inches from it. */
function isOn(box: Box, side: number, { from, to }: Wall, within: number): boolean {
  const [start, end] = [reachOf(box, side, from), reachOf(box, side, to)];
  return Math.abs(start - end) < 0.25 * apart(from, to) && Math.abs((start + end) / 2 - box.sides[side]!) <= within;
}

/** A far side is hidden by its own wall, so it is taken to lie just behind that. */
function behindFarWalls(box: Box, walls: readonly Wall[], [x, y]: Camera['position']): Box {
  const sides = box.sides.map((reach, side) => {
    const [wall] = walls.filter((one) => isOn(box, side, one, NEAR.hides)).sort((a, b) => b.height - a.height);
    if (!wall || reachOf(box, side, [x, y]) > reach) return reach;
    return (reach + 2 * (reachOf(box, side, lerp(wall.from, wall.to, 0.5)) + BEHIND)) / 3;
  });
  return { ...box, sides };
}

/** The outline is the sharper of the two, so a wall that is near a side goes onto it, and none reaches past one. */
function keptTo(box: Box, wall: Wall): Wall {
  const moved = (end: Point): Point =>
    box.sides.reduce((at, reach, side) => {
      const over = reachOf(box, side, at) - reach + WALL_THICKNESS / 2;
      const shift = isOn(box, side, wall, NEAR.snaps) || over > -NEAR.snaps / 2 ? over : 0;
      return add(at, scale(normalOf(box.angle, side), -shift));
    }, end);
  return { ...wall, from: moved(wall.from), to: moved(wall.to) };
}

/** Fits a ruin's oblong ground to the edges that its own walls and floors do not hide. */
export function fitRuin(picture: EdgePicture, start: Box, ruin: Terrain, camera: Camera): Fit & Pick<Terrain, 'walls'> {
  const { walls = [] } = ruin;
  const faces = facesOf(ruin, camera);
  const solid = { height: 0, isInView: (at: Point) => !faces.some((face) => polygonContains(face, at)) };
  const { box, outline, support } = fitBox(
    picture,
    behindFarWalls(start, walls, camera.position),
    solid,
    camera.position,
  );
  const kept = walls.map((wall) => keptTo(box, wall)).filter(({ from, to }) => apart(from, to) > WALL_THICKNESS);
  return { outline, support, walls: kept };
}
