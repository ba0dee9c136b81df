import type { BaseSize, Footprint } from '../geometry/footprint';
import type { Terrain } from '../geometry/terrain';
import type { Detection } from './observation';

/** `covered`: unseen, but something hides its spot. `missing`: gone from a spot in plain view. */
export type ModelState = 'seen' | 'covered' | 'missing';

/** A miniature followed over time. Its footprint changes only when it really moves. */
export interface TrackedModel extends Detection {
  readonly id: string;
  readonly state: ModelState;
}

/** A model as a saved game remembers it. */
export interface KnownModel {
  readonly id: string;
  readonly footprint: Footprint;
  readonly elevation?: number;
}

/** What the game knows that helps the tracker tell models apart. */
export interface TrackingHints {
  readonly units: readonly { readonly id: string; readonly modelIds: readonly string[]; readonly leader?: string }[];
  /** The unit that the players are acting with, which is the likeliest to move. */
  readonly activeUnit?: string;
  /** Confirmed casualties: their ids are never given to another miniature. */
  readonly casualties: readonly string[];
  /** Accepted terrain, which can hide models. */
  readonly terrain: readonly Terrain[];
  /** The base sizes in the armies being played, which the detector prefers to others. */
  readonly baseSizes?: readonly BaseSize[];
}

export const NO_HINTS: TrackingHints = { units: [], casualties: [], terrain: [] };

/** A unit moved and its leader looks like the others: the players must say which of `candidates` it is. */
export interface LeaderDoubt {
  /** Counts up, so that an answered doubt can be told from a new one about the same unit. */
  readonly serial: number;
  readonly unit: string;
  readonly candidates: readonly string[];
}
