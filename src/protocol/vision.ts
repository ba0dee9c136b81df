import type { Flaw } from '../game/board/flaw';
import type { TrackId } from '../game/ids';
import type { LastSeen } from '../game/board/miniature';
import type { Polygon } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import type { Pattern } from '../optics/gray-code';
import type { Anchor } from '../optics/projector';
import type { Setup } from '../optics/setup';
import type { Shape } from '../overlay/shapes';
import type { Looks } from '../tracking/looks';
import type { LeaderDoubt, TrackedModel, TrackingHints } from '../tracking/tracked-model';
import type { Picture } from './frames';

/** Distinctive spots of the table, by which it is found again after the camera has moved. */
export interface TableFeatures {
  readonly places: readonly Point[];
  /** One ORB descriptor for each place, in base64. */
  readonly descriptors: string;
}

/**
 * Only `live` positions can be trusted.
 * `waiting`: for the first frame. `paused`: the projector shows a test pattern.
 * `checking`: comparing a saved calibration with the picture. `bumped`: the camera moved; looking for the table.
 * `lost`: the table was not found. `stalled`: no frames are coming. `unusable`: the picture does not suit the set-up.
 * A Flaw: most of the picture has it.
 */
export type ViewStatus =
  | { readonly state: 'live' | 'waiting' | 'paused' | 'checking' | 'bumped' | 'lost' | 'stalled' | Flaw }
  | { readonly state: 'unusable'; readonly reason: string };

export interface FlawedRegion {
  readonly flaw: Flaw;
  /** Strips of the table's surface. */
  readonly area: readonly Polygon[];
  readonly whole: boolean;
  /** False when the players have chosen to measure there anyway. */
  readonly held: boolean;
}

export type WatchEvent =
  /** Replaces the last list. */
  | { readonly type: 'flaws'; readonly regions: readonly FlawedRegion[] }
  | { readonly type: 'status'; readonly status: ViewStatus }
  /** All the models, whenever any has changed and as a sign of life; `looks` has only those that are new. */
  | {
      readonly type: 'tracks';
      readonly models: readonly TrackedModel[];
      readonly leaderDoubts: readonly LeaderDoubt[];
      readonly looks: readonly (readonly [TrackId, Looks])[];
    }
  /** Something on the table has changed, be it no model. */
  | { readonly type: 'changed' }
  | { readonly type: 'terrain'; readonly terrain: readonly Terrain[] }
  | { readonly type: 'features'; readonly features?: TableFeatures }
  /** The camera moved, and this is the set-up for where it now points. */
  | { readonly type: 'moved'; readonly setup: Setup };

export type AlignmentEvent =
  | { readonly state: 'running'; readonly pattern: Pattern; readonly progress: number }
  | { readonly state: 'aligned'; readonly anchors: readonly Anchor[]; readonly coverage: number }
  | { readonly state: 'failed'; readonly message: string };

/**
 * Questions about the next frame. `markers` gives the table's four corners, `outline` its eight landmarks if they can
 * be found, `parts` PartReadings, the lens views a LensProgress, and `snapshot` a Picture to be given back as `learned`.
 * `frame` gives the frame and its camera, for a survey. `scale` gives a ScaleVerdict, and `recognise` the index of the
 * first rig whose table is in view, or -1.
 */
export type Inspection =
  | { readonly tool: 'markers' | 'outline' | 'parts' | 'first-lens-view' | 'lens-view' | 'snapshot' | 'frame' }
  | { readonly tool: 'scale'; readonly setup: Setup }
  | {
      readonly tool: 'recognise';
      readonly rigs: readonly { readonly setup: Setup; readonly features: TableFeatures }[];
    };

export interface LensFit {
  readonly focalPx: number;
  readonly distortion: number;
  /** Root mean square, in pixels. */
  readonly reprojectionError: number;
}

export interface LensProgress {
  readonly views: number;
  readonly viewsNeeded: number;
  readonly fit?: LensFit;
}

export type ToVision =
  | { readonly type: 'start'; readonly modelsFolder: string; readonly captureToken: string }
  /** Events carry the latest `revision`, so that the engine can drop those from an earlier calibration. */
  | { readonly type: 'calibrate'; readonly revision: number; readonly setup?: Setup; readonly features?: TableFeatures }
  /** Starts the tracker afresh. */
  | { readonly type: 'follow'; readonly saved: readonly LastSeen[] }
  | { readonly type: 'game'; readonly hints: TrackingHints }
  /** These are scenery. */
  | { readonly type: 'disown'; readonly ids: readonly TrackId[] }
  | { readonly type: 'project'; readonly shapes: readonly Shape[] }
  | { readonly type: 'pause'; readonly paused: boolean }
  | { readonly type: 'align' }
  /** Until the picture is good again. */
  | { readonly type: 'measure-anyway' }
  | { readonly type: 'inspect'; readonly id: number; readonly question: Inspection }
  | { readonly type: 'learned'; readonly picture?: Picture };

export type FromVision =
  | { readonly type: 'ready'; readonly capturePort: number; readonly warning?: string }
  /** Vision cannot work, for example without its model file. */
  | { readonly type: 'fault'; readonly message: string }
  | { readonly type: 'inspected'; readonly id: number; readonly result?: unknown; readonly error?: string }
  | { readonly type: 'alignment'; readonly event: AlignmentEvent }
  | { readonly type: 'event'; readonly revision: number; readonly event: WatchEvent };
