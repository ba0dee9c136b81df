import { centerOf, footprintContains, halfAxes, moveFootprint, type Footprint } from '../geometry/footprint';
import type { Point } from '../geometry/spaces';
import { apart } from '../geometry/vector';
import { apparentPlace, type Camera } from '../optics/camera';
import type { Looks } from './looks';

/** One model found in one picture. */
export interface Detection {
  readonly footprint: Footprint;
  /** Inches above the table. The footprint is already corrected for the parallax that this causes. */
  readonly elevation: number;
  /** 0 to 1. */
  readonly confidence: number;
  /** Inches. About 95% of ranges between two models are right to within `rangeUncertainty` of the pair. */
  readonly uncertainty: number;
}

export const isHull = ({ footprint }: Detection): boolean => footprint.shape === 'polygon';

export const rangeUncertainty = (a: { uncertainty: number }, b: { uncertainty: number }): number =>
  Math.hypot(a.uncertainty, b.uncertainty);

/** Where on the table's surface a model seems to stand. A second guess at its elevation does not change this. */
export function apparentCenter(camera: Camera, { footprint, elevation }: Detection): Point {
  return elevation === 0 ? centerOf(footprint) : apparentPlace(camera, centerOf(footprint), elevation);
}

export const apparentFootprint = (camera: Camera, model: Detection): Footprint =>
  model.elevation === 0 ? model.footprint : moveFootprint(model.footprint, apparentCenter(camera, model));

/** Bases cannot overlap, but their estimates can: up to this share of the distance at which they would touch. */
const TOLERATED_OVERLAP = 0.3;
/** In inches. */
const LONGEST_BASE = 7;

/** Whether two claim the same ground. */
export function overlap({ footprint: a }: Detection, { footprint: b }: Detection): boolean {
  if ('center' in a && 'center' in b && apart(a.center, b.center) > LONGEST_BASE) return false;
  if (footprintContains(a, centerOf(b)) || footprintContains(b, centerOf(a))) return true;
  if (a.shape === 'polygon' || b.shape === 'polygon') return false;
  const touching = Math.min(...halfAxes(a)) + Math.min(...halfAxes(b));
  return apart(a.center, b.center) < touching * (1 - TOLERATED_OVERLAP);
}

/** From this confidence up, a detection counts as a model. Weaker ones only help to keep known models. */
export const SURE = 0.5;
export const FAINT = 0.2;
export const CLEARLY_SEEN = 0.65;

/** Something that may be a model. Its confidence is the detector's vote, and 0 if only the change of pixels shows it. */
export interface Sighting extends Detection {
  readonly looks: Looks;
  /** The share of its base that has newly come to differ from the ground. */
  readonly fill: number;
  /** The same share just outside its rim, where its figure does not lean: high within something larger. */
  readonly spill: number;
}
