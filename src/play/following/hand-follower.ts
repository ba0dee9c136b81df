import type { UnitId } from '../../game/ids';
import { findUnit, modelsOnTable } from '../../game/units/units';
import { inPicture } from '../../game/table/as-seen';
import { distanceBetween } from '../../geometry/distance';
import { centerOf, moveFootprint, spot } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { selecting } from '../screens/attention';
import type { Inferring } from './inferring';

/** Inches from a fingertip to the base that it means, and by which another unit's must be farther. */
const NEAR = { base: 2, lead: 0.5 };
/** A model that goes missing within this was what the hand came for. */
const FETCHING_MS = 8000;

/** Selects the unit that a hand rests by. */
export class HandFollower {
  private last?: {
    readonly unit: UnitId;
    readonly replaced?: UnitId;
    readonly standing: number;
    readonly atMs: number;
  };

  constructor(private readonly match: Inferring) {}

  /** `place` is where the fingertips are in the picture. */
  rest(place: Point): void {
    const { game, camera, attention } = this.match.situation;
    const [nearest, next] = game.units
      .map((unit) => {
        const gaps = modelsOnTable(unit).map(({ footprint, elevation = 0 }) =>
          distanceBetween(spot(place), moveFootprint(footprint, inPicture(camera, centerOf(footprint), elevation))),
        );
        return { unit: unit.id, standing: gaps.length, gap: Math.min(...gaps) };
      })
      .sort((a, b) => a.gap - b.gap);
    if (!nearest || nearest.gap > NEAR.base || (next?.gap ?? Infinity) < nearest.gap + NEAR.lead) return;
    if (nearest.unit === attention.unit) return;
    this.last = { ...nearest, replaced: attention.unit, atMs: this.match.now() };
    this.match.attend(selecting(attention, nearest.unit));
  }

  /** Taking off a casualty must not cost the shooter its verdicts. */
  see(): void {
    const { last, match } = this;
    if (!last || match.now() - last.atMs > FETCHING_MS) return;
    const { game, attention } = match.situation;
    const unit = findUnit(game, last.unit);
    if (attention.unit !== last.unit || !unit || modelsOnTable(unit).length >= last.standing) return;
    this.last = undefined;
    if (findUnit(game, last.replaced)) match.attend(selecting(attention, last.replaced));
  }
}
