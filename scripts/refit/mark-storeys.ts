import { lineTouches } from '../../src/geometry/boundary';
import { boundsOf } from '../../src/geometry/bounds';
import { pieceFrom } from '../../src/geometry/piece';
import { edgesOf, polygonContains } from '../../src/geometry/polygon';
import { overlapShare } from '../../src/geometry/region';
import type { Point } from '../../src/geometry/spaces';
import type { Terrain } from '../../src/geometry/terrain';
import { add, rotate } from '../../src/geometry/vector';
import { isSeen, pictureOf, type Reading } from '../../src/vision/survey/reading';
import { extentOf, shareOn } from './marking';
import type { Labels, TruePiece } from './photos';

type Line = readonly [Point, Point];

/** Inches. */
const LINES = { length: 6, spacing: 0.8, angles: 12, plainWithin: 0.5 };
const HIDES_A_TROOPER = 1.5;
const NUDGES = [0, 1, 2, 3].map((quarter) => rotate<'table'>([LINES.plainWithin, 0], (quarter * Math.PI) / 2));

/** The ruins whose walls are labelled, less those that the picture cuts off, as a camera over the table would not. */
export const ruinsInView = ({ terrain = [] }: Labels, reading: Reading): TruePiece[] =>
  terrain.filter(({ walls, outline }) => walls && outline.every((corner) => isSeen(pictureOf(reading), corner)));

function offeredOn(ruin: TruePiece, offered: readonly Terrain[]): Terrain[] {
  const extent = extentOf(ruin.outline);
  return offered.filter(({ outline }) => {
    const own = extentOf(outline);
    return shareOn(own, [extent]) >= 1 / 3 || shareOn(extent, [own]) >= 1 / 3;
  });
}

function linesThrough({ outline }: TruePiece): Line[] {
  const [extent, lines] = [extentOf(outline), [] as Line[]];
  const { minX, minY, maxX, maxY } = boundsOf(extent);
  for (let x = minX + LINES.spacing / 2; x < maxX; x += LINES.spacing) {
    for (let y = minY + LINES.spacing / 2; y < maxY; y += LINES.spacing) {
      for (let i = 0; i < LINES.angles && polygonContains(extent, [x, y]); i++)
        lines.push([[x, y], add([x, y], rotate([LINES.length, 0], (2 * Math.PI * i) / LINES.angles))]);
    }
  }
  return lines;
}

const crossesAny = (line: Line, edges: readonly Line[]): boolean => edges.some((edge) => lineTouches(...line, [edge]));

/**
 * Lays lines through each labelled ruin, and says whether the offers get each right: those that a wall over a trooper's
 * head stops, and those that are clear. A line that half an inch would change is left out.
 */
export function markWalls(
  ruins: readonly TruePiece[],
  offered: readonly Terrain[],
): { stopped: boolean[]; clear: boolean[] } {
  const marks = { stopped: [] as boolean[], clear: [] as boolean[] };
  for (const ruin of ruins) {
    const walls = ruin.walls!.filter(({ height }) => height > HIDES_A_TROOPER).map(({ from, to }): Line => [from, to]);
    const edges = offeredOn(ruin, offered)
      .filter(({ kind }) => kind !== 'hill')
      .flatMap((piece) => pieceFrom(piece).parts)
      .filter(({ bottom, top }) => bottom === 0 && top > HIDES_A_TROOPER)
      .flatMap(({ region }) => edgesOf(region[0]!));
    for (const [from, to] of linesThrough(ruin)) {
      const isStopped = crossesAny([from, to], walls);
      if (NUDGES.every((by) => crossesAny([add(from, by), add(to, by)], walls) === isStopped))
        marks[isStopped ? 'stopped' : 'clear'].push(crossesAny([from, to], edges) === isStopped);
    }
  }
  return marks;
}

/** For each labelled floor, whether one is offered that overlaps it by a third (IoU), within an inch of its height. */
export const markFloors = (ruins: readonly TruePiece[], offered: readonly Terrain[]): boolean[] =>
  ruins.flatMap((ruin) => {
    const floors = offeredOn(ruin, offered).flatMap(({ floors = [] }) => floors);
    return (ruin.floors ?? []).map(({ outline, height }) =>
      floors.some((one) => overlapShare(one.outline, outline) >= 1 / 3 && Math.abs(one.height - height) <= 1),
    );
  });
