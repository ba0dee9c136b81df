import { distanceBetween } from '../../src/geometry/distance';
import { centerOf, spot } from '../../src/geometry/footprint';
import { boundsContain, boundsOf, growBounds } from '../../src/geometry/bounds';
import { labelBounds } from '../../src/overlay/label-layout';

const SECTORS = 36;

/**
 * Reads a range ring from the projector's own pixels. For each direction in which it shows, gives how far the middle of
 * its line lands from `distance` inches beyond the base. `toTable` says where a pixel's light falls.
 */
export function ringErrors({ width, data }, toTable, footprint, distance: number, shapes): number[] {
  // Labels, and the lines that point from them, may be as green as the ring.
  const labels = shapes
    .filter(({ kind, points }) => kind === 'label' || points.length === 2)
    .map((shape) => growBounds(shape.kind === 'label' ? labelBounds(shape) : boundsOf(shape.points), 0.3));
  const [cx, cy] = centerOf(footprint);
  const sectors: number[][] = Array.from({ length: SECTORS }, () => []);
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [red, green, blue] = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
    if (green < 110 || red > green / 3 || blue > 0.85 * green) continue;
    const place = toTable([pixel % width, Math.floor(pixel / width)]);
    if (labels.some((box) => boundsContain(box, place))) continue;
    const turn = Math.atan2(place[1] - cy, place[0] - cx) / (2 * Math.PI) + 0.5;
    sectors[Math.floor(turn * SECTORS) % SECTORS].push(distanceBetween(footprint, spot(place)) - distance);
  }
  return sectors
    .filter((errors) => errors.length >= 12)
    .map((errors) => Math.abs(errors.reduce((a, b) => a + b) / errors.length));
}
