import type { TableSize } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import type { Camera } from '../optics/camera';
import type { Shape } from '../overlay/shapes';
import type { PlayCommand, PlayState } from '../protocol/play';
import type { KnownModel, LeaderDoubt, TrackedModel, TrackingHints } from '../tracking/tracked-model';

/** What the camera says of the table now. */
export interface TableView {
  readonly size: TableSize;
  readonly camera?: Camera;
  readonly models: readonly TrackedModel[];
  /** Detected terrain, for the players to accept or fix. */
  readonly terrainOffers: readonly Terrain[];
  readonly leaderDoubts: readonly LeaderDoubt[];
  /** False while positions may be out of date (camera bumped, frozen or unplugged): verdicts must pause. */
  readonly live: boolean;
}

export interface PlayHost {
  /** Where the game is saved. The demo has a folder of its own. */
  readonly gameFolder: string;
  /** Where armies are saved. */
  readonly armyFolder: string;
  /** Shows a message on the host's screen until dismissed; a later call with the same key replaces or clears it. */
  notify(key: string, message: string | undefined): void;
}

/** The game on one table, as the engine sees it. */
export interface PlaySession {
  observe(view: TableView): void;
  /** Throws a Refusal for an illegal command. Saving goes on in the background. An export resolves to its text. */
  execute(command: PlayCommand): Promise<string | void>;
  state(): PlayState;
  /** All that the play screen draws on the table, the models' outlines included. */
  overlay(): Shape[];
  /** The observed models with the players' corrections applied. */
  models(): readonly TrackedModel[];
  trackingHints(): TrackingHints;
  /** Where the saved game's models stood, so that the tracker can give them their ids again. */
  savedModels(): readonly KnownModel[];
  /** Resolves when all is saved. */
  close(): Promise<void>;
}
