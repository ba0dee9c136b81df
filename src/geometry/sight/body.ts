import { placingOf } from '../boundary';
import { outlineOf, type Footprint } from '../footprint';
import { circled, type Circled } from '../nearest';
import { polygonCentroid, polygonContains, type Polygon } from '../polygon';
import { cutAway } from '../region';
import type { Point } from '../spaces';
import { apart } from '../vector';
import type { Piece, Scene } from './scene';

export const DEFAULT_MODEL_HEIGHT = 1.4;

export interface Figure {
  readonly footprint: Footprint;
  readonly height?: number;
  readonly elevation?: number;
}

/** A model as sight lines meet it: a prism from `bottom` to `top`, with its eye at the top. */
export interface Body extends Circled {
  readonly bottom: number;
  readonly top: number;
  readonly eye: Point;
  /** Absent for a whole round base. */
  readonly outline?: Polygon;
  /** The corners of `outline` that are real, not stand-ins for a curve. */
  readonly corners: Polygon;
  readonly standsOn: readonly Piece[];
  /** The pieces that the footprint touches, and those of them that hold all of it. */
  readonly touches: readonly Piece[];
  readonly within: readonly Piece[];
}

export const canBeStoodOn = ({ kind }: Pick<Piece, 'kind'>): boolean => kind === 'hill' || kind === 'building';

export function placeBody(scene: Scene, { footprint, height = DEFAULT_MODEL_HEIGHT, elevation = 0 }: Figure): Body {
  const { center, radius } = circled(footprint);
  const touches: Piece[] = [];
  const within: Piece[] = [];
  for (const piece of scene.pieces) {
    if (apart(center, piece.center) > radius + piece.radius + 0.001) continue;
    const placing = placingOf(footprint, [piece.outline]);
    // A hull can also lie over the whole of a small piece.
    const over = placing === 'outside' && footprint.shape === 'polygon' && covers(footprint.points, piece);
    if (placing !== 'outside' || over) touches.push(piece);
    if (placing === 'inside') within.push(piece);
  }

  const under = touches.filter((piece) => polygonContains(piece.outline, center));
  // A base wholly inside a wall's outline can only be on top of it.
  const floors = under.filter((piece) => canBeStoodOn(piece) || (piece.effect === 'solid' && within.includes(piece)));
  const bottom = Math.max(elevation, ...floors.map((piece) => piece.height));
  const standsOn = under.filter((piece) => piece.effect === 'solid' && piece.height <= bottom);

  // What pokes into a solid, or out of its far side, is measuring error: the largest part that is clear of it counts.
  const poked = touches.filter((piece) => piece.effect === 'solid' && piece.height > bottom);
  const cutters = poked.map((piece) => piece.outline);
  const trimmed = poked.length > 0 ? cutAway(outlineOf(footprint), cutters)[0]?.[0] : undefined;
  const outline = trimmed ?? (footprint.shape === 'round' ? undefined : outlineOf(footprint));
  const [x, y] = trimmed && under.some((piece) => poked.includes(piece)) ? polygonCentroid(trimmed) : center;
  // An eye exactly over an edge would be neither inside nor outside; no edge that people draw runs through this spot.
  const eye: Point = [x + 1.37e-9, y + 0.71e-9];
  const corners = footprint.shape === 'rect' || footprint.shape === 'polygon' ? outline! : [];
  return { footprint, center, radius, bottom, top: bottom + height, eye, outline, corners, standsOn, touches, within };
}

const covers = (hull: Polygon, piece: Piece): boolean => polygonContains(hull, piece.outline[0]!);
