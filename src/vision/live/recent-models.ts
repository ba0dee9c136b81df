import { boundsContain, growBounds, type Bounds } from '../../geometry/bounds';
import { centerOf, outerRadius } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import type { Camera } from '../../optics/camera';
import { apparentCenter, SURE, type Detection } from '../../tracking/observation';

/** A change may be a figure's head, this many inches from its base. */
export const LEAN = 1;

const isHull = ({ footprint }: Detection): boolean => footprint.shape === 'polygon';

/** Where the detector last found models, so that a change can be put down to one having come or gone. */
export class RecentModels {
  private models: Detection[] = [];

  constructor(private readonly camera: Camera) {}

  replace(regions: readonly Bounds[], found: readonly Detection[]): void {
    const isSearched = (model: Detection): boolean =>
      regions.some((region) => boundsContain(region, apparentCenter(this.camera, model)));
    this.models = [
      ...this.models.filter((model) => !isSearched(model)),
      ...found.filter((model) => model.confidence >= SURE || isHull(model)),
    ];
  }

  hasHullNear(regions: readonly Bounds[]): boolean {
    return this.models
      .filter(isHull)
      .some(({ footprint }) =>
        regions.some((region) => boundsContain(growBounds(region, outerRadius(footprint)), centerOf(footprint))),
      );
  }

  /** The spots that are near neither a model that was there nor one of those `found` now. */
  unexplained(spots: readonly Point[], found: readonly Detection[]): Point[] {
    const reaches = [...this.models, ...found.filter(({ confidence }) => confidence >= SURE)].map((model) => ({
      center: apparentCenter(this.camera, model),
      radius: outerRadius(model.footprint) + LEAN,
    }));
    return spots.filter((spot) => reaches.every(({ center, radius }) => apart(center, spot) > radius));
  }
}
