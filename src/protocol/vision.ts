import type { Flaw } from '../game/board/flaw';
import type { TrackId } from '../game/ids';
import type { LastSeen } from '../game/board/miniature';
import type { Polygon } from '../geometry/polygon';
import type { CameraPixel, Point } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import type { Camera } from '../optics/camera';
import type { Pattern } from '../optics/gray-code';
import type { Anchor } from '../optics/projector';
import type { PartReading } from '../optics/rig-report';
import type { Setup } from '../optics/setup';
import type { ScaleVerdict } from '../optics/table-scale';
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
  /** It was there in the first frame, so it may be only a black mat or a soft one. */
  readonly fromTheStart?: true;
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
  /** A hand has rested for a second, with its fingertips at this place in the picture. */
  | { readonly type: 'rest'; readonly place: Point }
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

/** The answer to each question about the next frame. */
export interface Inspected {
  /** The table's four corners, and its eight landmarks. */
  markers: CameraPixel[];
  outline: CameraPixel[] | undefined;
  parts: PartReading[];
  'first-lens-view': LensProgress;
  'lens-view': LensProgress;
  /** To be given back to `setLearned`. */
  snapshot: Picture;
  frame: { frame: Picture; camera: Camera };
  scale: ScaleVerdict;
  /** The index of the first rig whose table is in view, or -1. */
  recognise: number;
}

export type Inspection =
  | { readonly tool: Exclude<keyof Inspected, 'scale' | 'recognise'> }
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

/** With `features` from an earlier run, the set-up is first checked against them. */
export interface Calibration {
  readonly setup?: Setup;
  readonly features?: TableFeatures;
}

export interface VisionControls {
  /** Events carry the latest `revision`, so that the engine can drop those from an earlier calibration. */
  calibrate(revision: number, calibration: Calibration): void;
  /** Starts the tracker afresh. */
  follow(saved: readonly LastSeen[]): void;
  setHints(hints: TrackingHints): void;
  setLearned(picture: Picture | undefined): void;
  /** These are scenery. */
  disown(ids: readonly TrackId[]): void;
  project(shapes: readonly Shape[]): void;
  pause(paused: boolean): void;
  align(): void;
  /** Until the picture is good again. */
  measureAnyway(): void;
}

export interface VisionService extends VisionControls {
  /** Gives the port for the camera's window. Rejects if vision cannot work, for example without its model file. */
  start(modelsFolder: string, captureToken: string): Promise<{ port: number; warning?: string }>;
  inspect(question: Inspection): Promise<Inspected[keyof Inspected]>;
}

export interface VisionListener {
  event(revision: number, event: WatchEvent): void;
  alignment(event: AlignmentEvent): void;
}

/** Cameras see a change of the projector's picture up to 300 ms late, and a busy computer is late to draw it. */
export const LIGHT_LAG_MS = 900;
