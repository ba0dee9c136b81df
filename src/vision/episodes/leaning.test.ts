import { expect, it } from 'vitest';
import { overheadCamera } from '../../../test/support/pinhole';
import { distanceToSegment } from '../../geometry/boundary';
import { tableBounds } from '../../geometry/bounds';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { apparentPlace } from '../../optics/camera';
import { Planes } from '../detector/planes';
import { leaningOf } from './leaning';
import { TableMemory } from './table-memory';

const camera = overheadCamera();
const model = (center: Point) =>
  ({ footprint: { shape: 'round', center, diameterMm: 50 }, elevation: 0, confidence: 1, uncertainty: 0.1 }) as const;

/** A red post on a red base, on a green mat. */
function leaning(center: Point, height: number, others: Point[] = []) {
  const picture = new Planes(tableBounds(camera.table), 10, 3);
  const [top, size] = [apparentPlace(camera, center, height), picture.rows * picture.columns];
  for (let cell = 0; cell < size; cell++) {
    const at = picture.centerOf(cell);
    const isModel = apart(at, center) < 0.98 || distanceToSegment(at, center, top) < 0.35;
    (isModel ? [200, 40, 40] : [70, 130, 60]).forEach((value, plane) => (picture.data[plane * size + cell] = value));
  }
  const memory = new TableMemory(camera, picture, [0]);
  memory.standsOn(model(center));
  return leaningOf(memory, model(center), others.map(model));
}

it('measures how far a figure reaches from its base, away from the camera', () => {
  const { reach, rim, perInch } = leaning([12, 10], 4);
  expect([(reach - 0.3) / perInch, rim]).toEqual([expect.closeTo(4, 0), expect.closeTo(0.98, 1)]);
  expect(leaning([12, 10], 1).reach).toBe(rim);
});

it('says nothing under the camera, or of a figure that leans over another', () => {
  expect([leaning([38, 25], 4), leaning([12, 10], 4, [[10, 8.8]])]).toEqual([undefined, undefined]);
});
