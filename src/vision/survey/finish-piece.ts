import { withFewCorners } from '../../geometry/drawing';
import { convexHull } from '../../geometry/hull';
import { wallPart } from '../../geometry/piece';
import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { areaOf, overlapShare } from '../../geometry/region';
import { ROUGH_OUTLINE, type Terrain } from '../../geometry/terrain';
import { boxRound, cornersOf, fitBox } from './edges/box';
import { fitPatch } from './edges/patch';
import { fitRuin } from './edges/ruin';
import { EdgePicture, type Fit } from './edges/picture';
import { isStraight } from './guessed-piece';
import { slicesOf } from './masks';
import { MAP, mapsOf, sharpPictureOf, storeysOf, type Reading } from './reading';
import { withStoreys } from './storeys';

/** An outline that fills this share of its rectangle is one. */
const OBLONG = 0.78;
/** The share of a border that the picture's edges must bear out. */
const BELIEVED = 0.5;
/** The logit of a base from which the ground is hidden. */
const UNDER_A_BASE = 1.5;
/** Inches. A rougher guess finds edges too, but on real tables they are the wrong ones. */
const ROUGHEST = 0.85;
/** The overlap from which the live detector bears an outline out. */
const AGREED = 0.8;
/** The share of a guess's uncertainty that is left once it lies on edges all round, and the least in inches. */
const LEFT_OVER = { agreed: 0.3, alone: 0.6 };
const SHARPEST = 0.15;
/** Inches. */
const TOLERANCE = 0.04;

/** As high as its highest part, and in round figures. */
const asOffered = (piece: Terrain & { uncertainty: number }): Terrain => ({
  ...piece,
  height:
    Math.round(
      10 * Math.max(piece.height, ...[...(piece.walls ?? []), ...(piece.floors ?? [])].map(({ height }) => height)),
    ) / 10,
  uncertainty: Math.round(100 * piece.uncertainty) / 100,
});

function fitted(piece: Terrain, start: Polygon, picture: EdgePicture, reading: Reading): Fit & Pick<Terrain, 'walls'> {
  const [box, maps, { camera }] = [boxRound(start), mapsOf(reading), reading];
  if (!isStraight(piece)) return fitPatch(picture, start, ([x, y]) => maps.between(MAP.model, x, y) < UNDER_A_BASE);
  if (areaOf(start) < OBLONG * areaOf(cornersOf(box))) return { outline: start, support: 0 };
  return piece.kind === 'ruin' ? fitRuin(picture, box, piece, camera) : fitBox(picture, box, piece, camera.position);
}

/** A guessed outline has round corners, which a ruin's walls would stand out of. */
function takingInWalls({ outline, walls = [] }: Terrain): Polygon {
  const feet = walls.flatMap((wall) => wallPart(wall).region[0]!);
  const isOutside = (at: Point): boolean => !polygonContains(outline, at);
  return (feet.some(isOutside) && withFewCorners(convexHull([...outline, ...feet]), 0.2)) || outline;
}

/**
 * A piece as it is offered: on the picture's edges, with its walls and floors, and with how far out it may be.
 * `live` are the live detector's pieces. It misses most real ones, but is sharper where it sees the same.
 */
export function finished(guess: Terrain, reading: Reading, live: readonly Terrain[] = []): Terrain {
  const { camera } = reading;
  const same = live.find(({ outline }) => overlapShare(outline, guess.outline) >= 0.6);
  const height = same?.kind === guess.kind ? (same.height + guess.height) / 2 : guess.height;
  const piece = withStoreys({ ...guess, height }, storeysOf(reading));
  const picture = new EdgePicture(sharpPictureOf(reading), slicesOf(piece, camera).flat(), 3);
  const { uncertainty: rough = ROUGH_OUTLINE } = guess;
  const starts = same ? [guess, same] : rough <= ROUGHEST ? [guess] : [];
  const [fit] = starts
    .map(({ outline }) => fitted(piece, outline, picture, reading))
    .sort((a, b) => b.support - a.support);
  const outline = fit && fit.support >= BELIEVED && withFewCorners(fit.outline, TOLERANCE);
  if (!outline) return asOffered({ ...piece, outline: takingInWalls(piece), uncertainty: rough });
  const isAgreed = same && overlapShare(same.outline, outline) >= AGREED;
  const least = Math.max(SHARPEST, rough * (isAgreed ? LEFT_OVER.agreed : LEFT_OVER.alone));
  const uncertainty = least + (rough - least) * ((1 - fit.support) / (1 - BELIEVED)) ** 2;
  return asOffered({
    ...piece,
    ...(fit.walls && { walls: fit.walls }),
    outline,
    height: fit.height ?? height,
    uncertainty,
  });
}
