import { expect, it } from 'vitest';
import { overheadCamera } from '../../../test/support/pinhole';
import { box } from '../../../test/support/play-positions';
import { TestTable } from '../../../test/support/play-table';
import { pieceFrom } from '../../geometry/piece';
import { apparentPlace } from '../../optics/camera';
import { toHundredths } from '../shapes';
import { builtLines } from './built-lines';

const camera = overheadCamera();
const GROUND = box('ruin', 5, [4, 16], [14, 26]);
const RUIN = {
  ...GROUND,
  walls: [{ from: [4, 16], to: [4, 26], height: 5 }],
  floors: [{ outline: GROUND.outline, height: 3 }],
};

it('draws walls and floors where the camera sees them, flat on a map, and never with the projector', () => {
  const [lines, flat] = [builtLines(pieceFrom(RUIN), camera, 'bold'), builtLines(pieceFrom(RUIN), undefined, 'bold')];
  for (const [at, height] of [
    [[4, 16], 0],
    [[4, 26], 5],
    [[14, 26], 3],
  ])
    expect(lines.flatMap(({ points }) => points)).toContainEqual(toHundredths(apparentPlace(camera, at, height)));
  expect(Math.min(...flat.flatMap(({ points }) => points.map(([x]) => x)))).toBe(3.85);
  expect(new Set([...lines, ...flat].map(({ only }) => only))).toEqual(new Set(['screen']));
});

it('shows a model through the floor that it is under', async () => {
  const table = await TestTable.skirmish();
  table.see({ camera });
  await table.do({ type: 'add-terrain', ...RUIN });
  const under = () => table.shapes.filter((shape) => shape.text === 'under').map(({ subject }) => subject);
  expect(under()).toEqual([]);
  await table.do({ type: 'change-storey', unit: 'unit-1', way: 'down' });
  expect(under()).toEqual(['under-r1', 'under-r2']);
});
