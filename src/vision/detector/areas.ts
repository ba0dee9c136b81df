import type { Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import { ROUGH_OUTLINE, type Terrain, type TerrainKind } from '../../geometry/terrain';
import type { Detection } from '../../tracking/observation';
import type { Cv } from '../opencv';
import type { NetworkSpec } from './network';
import { fitRectangle, patchArea, patchesOf, patchMean, traceOutline, type Patch } from './patches';
import { sigmoid, type Planes } from './planes';
import { PIXELS_PER_INCH } from './rectify';

export const AREA_NETWORK: NetworkSpec = {
  name: 'areas',
  pixelsPerInch: PIXELS_PER_INCH / 2,
  cellsPerInch: 5,
  planes: 13,
  stride: 3.2,
  context: 8,
};

const PLANE = {
  terrain: 0,
  firstKind: 1,
  logHeight: 7,
  hull: 8,
  arm: 9,
  standingHeight: 10,
  terrainEdge: 11,
  hullEdge: 12,
} as const;

/** In the order of the network's planes. Areas are square inches. */
const KINDS: readonly { kind: TerrainKind; leastArea: number; straight: boolean }[] = [
  { kind: 'woods', leastArea: 8, straight: false },
  { kind: 'ruin', leastArea: 5, straight: true },
  { kind: 'building', leastArea: 6, straight: true },
  { kind: 'wall', leastArea: 0.7, straight: true },
  { kind: 'hill', leastArea: 8, straight: false },
  { kind: 'rough', leastArea: 3.5, straight: false },
];

const LEAST_TERRAIN_CONFIDENCE = 0.75;
const SHORTEST_WALL = 2.2;
const LEAST_HULL = { area: 4.5, width: 1.5, confidence: 0.7 };
const MOST_TERRAIN_IN_HULL = 0.5;
/** Arms come in from outside. A patch that does not is more often a skin-coloured mat than a hand. */
const LEAST_ARM = { area: 8, confidence: 0.7, confidenceIfAdrift: 0.85 };
/** A patch whose border strays further than this from a rectangle keeps its own outline. Inches. */
const WORST_RECTANGLE = { terrain: 0.3, hull: 0.12 };

function readPiece(cv: Cv, maps: Planes, patch: Patch): Terrain[] {
  const logits = maps.plane(PLANE.terrain);
  const votes = KINDS.map((_, i) => patchMean(patch, maps.plane(PLANE.firstKind + i)));
  const rule = KINDS[votes.indexOf(Math.max(...votes))];
  if (!rule || patchArea(maps, patch) < rule.leastArea) return [];
  if (patchMean(patch, logits, sigmoid) < LEAST_TERRAIN_CONFIDENCE) return [];
  const rectangle = rule.straight ? fitRectangle(maps, patch, logits) : undefined;
  if (rectangle && rectangle.length < SHORTEST_WALL) return [];
  const isRectangle = rectangle && rectangle.misfit <= WORST_RECTANGLE.terrain;
  const outline = isRectangle ? rectangle.corners : traceOutline(cv, maps, patch);
  const height = Math.round(10 * Math.exp(patchMean(patch, maps.plane(PLANE.logHeight)))) / 10;
  return outline.length < 3 ? [] : [{ kind: rule.kind, outline, height, uncertainty: ROUGH_OUTLINE }];
}

export function readTerrain(cv: Cv, maps: Planes): Terrain[] {
  const patches = patchesOf(maps, maps.plane(PLANE.terrain), maps.plane(PLANE.terrainEdge));
  return patches.flatMap((patch) => readPiece(cv, maps, patch));
}

export function readHulls(cv: Cv, maps: Planes): Detection[] {
  const logits = maps.plane(PLANE.hull);
  return patchesOf(maps, logits, maps.plane(PLANE.hullEdge)).flatMap((patch): Detection[] => {
    const confidence = patchMean(patch, logits, sigmoid);
    if (patchArea(maps, patch) < LEAST_HULL.area || confidence < LEAST_HULL.confidence) return [];
    // A flat-roofed building can look a little like both.
    if (patchMean(patch, maps.plane(PLANE.terrain), sigmoid) > MOST_TERRAIN_IN_HULL) return [];
    const { corners, width, misfit } = fitRectangle(maps, patch, logits);
    if (width < LEAST_HULL.width) return [];
    const points = misfit <= WORST_RECTANGLE.hull ? corners : traceOutline(cv, maps, patch);
    return [{ footprint: { shape: 'polygon', points }, elevation: 0, confidence, uncertainty: 0.19 + 2.5 * misfit }];
  });
}

export function readArms(cv: Cv, maps: Planes): Polygon[] {
  const logits = maps.plane(PLANE.arm);
  const { columns, rows } = maps;
  const isOnBorder = (cell: number): boolean =>
    cell < columns || cell >= (rows - 1) * columns || (cell + 1) % columns <= 1;
  const needed = (patch: Patch): number =>
    patch.some(isOnBorder) ? LEAST_ARM.confidence : LEAST_ARM.confidenceIfAdrift;
  return patchesOf(maps, logits)
    .filter((patch) => patchArea(maps, patch) >= LEAST_ARM.area)
    .filter((patch) => patchMean(patch, logits, sigmoid) >= needed(patch))
    .map((patch) => traceOutline(cv, maps, patch));
}

/** The estimated height of the surface that is seen at a spot. */
export const standingHeight = (maps: Planes, apparent: Point): number =>
  Math.max(0, maps.plane(PLANE.standingHeight)[maps.cellAt(apparent)]!);
