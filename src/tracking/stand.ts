import { centerOf, moveFootprint, outerRadius, type Footprint } from '../geometry/footprint';
import { isSamePlace, JITTER } from '../geometry/same-place';
import type { Point } from '../geometry/spaces';
import { apart, lerp } from '../geometry/vector';
import { SURE, type Detection, type Sighting } from './observation';

/** `base` at the place and angle of `found`. A hull is outlined afresh each time. */
function resized(found: Footprint, base: Footprint): Footprint {
  if (base.shape === 'round') return { ...base, center: centerOf(found) };
  if (base.shape === 'polygon' || found.shape === 'polygon' || found.shape === 'round') return found;
  return { ...base, center: found.center, angleDeg: found.angleDeg };
}

/** One thing standing in one place. It ends when its spot changes, and another begins where the thing lands. */
export class Stand {
  /** It stays the same object for as long as the thing stands still. */
  shown: Detection;
  /** Since when a hand, movement or a flaw of the picture hides its spot. */
  hiddenSinceMs?: number;
  /** When its spot was last compared and found unchanged. */
  checkedMs = -Infinity;
  /** It is no miniature. It stays, with no id, so that seeing it again starts nothing. */
  scenery = false;
  /** It is here on the word of a saved game, which was unsure of it, or which the picture hardly bears out. */
  unconfirmed = false;
  /** It came to this spot while the camera watched, and was not only found here again. */
  hasArrived: boolean;
  private base?: Footprint;

  constructor(
    public sighting: Sighting,
    /** -Infinity until the camera has looked at it. */
    public arrivedMs: number,
    /** A change of pixels brought it, and not a first look. */
    readonly watched = false,
  ) {
    this.shown = this.dressed();
    this.hasArrived = watched;
  }

  /** Where a saved game or a player says that a model is. */
  static unseen(place: Omit<Detection, 'confidence'>): Stand {
    const stand = new Stand({ ...place, confidence: 0, looks: [], fill: 1, spill: 0 }, -Infinity);
    stand.wear(place.footprint);
    return stand;
  }

  get center(): Point {
    return centerOf(this.shown.footprint);
  }

  /** Shows it with the base that its model is known to have; `before` is where that model last stood. */
  wear(base: Footprint | undefined, before?: Stand): void {
    this.base = base;
    const unmoved = before && apart(before.center, this.center) <= JITTER && before.shown.footprint.shape === 'round';
    this.hasArrived = before && isSamePlace(before.center, this.center) ? before.hasArrived : this.watched;
    this.shown = unmoved ? before.shown : this.dressed();
  }

  /** Takes in a second look at its spot. Most of the error is the same in both, so that does not shrink. */
  refine(again: Sighting | undefined): void {
    const first = this.sighting;
    if (!again || again.confidence < SURE) {
      const vote = (first.confidence + (again?.confidence ?? 0)) / 2;
      return this.measure({ ...first, confidence: Math.min(vote, again?.confidence ?? vote) });
    }
    const [was, is] = [centerOf(first.footprint), centerOf(again.footprint)];
    const agrees = first.confidence >= SURE && apart(was, is) <= JITTER;
    const footprint = agrees ? moveFootprint(again.footprint, lerp(was, is, 0.5)) : again.footprint;
    this.measure({ ...again, footprint });
  }

  /** Takes a sighting in place of the last. What is shown follows only if it differs by more than noise. */
  measure(again: Sighting, base = this.base): void {
    this.base = base;
    const { fill, spill } = this.sighting;
    this.sighting = { ...again, fill, spill };
    const [was, is] = [this.shown, this.dressed()];
    const differs =
      apart(centerOf(was.footprint), centerOf(is.footprint)) > JITTER / 2 ||
      Math.abs(outerRadius(was.footprint) - outerRadius(is.footprint)) > JITTER / 4 ||
      Math.abs(was.elevation - is.elevation) > JITTER ||
      Math.abs(was.confidence - is.confidence) > 0.1 ||
      Math.abs(was.uncertainty - is.uncertainty) > JITTER / 2;
    if (differs) this.shown = is;
  }

  private dressed(): Detection {
    const { footprint: found, elevation, confidence, uncertainty } = this.sighting;
    const footprint = this.base ? resized(found, this.base) : found;
    const rimError = Math.abs(outerRadius(footprint) - outerRadius(found)) / 2;
    return { footprint, elevation, confidence, uncertainty: Math.hypot(uncertainty, rimError) };
  }
}
