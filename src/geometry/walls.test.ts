import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between } from '../../test/support/arbitraries';
import { box } from '../../test/support/play-positions';
import { movePiece, pieceFrom, terrainOf, wallsOf } from './piece';
import { areaOf } from './region';
import { partsFor, partsOn, welded, withSideMoved } from './remodel';
import type { Wall } from './terrain';
import { apart } from './vector';
import { lengthOf, SIDE_KINDS, sideAlong, sidesOfPiece, withSide } from './walls';
import { openingsIn } from './windows';

const wall = (from, to, height = 4): Wall => ({ from, to, height });
const ruin = (walls: Wall[] = [], floors = []) => pieceFrom({ ...box('ruin', 4, [0, 0], [8, 6]), walls, floors });
const [NORTH, WEST] = [wall([0, 0], [8, 0]), wall([0, 0], [0, 6])];
const FLOOR = { outline: box('ruin', 0, [0, 0], [8, 3]).outline, height: 3 };
const summary = (piece) =>
  sidesOfPiece(piece)
    .map((side) => `${side.kind} ${Math.round(lengthOf(side))}`)
    .sort();
const walled = (piece) => wallsOf(piece).reduce((sum, one) => sum + lengthOf(one), 0);

describe('the sides of a ruin', () => {
  it('are its walls, and the stretches of its outline that have none', () => {
    expect(summary(ruin())).toEqual(['open 6', 'open 6', 'open 8', 'open 8']);
    expect(summary(ruin([wall([0, 0.5], [5, 0.4]), { ...WEST, height: 1 }]))).toEqual([
      'low 6',
      'open 3',
      'open 6',
      'open 8',
      'solid 5',
    ]);
  });

  it('take in the walls that carry straight on at much the same height', () => {
    const steps = [wall([0, 0], [2, 0], 4), wall([5, 0], [2, 0.05], 3.4), wall([5, 0], [8, 0], 1.8)];
    expect(summary(ruin(steps)).filter((side) => side.startsWith('solid'))).toEqual(['solid 3', 'solid 5']);
  });

  it('become what they are made, whichever way the ruin is turned, and leave the others alone', () => {
    const taps = fc.array(fc.tuple(fc.nat(3), fc.constantFrom(...SIDE_KINDS)), { maxLength: 12 });
    fc.assert(
      fc.property(between(-180, 180), taps, (degrees, made) => {
        let piece = movePiece(ruin(), [20, 10], degrees);
        const sides = sidesOfPiece(piece);
        const kinds = sides.map(({ kind }) => kind);
        for (const [i, kind] of made) {
          [piece, kinds[i]] = [withSide(piece, sides[i], kind), kind];
          expect(withSide(piece, sides[i], kind)).toEqual(piece);
        }
        expect(sides.map((side) => sideAlong(piece, side).kind)).toEqual(kinds);
        expect(
          sidesOfPiece(piece)
            .map(({ kind }) => kind)
            .sort(),
        ).toEqual(kinds.toSorted());
      }),
    );
  });

  it('meet the walls beside them when they are closed, so that no gap is left', () => {
    const piece = ruin([wall([0.7, 0.6], [7.5, 0.4]), wall([0.3, 5.5], [7.2, 5.7])]);
    const open = sidesOfPiece(piece).filter(({ kind }) => kind === 'open');
    const ends = (spans) => spans.flatMap(({ from, to }) => [from, to]).sort();
    expect(ends(open)).toEqual(ends(wallsOf(piece)));
  });

  it('can be opened in part, and keep their height when given windows', () => {
    const gap = withSide(ruin([NORTH]), wall([3, 0], [5, 0]), 'open');
    expect(wallsOf(gap).map(lengthOf)).toEqual([3, 3]);
    expect(wallsOf(withSide(ruin([{ ...NORTH, height: 6.3 }]), NORTH, 'windowed'))).toEqual([
      { ...NORTH, height: 6.3, windows: true },
    ]);
  });

  it('come back from the form that files have', () => {
    const piece = ruin([{ ...NORTH, windows: true }, WEST], [FLOOR]);
    expect(pieceFrom(terrainOf(piece))).toEqual(piece);
  });
});

it('gives a wall a row of windows for each storey', () => {
  const piece = ruin([{ ...NORTH, height: 6, windows: true }], [{ ...FLOOR, height: 4 }]);
  expect(openingsIn(piece, piece.parts[0])).toEqual([
    [0.8, 2.1],
    [4.8, 5.8],
  ]);
});

describe('walls and floors', () => {
  const piece = ruin([NORTH, WEST], [FLOOR]);

  it('stay joined to a wall that is dragged', () => {
    const { walls, floors, outline } = terrainOf(withSideMoved(piece, NORTH, wall([0, 1], [8, 1])));
    expect(walls).toEqual([wall([0, 1], [8, 1]), wall([0, 1], [0, 6])]);
    expect([areaOf(floors[0].outline), areaOf(outline)]).toEqual([expect.closeTo(16), expect.closeTo(40)]);
  });

  it('are joined where they all but meet, and not across a doorway', () => {
    const [west, east] = [wall([0.3, 0.4], [0, 6]), wall([8, 1.5], [8, 6])];
    expect(wallsOf(welded(ruin([west, NORTH, east])))).toEqual([WEST, NORTH, east]);
  });

  it('follow a corner of the outline', () => {
    const outline = piece.footprint[0].map((corner) => (apart(corner, [0, 0]) === 0 ? [-1, -1] : corner));
    const [north, west] = wallsOf({ ...piece, parts: partsFor(piece, outline) });
    expect([...north.from, ...west.from, ...north.to]).toEqual([-1, -1, -1, -1, 8, 0].map((at) => expect.closeTo(at)));
  });

  it('stay as they are when the outline grows, and go with ground that is cut off', () => {
    expect(partsFor(piece, box('ruin', 4, [-1, -1], [12, 7]).outline)).toEqual(piece.parts);
    const { walls, floors } = terrainOf({
      ...piece,
      parts: partsFor(piece, box('ruin', 4, [4, -0.1], [8.1, 6.1]).outline),
    });
    expect(walls).toMatchObject([{ from: [expect.closeTo(3.4), 0], to: [8, 0] }]);
    expect(areaOf(floors[0].outline)).toBeCloseTo(4.6 * 3, 1);
  });

  it('are shared out by any split, with nothing lost', () => {
    fc.assert(
      fc.property(between(1, 7), (x) => {
        const halves = [box('ruin', 4, [0, 0], [x, 6]).outline, box('ruin', 4, [x, 0], [8, 6]).outline];
        const pieces = halves.map((half, i) => ({ ...piece, parts: partsOn(piece, half, [halves[1 - i]]) }));
        expect(walled(pieces[0]) + walled(pieces[1])).toBeCloseTo(14, 1);
        const floors = pieces.flatMap((one) => terrainOf(one).floors);
        expect(floors.reduce((sum, { outline }) => sum + areaOf(outline), 0)).toBeCloseTo(24, 1);
      }),
    );
  });
});
