import type { PlacedModel, PlacedUnit } from '../game/game';
import type { Footprint } from '../geometry/footprint';
import type { Region } from '../geometry/region';
import type { SpotTest } from '../geometry/trace';

/** A way for a unit to move, and how far it goes at most. */
export interface Pace {
  readonly name: string;
  readonly inches: number;
  /** The move may not end within this of an enemy. */
  readonly keepsOff?: number;
  /** What it does to the unit's state, and so to how the unit is seen. */
  readonly state?: Record<string, unknown>;
  /** The unit gives up its shooting for it. */
  readonly forgoesShot?: boolean;
}

/** How far from where it stands a unit can do something in its next turn. */
export interface Threat {
  readonly name: string;
  readonly inches: number;
  /** The models that it is measured from; all if absent. */
  readonly around?: readonly Footprint[];
}

/** Ground that a unit sees in one way. */
export interface Seen {
  readonly name: string;
  readonly sees: SpotTest;
  /** It turns on a range, so it is not shown while ranges are hidden. */
  readonly measured?: boolean;
}

/** One way for a unit to come onto the table. Every part of a base must keep to it. */
export interface Arrival {
  readonly name: string;
  /** Why it is not open yet, if it is not. */
  readonly barred?: string;
  /** More than this far from each model of an enemy unit. */
  keepsOff(enemy: PlacedUnit, model: PlacedModel): number;
  /** Within this of a table edge. */
  readonly nearEdge?: number;
  /** More than `by` from each of these. */
  readonly outside?: { readonly regions: readonly Region[]; readonly by: number };
}
