import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { storeysWith } from '../../../test/support/ruin-planes';
import { boundsContain } from '../../geometry/bounds';
import { polygonContains } from '../../geometry/polygon';
import { areaOf, overlapShare } from '../../geometry/region';
import { tableCorners } from '../../geometry/spaces';
import { add, apart, rotate } from '../../geometry/vector';
import { Planes } from '../detector/planes';
import { pieceOf } from './guessed-piece';
import { cellsInside } from './masks';
import { Tapper } from './taps';
import { boundsOfView, fromView, surveyedBounds, TILE, tilesIn, tileStarts, toView, viewpointsFor } from './viewpoint';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const box = (center, length, width, turn = 0) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => add(center, rotate([(x * length) / 2, (y * width) / 2], turn)));
const CAMERA = { table: { width: 30, depth: 24 }, position: [15, 12, 50] };

/** A network's answer that is sure of these outlines, which it draws 0.2 in too large. */
function guessOf(outlines, kinds = [0, 0, 1, 0, 0, 0]) {
  const masks = new Planes(surveyedBounds(CAMERA), 5, 2);
  for (const cell of outlines.flatMap((outline) => cellsInside(masks, outline)))
    masks.plane(0)[cell] = masks.plane(1)[cell] = 1;
  return { masks, kinds, height: 3, agreement: 0.9 };
}

describe('the views of a table', () => {
  const cameras = fc.record({
    table: fc.record({ width: between(12, 144), depth: between(12, 96) }),
    position: fc.tuple(between(-40, 180), between(-40, 140), between(15, 90)),
  });

  it('hold all of it, lead back to it, and stay within the tiles that there is time for', () => {
    const framings = [
      { zoom: 1, mirrored: false },
      { zoom: 1.25, mirrored: true },
    ];
    fc.assert(
      fc.property(cameras, (camera) => {
        const views = viewpointsFor(camera, framings);
        expect(views.reduce((sum, view) => sum + tilesIn(view), 0)).toBeLessThanOrEqual(14);
        for (const view of views) {
          expect(tileStarts(view.columns).at(-1) + TILE).toBe(view.columns);
          for (const corner of tableCorners(camera.table)) {
            expect(boundsContain(boundsOfView(view), toView(view, corner))).toBe(true);
            expect(apart(fromView(view, toView(view, corner)), corner)).toBeLessThan(1e-6);
          }
        }
      }),
    );
  });
});

describe('the piece in a mask', () => {
  it('is a building of the true size, with four corners, at any angle', () => {
    fc.assert(
      fc.property(between(3, 10), between(2, 8), between(0, Math.PI), (length, width, turn) => {
        const piece = pieceOf(guessOf([box([15, 12], length + 0.4, width + 0.4, turn)]), 0.5)!;
        expect(piece).toMatchObject({ kind: 'building', height: 3, outline: { length: 4 } });
        expect(overlapShare(piece.outline, box([15, 12], length, width, turn))).toBeGreaterThan(0.85);
      }),
      { numRuns: 25 },
    );
  });

  it('is none where the mask is empty', () => expect(pieceOf(guessOf([]), 0.5)).toBeUndefined());
});

describe('a further tap', () => {
  const RIGHT_WALL = { from: [17.8, 10], to: [17.8, 14], height: 3 };
  const [left, right] = [box([11, 12], 6.4, 4.4), box([16, 12], 4.4, 4.4)];
  const both = { kind: 'ruin', height: 4, outline: box([13, 12], 10, 4) };
  const reading = {
    camera: CAMERA,
    maps: new Planes(surveyedBounds(CAMERA), 5, 4).data,
    storeys: storeysWith([RIGHT_WALL]).data,
  };
  const tapperOf = (outliner) => new Tapper(reading, async (_, at) => outliner(at), { edge: 0.5 });
  const knowing = tapperOf((at) => guessOf([left, right].filter((one) => polygonContains(one, at))));
  const blind = tapperOf(() => guessOf([]));

  it('splits two pieces where they touch', async () => {
    const [tapped, rest] = await knowing.split(both, [17, 12]);
    expect(overlapShare(tapped.outline, box([16, 12], 4, 4))).toBeGreaterThan(0.85);
    expect(overlapShare(rest.outline, box([11, 12], 6, 4))).toBeGreaterThan(0.85);
  });

  it('takes a part away, and adds it again', async () => {
    const less = (await knowing.takeAway(both, [17, 12]))!;
    expect(overlapShare(less.outline, box([11, 12], 6, 4))).toBeGreaterThan(0.85);
    const again = await knowing.add(less, [17, 12]);
    expect(again).toMatchObject({
      kind: 'ruin',
      height: 4,
      walls: [{ from: [expect.closeTo(17.8, 0), expect.any(Number)] }],
    });
    expect(overlapShare(again.outline, both.outline)).toBeGreaterThan(0.85);
  });

  it('adds neither a neighbour that was not tapped, nor anything far off', async () => {
    const [piece, neighbour] = [{ ...both, outline: box([11, 12], 6, 4) }, box([16, 16], 4, 4)];
    const greedy = tapperOf(() => guessOf([box([16, 14], 4.4, 8.4)]));
    const { outline } = await greedy.add(piece, [16, 11], [piece.outline, neighbour]);
    expect(overlapShare(outline, both.outline)).toBeGreaterThan(0.9);
    expect(await blind.add(piece, [20, 20])).toBeUndefined();
  });

  it('does as it is told even where the network sees nothing', async () => {
    const taps = fc.tuple(fc.oneof(between(8.3, 10), between(16, 17.7)), between(10.3, 13.7));
    const property = fc.asyncProperty(taps, async ([x, y]) => {
      expect(polygonContains((await blind.takeAway(both, [x, y]))!.outline, [x, y])).toBe(false);
      const beyond = [x, 14.1 + (y - 10.3) * 0.8];
      const { outline } = await blind.add(both, beyond);
      expect(polygonContains(outline, beyond)).toBe(true);
      expect(Math.max(...outline.map((corner) => corner[1]))).toBeLessThan(beyond[1] + 0.2);
      expect(areaOf(outline) - areaOf(both.outline)).toBeLessThan(1.1 * (beyond[1] - 13.8));
      const halves = await blind.split(both, [x, y]);
      expect(halves.map(({ outline }) => polygonContains(outline, [x, y]))).toEqual([true, false]);
      expect(areaOf(halves[0].outline) + areaOf(halves[1].outline)).toBeCloseTo(40, 0);
    });
    await fc.assert(property, { numRuns: 8 });
  });
});
