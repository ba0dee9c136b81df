import { centerOf, footprintContains, halfAxes } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import type { Detection } from '../../tracking/observation';

/** Bases cannot overlap, but their estimates can: up to this share of the distance at which they would touch. */
const TOLERATED_OVERLAP = 0.3;

/** In inches. */
const LONGEST_BASE = 7;

function collide({ footprint: a }: Detection, { footprint: b }: Detection): boolean {
  if ('center' in a && 'center' in b && apart(a.center, b.center) > LONGEST_BASE) return false;
  if (footprintContains(a, centerOf(b)) || footprintContains(b, centerOf(a))) return true;
  if (a.shape === 'polygon' || b.shape === 'polygon') return false;
  const touching = Math.min(...halfAxes(a)) + Math.min(...halfAxes(b));
  return apart(a.center, b.center) < touching * (1 - TOLERATED_OVERLAP);
}

/** Of models that claim the same ground, keeps the surest: a rider is not a second model, nor a turret a base. */
export function withoutOverlaps(models: readonly Detection[]): Detection[] {
  const kept: Detection[] = [];
  for (const model of models.toSorted((a, b) => b.confidence - a.confidence)) {
    if (!kept.some((other) => collide(model, other))) kept.push(model);
  }
  return kept;
}
