import { overlap, type Detection } from '../../tracking/observation';

/** Of models that claim the same ground, keeps the surest: a rider is not a second model, nor a turret a base. */
export function withoutOverlaps(models: readonly Detection[]): Detection[] {
  const kept: Detection[] = [];
  for (const model of models.toSorted((a, b) => b.confidence - a.confidence)) {
    if (!kept.some((other) => overlap(model, other))) kept.push(model);
  }
  return kept;
}
