import { boundsContain, type Bounds } from '../../geometry/bounds';
import { centerOf, footprintContains, outerRadius } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import { apparentCenter, SURE, type Detection, type Sighting } from '../../tracking/observation';

/** A change may be a figure's head, this many inches from its base. */
export const LEAN = 1;
/** Two sightings this close, in inches, are of a base that has not moved. */
const UNMOVED = 0.15;

const isHull = ({ footprint }: Detection): boolean => footprint.shape === 'polygon';

/** Where the detector last found models, so that a change can be put down to one having come or gone. */
export class RecentModels {
  private models: Sighting[] = [];

  constructor(private readonly camera: Camera) {}

  replace(regions: readonly Bounds[], found: readonly Sighting[]): void {
    this.models = [...this.models.filter((model) => !this.isIn(regions, model)), ...found];
  }

  hasHullOn(spots: readonly Point[]): boolean {
    return this.models.some((model) => isHull(model) && spots.some((spot) => footprintContains(model.footprint, spot)));
  }

  /** Completes a search for bases alone with the hulls that were there, less any base found on one of them. */
  withHulls(regions: readonly Bounds[], bases: readonly Sighting[]): Sighting[] {
    const hulls = this.models.filter(isHull);
    const isOnHull = (base: Sighting): boolean =>
      hulls.some(({ footprint }) => footprintContains(footprint, centerOf(base.footprint)));
    return [...hulls.filter((hull) => this.isIn(regions, hull)), ...bases.filter((base) => !isOnHull(base))];
  }

  /** The last sighting of a base in the same apparent place. */
  earlier(base: Detection): Sighting | undefined {
    const place = apparentCenter(this.camera, base);
    return this.models.find((model) => !isHull(model) && apart(apparentCenter(this.camera, model), place) < UNMOVED);
  }

  /** The spots that are near neither a model that was there nor one of those `found` now. */
  unexplained(spots: readonly Point[], found: readonly Detection[]): Point[] {
    const reaches = [...this.models, ...found]
      .filter((model) => model.confidence >= SURE || isHull(model))
      .map((model) => ({ center: apparentCenter(this.camera, model), radius: outerRadius(model.footprint) + LEAN }));
    return spots.filter((spot) => reaches.every(({ center, radius }) => apart(center, spot) > radius));
  }

  private isIn(regions: readonly Bounds[], model: Detection): boolean {
    return regions.some((region) => boundsContain(region, apparentCenter(this.camera, model)));
  }
}
