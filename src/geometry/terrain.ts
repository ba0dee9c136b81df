import type { Polygon } from './polygon';
import type { Point } from './spaces';

export const TERRAIN_KINDS = ['woods', 'ruin', 'building', 'wall', 'hill', 'rough', 'paved'] as const;
export type TerrainKind = (typeof TERRAIN_KINDS)[number];

/** A straight stretch of a ruin's wall, by the middle line of its foot. */
export interface Wall {
  readonly from: Point;
  readonly to: Point;
  readonly height: number;
  /** It stops a move, but each storey can be seen through. */
  readonly windows?: true;
}

/** An upper floor, by the ground that it is over. */
export interface Floor {
  readonly outline: Polygon;
  readonly height: number;
}

/** Terrain as the detector finds it and as a hand-written position gives it. A game holds whole pieces. */
export interface Terrain {
  readonly kind: TerrainKind;
  /** Where the piece meets the table. */
  readonly outline: Polygon;
  readonly height: number;
  readonly walls?: readonly Wall[];
  readonly floors?: readonly Floor[];
  /** Inches by which the camera may have misplaced its outline and walls. Absent, the piece is exact. */
  readonly uncertainty?: number;
}

/** The uncertainty of an outline that a network guessed, and that nothing in the picture bears out. */
export const ROUGH_OUTLINE = 0.8;

/** Inches; what a newly drawn piece starts with. */
export const USUAL_HEIGHTS: Readonly<Record<TerrainKind, number>> = {
  woods: 4,
  ruin: 4,
  building: 5,
  wall: 1.2,
  hill: 1.5,
  rough: 0,
  paved: 0,
};

/** Flat ground that becomes woods needs a height, and the other way round. */
export const heightAs = (kind: TerrainKind, height: number): number =>
  height && USUAL_HEIGHTS[kind] ? height : USUAL_HEIGHTS[kind];
