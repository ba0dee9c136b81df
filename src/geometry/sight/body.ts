import { placingOf } from '../boundary';
import { outlineOf, type Footprint } from '../footprint';
import { circled, type Circled } from '../nearest';
import { polygonCentroid, polygonContains, type Polygon } from '../polygon';
import { regionContains } from '../region';
import type { Point } from '../spaces';
import { apart } from '../vector';
import type { Prism, Scene } from './scene';
import { trimmedBy } from './trim';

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
  readonly standsOn: readonly Prism[];
  /** The prisms that the footprint touches, and those of them that hold all of it. */
  readonly touches: readonly Prism[];
  readonly within: readonly Prism[];
}

/** A model that the camera puts this far below a floor is on it. */
const FLOOR_SLACK = 0.5;
const HEADROOM = 1e-3;

export function placeBody(scene: Scene, { footprint, height = DEFAULT_MODEL_HEIGHT, elevation = 0 }: Figure): Body {
  const { center, radius } = circled(footprint);
  const touches: Prism[] = [];
  const within: Prism[] = [];
  for (const prism of scene.prisms) {
    if (apart(center, prism.center) > radius + prism.radius + 0.001) continue;
    const placing = placingOf(footprint, prism.region);
    // A hull can also lie over the whole of a small piece.
    const over = placing === 'outside' && footprint.shape === 'polygon' && covers(footprint.points, prism);
    if (placing !== 'outside' || over) touches.push(prism);
    if (placing === 'inside') within.push(prism);
  }

  const under = touches.filter((prism) => regionContains(prism.region, center));
  // A base wholly inside a wall's outline can only be on top of it.
  const floors = under.filter((prism) => prism.standable || (prism.effect === 'solid' && within.includes(prism)));
  const bottom = floors
    .toSorted((a, b) => a.bottom - b.bottom)
    .reduce((level, floor) => (floor.bottom <= level + FLOOR_SLACK ? Math.max(level, floor.top) : level), elevation);
  const solids = under.filter((prism) => prism.effect === 'solid');
  const standsOn = solids.filter((prism) => prism.top <= bottom);
  // A model that is taken to be taller than the room it stands in does not look out through the ceiling.
  const ceilings = solids.filter((prism) => prism.bottom > bottom).map((prism) => prism.bottom - HEADROOM);
  const top = Math.min(bottom + height, ...ceilings);

  // What pokes into a solid, or out of its far side, is measuring error: the largest part that is clear of it counts.
  const poked = touches.filter((prism) => prism.effect === 'solid' && prism.top > bottom && prism.bottom <= bottom);
  const cutters = poked.map((prism) => prism.region);
  const trimmed = poked.length > 0 ? trimmedBy({ footprint, center, radius }, cutters) : undefined;
  const outline = trimmed ?? (footprint.shape === 'round' ? undefined : outlineOf(footprint));
  const [x, y] = trimmed && under.some((prism) => poked.includes(prism)) ? polygonCentroid(trimmed) : center;
  // An eye exactly over an edge would be neither inside nor outside; no edge that people draw runs through this spot.
  const eye: Point = [x + 1.37e-9, y + 0.71e-9];
  const corners = footprint.shape === 'rect' || footprint.shape === 'polygon' ? outline! : [];
  return { footprint, center, radius, bottom, top, eye, outline, corners, standsOn, touches, within };
}

const covers = (hull: Polygon, prism: Prism): boolean => polygonContains(hull, prism.region[0]![0]!);
