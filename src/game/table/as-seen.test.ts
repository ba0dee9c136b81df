import fc from 'fast-check';
import { expect, it } from 'vitest';
import { between } from '../../../test/support/arbitraries';
import { box, inchBase } from '../../../test/support/play-positions';
import { flatten, pieceFrom } from '../../geometry/piece';
import { apart } from '../../geometry/vector';
import { heightOfFloorSeen, inPicture, touchedAt } from './as-seen';
import { onItsLevel } from './levels';

const eyes = fc.tuple(between(0, 60), between(22, 60), between(16, 70)).map((position) => ({ position }));
const FRONT = { from: [20, 18], to: [28, 18], height: 5 };
const FLOOR = { outline: box('ruin', 0, [20, 10], [28, 18]).outline, height: 3 };
const ruin = (more) => pieceFrom({ ...box('ruin', 5, [20, 10], [28, 18]), ...more });

it('takes a tap on a wall for that wall at that height, though a floor and other walls are behind it', () => {
  const piece = ruin({ walls: [{ from: [20, 10], to: [28, 10], height: 5 }, FRONT], floors: [FLOOR] });
  fc.assert(
    fc.property(eyes, between(20.5, 27.5), between(0.2, 4.8), (eye, x, height) => {
      expect(touchedAt(eye, piece, inPicture(eye, [x, 18], height), 0)).toMatchObject({
        side: FRONT,
        height: expect.closeTo(height),
      });
    }),
  );
});

it('takes a tap on the line of an open side for that side, from straight above too', () => {
  const piece = ruin({ walls: [FRONT], floors: [FLOOR] });
  expect(touchedAt(undefined, piece, [20.1, 14], 0.5)).toMatchObject({ side: { kind: 'open' } });
  expect(touchedAt(undefined, piece, [24, 14], 0.5)).toMatchObject({ floor: { top: 3 } });
  expect(touchedAt(undefined, piece, [40, 14], 0.5)).toBeUndefined();
});

it('finds the height of a floor from where it is seen, and takes a storey where nothing leans', () => {
  const heightFrom = (position) =>
    heightOfFloorSeen(
      { position },
      ruin({}),
      FLOOR.outline.map((corner) => inPicture({ position }, corner, 4.5)),
    );
  expect([heightFrom([24, 40, 25]), heightFrom([24, 14, 200])]).toEqual([4.5, 3]);
});

it('puts a base where it is on a floor, wherever the camera hangs, and never moves it in the picture', () => {
  const terrain = flatten(ruin({ floors: [FLOOR] }));
  fc.assert(
    fc.property(eyes, between(20.1, 27.9), between(10.1, 17.9), (eye, x, y) => {
      const sighting = { footprint: inchBase(inPicture(eye, [x, y], 3)), elevation: 0, uncertainty: 0.1 };
      const placed = onItsLevel(eye, sighting, terrain, true);
      expect([placed.elevation, apart(placed.footprint.center, [x, y])]).toEqual([3, expect.closeTo(0)]);
      expect(onItsLevel(eye, placed, terrain, true)).toBe(placed);
    }),
  );
});
