import type { Bounds } from '../geometry/bounds';
import type { Footprint } from '../geometry/footprint';
import type { Polygon } from '../geometry/polygon';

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

export const rangeUncertainty = (a: { uncertainty: number }, b: { uncertainty: number }): number =>
  Math.hypot(a.uncertainty, b.uncertainty);

/** A detection and how the miniature looks. */
export interface Sighting extends Detection {
  /** A colour histogram that sums to 1. */
  readonly looks: readonly number[];
}

/** What vision made of one part of the table at one moment. */
export interface Observation {
  readonly timeMs: number;
  /** The parts of the table that were searched. */
  readonly regions: readonly Bounds[];
  readonly sightings: readonly Sighting[];
  /** Where hands, arms or movement hide the table now. */
  readonly cover: readonly Polygon[];
}
