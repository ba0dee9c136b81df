import { boundsContain, tableBounds } from '../../geometry/bounds';
import { outlineOf } from '../../geometry/footprint';
import { polygonCentroid } from '../../geometry/polygon';
import { areaOf, sharedArea } from '../../geometry/region';
import type { Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { isHull } from '../../tracking/observation';
import { patchMean } from '../detector/patches';
import { sigmoid, type Planes } from '../detector/planes';
import type { Findings } from '../detector/types';
import { finished } from './finish-piece';
import { pieceOf } from './guessed-piece';
import { judgedBySurvey } from './judge-models';
import { cellsInside, peaksOf } from './masks';
import type { Guess, Outliner } from './outliner';
import { isSeen, MAP, mapsOf, pictureOf, type Reading } from './reading';
import type { Thresholds } from './thresholds';

/** The odds of a piece's core from which a spot is tried, and the inches between two that are. */
const CORE = { least: 0.06, spacing: 0.9 };
const MOST_TRIES = 70;
/** A piece that has more than this share on ground that surer ones have taken is one of those again. */
const MOST_SHARED = 0.4;

export interface Tried {
  readonly guess: Guess;
  readonly core: number;
}

export interface ScoredPiece extends Terrain {
  /** 0 to 1. */
  readonly score: number;
}

/** Taps the middle of all that may be a piece. */
export async function tryCores(reading: Reading, outliner: Outliner): Promise<Tried[]> {
  const [maps, picture] = [mapsOf(reading), pictureOf(reading)];
  const cores = maps.plane(MAP.core).map(sigmoid);
  const isUsable = (at: Point): boolean => isSeen(picture, at) && boundsContain(tableBounds(reading.camera.table), at);
  const peaks = peaksOf(maps, cores, CORE.least, CORE.spacing).filter((cell) => isUsable(maps.centerOf(cell)));
  const tried: Tried[] = [];
  for (const cell of peaks.slice(0, MOST_TRIES)) {
    tried.push({ guess: await outliner(reading, maps.centerOf(cell)), core: cores[cell]! });
  }
  return tried;
}

/** Of pieces that claim the same ground, keeps the one that comes first. */
export function apartFromEarlier<T extends Pick<Terrain, 'outline'>>(maps: Planes, pieces: readonly T[]): T[] {
  const taken = new Uint8Array(maps.rows * maps.columns);
  return pieces.filter(({ outline }) => {
    const cells = cellsInside(maps, outline);
    if (cells.filter((cell) => taken[cell]).length > MOST_SHARED * cells.length) return false;
    for (const cell of cells) taken[cell] = 1;
    return true;
  });
}

/** Every piece that the tries gave, however unlikely, surest first. */
export function piecesAmong(tried: readonly Tried[], reading: Reading, { edge }: Thresholds): ScoredPiece[] {
  const maps = mapsOf(reading);
  const scored = tried.flatMap(({ guess, core }) => {
    const piece = pieceOf(guess, edge);
    if (!piece) return [];
    const cells = [maps.cellAt(polygonCentroid(piece.outline)), ...cellsInside(maps, piece.outline)];
    return { ...piece, score: Math.cbrt(guess.agreement * core * patchMean(cells, maps.plane(MAP.terrain), sigmoid)) };
  });
  return apartFromEarlier(
    maps,
    scored.sort((a, b) => b.score - a.score),
  );
}

/** From this confidence, a hull outranks a piece of terrain on the same spot. */
const SURELY_A_HULL = 0.75;

/** The pieces that are likely enough to offer, finished. */
export function offersAmong(
  tried: readonly Tried[],
  reading: Reading,
  thresholds: Thresholds,
  live: Pick<Findings, 'models' | 'terrain'>,
): (Terrain & { doubtful: boolean })[] {
  const hulls = live.models
    .filter((model) => isHull(model) && judgedBySurvey(model, reading, thresholds).confidence >= SURELY_A_HULL)
    .map(({ footprint }) => outlineOf(footprint, 0.1));
  return piecesAmong(tried, reading, thresholds)
    .filter(({ score }) => score >= thresholds.offered)
    .filter(({ outline }) => hulls.every((hull) => sharedArea(hull, outline) < areaOf(outline) / 2))
    .map(({ score, ...piece }) => ({ ...finished(piece, reading, live.terrain), doubtful: score < thresholds.sure }));
}
