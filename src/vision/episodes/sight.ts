import { polygonContains, type Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import type { HandStop } from '../../tracking/trail';
import type { Planes } from '../detector/planes';
import type { Frame } from '../frame';

/** A frame, and what the run of frames before it tells. */
export interface Sight {
  readonly frame: Frame;
  readonly stops: readonly HandStop[];
  readonly isAnyMoving: boolean;
  /** Whether a hand, movement or a flaw of the picture hides a spot. */
  isHidden(place: Point): boolean;
  /** For each cell of a picture: whether it is hidden, and whether our projector lights it. */
  masks(picture: Planes): { hidden: Uint8Array; lit?: Uint8Array };
  /** When a spot was first touched since it was last judged. */
  touchedMs(place: Point): number | undefined;
}

export const isUnder = (hands: readonly Polygon[], place: Point): boolean =>
  hands.some((hand) => polygonContains(hand, place));
