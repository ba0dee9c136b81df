import { offsetOutlines } from '../../../geometry/offset';
import { movePiece } from '../../../geometry/piece';
import { polygonContains, type Polygon } from '../../../geometry/polygon';
import { areaOf } from '../../../geometry/region';
import { toDegrees, type Point } from '../../../geometry/spaces';
import { ROUGH_OUTLINE, type Terrain } from '../../../geometry/terrain';
import type { FoundPiece, Memory } from '../../../protocol/survey';
import { patchMean } from '../../detector/patches';
import { sigmoid, type Planes } from '../../detector/planes';
import { apartFromEarlier } from '../find-pieces';
import { cellsInside } from '../masks';
import { MAP, mapsOf, type Reading } from '../reading';
import { FeatureSearch } from './by-features';
import { PixelSearch, type PixelPose } from './by-pixels';
import { posed, ShapeSearch } from './by-shape';
import { TableColours } from './colours';
import { bestFirst, type Pose } from './pose';
import { shortlist } from './shortlist';

/** A match's score, fitted on rendered clubs; it counts from 0. A small piece matches by chance more easily than a large. */
const PIECE_SCORE = {
  features: 10,
  pattern: 6.5,
  colour: 9,
  logArea: 0.8,
  terrain: 0.5,
  terrainRound: -4.5,
  overlap: 3,
  otherKind: -1.5,
  bias: -11.7,
};
const PROP_SCORE = { features: 12, pattern: 11.5, colour: 11.5, bias: -12.5 };
/** What a ruin's plan adds to that. */
const PLAN_SCORE = { walls: 8.5, heights: -7, bias: -0.2 };
/** From this score, nothing else is tried in a match's place, and a second piece like it is believed. */
const CERTAIN = 3.5;
/** Searching the table for one memory takes a few hundredths of a second. */
const MOST_SEARCHED = 64;
/** Comparing pixels takes a twentieth of a second, so only the likeliest places get it. */
const COMPARED = { most: 70, leastFit: 0.28, plans: 40 };
/** Inches, for a piece that is certain. */
const UNCERTAINTY = 0.25;

interface Match extends Pose {
  readonly memory: Memory;
  readonly outline: Polygon;
}

/** The survey's mean odds of terrain inside an outline, and in a band round it. */
function terrainAt(maps: Planes, outline: Polygon): { terrain: number; terrainRound: number } {
  const within = (inches: number): number[] =>
    cellsInside(maps, offsetOutlines([{ shape: 'polygon', points: outline }], inches)[0]!);
  const near = new Set(within(0.5));
  const oddsOver = (cells: number[]): number => patchMean(cells, maps.plane(MAP.terrain), sigmoid) || 0;
  return { terrain: oddsOver(within(0.05)), terrainRound: oddsOver(within(1.1).filter((cell) => !near.has(cell))) };
}

const scoreOf = <Cue extends string>(weights: Record<Cue, number>, cues: Record<NoInfer<Cue>, number>): number =>
  (Object.keys(weights) as Cue[]).reduce((sum, cue) => sum + weights[cue] * cues[cue], 0);

/** Likeliest first. A match's `fit` is its score. */
function matchesOf(all: readonly Memory[], reading: Reading, found: readonly Terrain[]): Match[] {
  const [colours, maps] = [new TableColours(reading), mapsOf(reading)];
  const collection = shortlist(all, reading, colours, found, MOST_SEARCHED);
  const byFeatures = new FeatureSearch(reading, colours);
  const byPixels = new PixelSearch(colours, reading.camera.position);
  const byShape = new ShapeSearch(reading, found);
  const matches: Match[] = [];
  const judge = (memory: Memory, pose: PixelPose, features: number): void => {
    const [outline, plan] = [posed(memory.outline, pose), byShape.planAt(memory, pose)];
    const cues = {
      ...pose,
      ...terrainAt(maps, outline),
      ...byShape.foundAt(memory, outline),
      features,
      logArea: Math.log(areaOf(outline)),
      bias: 1,
    };
    const fit =
      scoreOf(memory.piece ? PIECE_SCORE : PROP_SCORE, cues) + (plan ? scoreOf(PLAN_SCORE, { ...plan, bias: 1 }) : 0);
    matches.push({ ...pose, memory, outline, fit });
  };
  const holderOf = ({ x, y }: Pose): Memory | undefined =>
    matches.find((one) => one.fit >= CERTAIN && one.memory.piece && polygonContains(one.outline, [x, y]))?.memory;

  const places = collection.flatMap((memory) =>
    byFeatures.places(memory).map((place) => ({ ...place, ...place.poses[0]!, memory })),
  );
  for (const place of bestFirst(places)) {
    if (place.fit < COMPARED.leastFit || matches.length === COMPARED.most) break;
    if (place.memory.piece && holderOf(place)) continue;
    const pose = byPixels.refine(place.memory, place.poses);
    judge(place.memory, pose, place.featuresAt(pose));
  }
  // Its own match may have a ruin the wrong way round, so that does not rule out another try.
  const plans = collection
    .flatMap((memory) => byShape.places(memory).map((pose) => ({ ...pose, memory })))
    .filter((plan) => (holderOf(plan) ?? plan.memory) === plan.memory);
  for (const { memory, ...plan } of bestFirst(plans).slice(0, COMPARED.plans)) {
    const pose = byPixels.polish(memory, plan);
    judge(memory, pose, places.find((place) => place.memory === memory)?.featuresAt(pose) ?? 0);
  }
  return bestFirst(matches.filter(({ fit }) => fit >= 0));
}

/**
 * The remembered pieces that are on the table, as they were corrected, and where the remembered false bases are.
 * `found` is what the survey makes of the table by itself.
 */
export function recognise(
  collection: readonly Memory[],
  reading: Reading,
  found: readonly Terrain[],
): { pieces: FoundPiece[]; props: Point[] } {
  const all = collection.length > 0 ? matchesOf(collection, reading, found) : [];
  const matches = all.filter(
    (match) => match.fit >= CERTAIN || match === all.find(({ memory }) => memory === match.memory),
  );
  const pieces = apartFromEarlier(
    mapsOf(reading),
    matches.filter(({ memory }) => memory.piece),
  );
  return {
    pieces: pieces.map(({ memory, x, y, turn, fit }) => ({
      ...movePiece(memory.piece!, [x, y], toDegrees(turn)),
      memory: memory.id,
      uncertainty: UNCERTAINTY,
      ...(fit < CERTAIN / 2 && { doubtful: true, unchecked: true, uncertainty: ROUGH_OUTLINE }),
    })),
    props: matches.filter(({ memory }) => !memory.piece).map(({ x, y }) => [x, y]),
  };
}
