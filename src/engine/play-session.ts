import type { GamePiece } from '../game/game';
import type { TrackId } from '../game/ids';
import type { LastSeen, Miniature } from '../game/board/miniature';
import type { Offer } from '../game/table/offers';
import type { Point, TableSize } from '../geometry/spaces';
import type { Camera } from '../optics/camera';
import type { Shape } from '../overlay/shapes';
import type { PlayCommand, PlayState } from '../protocol/play';
import type { Tap } from '../protocol/taps';
import type { Looks } from '../tracking/looks';
import type { LeaderDoubt, TrackedModel, TrackingHints } from '../tracking/tracked-model';

/** What the camera says of the table now. */
export interface TableView {
  readonly size: TableSize;
  readonly camera?: Camera;
  readonly models: readonly TrackedModel[];
  /** How each miniature looked when it was last seen. */
  readonly looks?: ReadonlyMap<TrackId, Looks>;
  /** Detected terrain, for the players to accept or fix. */
  readonly terrainOffers: readonly Offer[];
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
  /** The time in milliseconds, if not the system's. */
  readonly now?: () => number;
}

/** The game on one table, as the engine sees it. */
export interface PlaySession {
  observe(view: TableView): void;
  /** Throws a Refusal for an illegal command. Saving goes on in the background. It resolves to an export's text, or a new thing's id. */
  execute(command: PlayCommand, tap?: Tap): Promise<string | void>;
  state(): PlayState;
  /** All that the play screen draws on the table, the models' outlines included. */
  overlay(): Shape[];
  /** The observed models with the players' corrections applied. */
  models(): readonly Miniature[];
  /** The terrain that the players have accepted or drawn. */
  pieces(): readonly GamePiece[];
  /** Where the players said that a base is scenery. Casualties and wrecks are not among these. */
  falseBases(): readonly Point[];
  trackingHints(): TrackingHints;
  /** Where the saved game's models stood, so that the tracker can give them their ids again. */
  savedModels(): readonly LastSeen[];
  /** Resolves when all is saved. */
  close(): Promise<void>;
}
