import { expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { pieceFrom } from '../../geometry/piece';
import { layoutText, parseLayout } from './layout-file';

const read = (more) => parseLayout(Buffer.from(layoutText({ name: 'Ford', table: { width: 44, depth: 30 }, ...more })));
const hill = (x: number) => pieceFrom(box('hill', 2, [x, 10], [x + 6, 14]));

it.each([
  [{ objectives: [{ name: 'Bridge', at: [50, 10] }] }, 'the objective “Bridge”'],
  [{ objectives: [{ name: 'Mill', at: [10, -1] }] }, 'the objective “Mill”'],
  [{ terrain: [hill(10), hill(45)] }, 'piece 2 of its terrain'],
  [{ zones: [{ name: 'Red', region: hill(-20).footprint }] }, 'the zone “Red”'],
])('refuses a layout with something off its table: %#', (more, what) => {
  expect(() => read(more)).toThrow(`${what} is off its table of 44 × 30 in`);
});

it('takes an objective on the edge, and a piece that hangs over it', () => {
  const more = { objectives: [{ name: 'Corner', at: [44, 30] }], terrain: [hill(42)] };
  expect(read(more)).toMatchObject(more);
});
