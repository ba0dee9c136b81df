import type { TrackId, UnitId } from '../game/ids';
import type { Miniature } from '../game/board/miniature';
import type { BaseSize, Footprint } from '../geometry/footprint';
import type { Terrain } from '../geometry/terrain';

/** A miniature that the camera follows over time. */
export type TrackedModel = Miniature<TrackId>;

/** What the game knows that helps the tracker tell models apart. */
export interface TrackingHints {
  readonly units: readonly { readonly id: UnitId; readonly modelIds: readonly TrackId[]; readonly leader?: TrackId }[];
  /** The unit that the players are acting with, which is the likeliest to move. */
  readonly activeUnit?: UnitId;
  /** Confirmed casualties: their ids are never given to another miniature. */
  readonly casualties: readonly TrackId[];
  /** Every track that is a model of the game, in a unit or not. */
  readonly named?: readonly TrackId[];
  /**
   * The players' word on where models stand. With `track`, that miniature is here, wherever the camera had it; it is
   * reported in its old place until it moves. Without, this is a model that the camera has not found.
   */
  readonly pointedOut?: readonly {
    readonly track?: TrackId;
    readonly footprint: Footprint;
    readonly elevation: number;
  }[];
  /** Ids that an undo could bring back, which no new miniature may get. */
  readonly usedIds: readonly TrackId[];
  /** The widest gap between neighbours in a unit, in inches. */
  readonly coherency: number;
  /** Accepted terrain, which can hide models. */
  readonly terrain: readonly Terrain[];
  /** The base sizes in the armies being played, which the detector prefers to others. */
  readonly baseSizes?: readonly BaseSize[];
}

export const NO_HINTS: TrackingHints = { units: [], casualties: [], usedIds: [], coherency: Infinity, terrain: [] };

/** A unit moved and its leader looks like the others: the players must say which of `candidates` it is. */
export interface LeaderDoubt {
  /** Counts up, so that an answered doubt can be told from a new one about the same unit. */
  readonly serial: number;
  readonly unit: UnitId;
  readonly candidates: readonly TrackId[];
}
