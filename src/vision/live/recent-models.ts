import { footprintContains, outerRadius } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import { apparentCenter, isHull, SURE, type Detection, type Sighting } from '../../tracking/observation';

/** A change may be a figure's head, this many inches from its base. */
export const LEAN = 1;
/** Two sightings this close, in inches, are of a base that has not moved. */
const UNMOVED = 0.15;

/** Where the detector last found models, so that a change can be put down to one having come or gone. */
export class RecentModels {
  private models: Sighting[] = [];

  constructor(private readonly camera: Camera) {}

  /** `isGone` says which earlier models the search would have found, were they still there. */
  update(found: readonly Sighting[], isGone: (model: Sighting) => boolean): void {
    this.models = [...this.models.filter((model) => !isGone(model)), ...found];
  }

  hasHullOn(spots: readonly Point[]): boolean {
    return this.models.some((model) => isHull(model) && spots.some((spot) => footprintContains(model.footprint, spot)));
  }

  /** The last sighting of a base in the same apparent place. */
  earlier(place: Point): Sighting | undefined {
    return this.models.find((model) => !isHull(model) && apart(apparentCenter(this.camera, model), place) < UNMOVED);
  }

  /** The spots that are near neither a model that was there nor one of those `found` now. */
  unexplained(spots: readonly Point[], found: readonly Detection[]): Point[] {
    const reaches = [...this.models, ...found]
      .filter((model) => model.confidence >= SURE || isHull(model))
      .map((model) => ({ center: apparentCenter(this.camera, model), radius: outerRadius(model.footprint) + LEAN }));
    return spots.filter((spot) => reaches.every(({ center, radius }) => apart(center, spot) > radius));
  }
}
