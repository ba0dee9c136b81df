import type { Army } from '../game/army/army';
import type { Miniature } from '../game/board/miniature';
import type { TableSize } from '../geometry/spaces';
import type { Camera } from '../optics/camera';
import type { Pattern } from '../optics/gray-code';
import type { ProjectorSettings } from '../optics/projector';
import type { MarkedSetup } from '../optics/setup';
import type { Measuring } from '../overlay/measure';
import type { Overlay } from '../overlay/overlay';
import type { Traits } from '../play/command';
import type { PlayState } from '../play/screens/play-state';
import type { Source } from './source';
import type { SurveyState } from './survey';
import type { Trust } from './trust';
import type { ViewStatus } from './vision';

/** What every screen is told. Fields are null rather than absent, so that an update can clear them. */
export interface TableState {
  readonly commands: Readonly<Record<string, Traits>>;
  /** Null until the table is calibrated. */
  readonly table: TableSize | null;
  /** For the parallax of raised models in the picture of the table. */
  readonly cameraPosition: Camera['position'] | null;
  /** For a stream that lays the overlay over the camera's own video. */
  readonly camera: Camera | null;
  readonly view: ViewStatus['state'];
  readonly trust: Trust;
  /** The game is on another table than the camera's, and the host has yet to say whether it comes here. */
  readonly gameIsElsewhere: boolean;
  readonly mode: 'measure' | 'play';
  readonly measuring: Measuring;
  readonly models: readonly Miniature[];
  readonly play: PlayState;
  /** `summary` gives its table's size and what is on it. */
  readonly layouts: readonly { readonly name: string; readonly summary: string }[];
  readonly survey: SurveyState;
  readonly overlay: Overlay;
  /** Counts the pictures of the table that screens without the camera can fetch; 0 before the first. */
  readonly pictureSerial: number;
}

export interface RigState {
  readonly name?: string;
  readonly source?: Source;
  readonly setup?: MarkedSetup;
  readonly camera?: Camera;
  readonly projector: ProjectorSettings;
  /** The table's size by its bases, while that differs from the set-up's and the player has not chosen. */
  readonly likelierTable?: TableSize;
  /** Whether a snapshot of the table before deployment is in use. */
  readonly learned: boolean;
  readonly saved: readonly { readonly name: string; readonly source: Source; readonly table: TableSize }[];
}

export type VisionState = { readonly modelsFolder?: string } & (
  | { readonly state: 'starting' }
  | { readonly state: 'ready'; readonly captureUrl: string; readonly warning?: string }
  | { readonly state: 'fault'; readonly message: string }
);

export type ProjectorShowing = 'overlay' | 'blackout' | 'corners' | Pattern;

export type Alignment =
  | { readonly state: 'running'; readonly progress: number }
  | { readonly state: 'aligned' | 'failed'; readonly message: string };

export interface Sharing {
  /** For each of this machine's network addresses, one link for each side of the table. Empty while sharing is off. */
  readonly links: readonly (readonly [near: string, far: string])[];
  /** The name of the network adapter of each pair of links. */
  readonly networks: readonly string[];
  /** While the app is listening for phones: when it stops by itself, in milliseconds since 1970. */
  readonly endsAt?: number;
  readonly players: number;
  /** Whether any phone or stream needs pictures of the table. */
  readonly picturesWanted: boolean;
  readonly projectorOpen: boolean;
}

export interface LibraryState {
  readonly armies: readonly {
    readonly name: string;
    readonly side: string;
    readonly models?: number;
    readonly sample: boolean;
    /** The ruleset that it was written for, if it says. */
    readonly game?: string;
  }[];
  /** The army that is being looked at or edited. */
  readonly openArmy?: Army;
}

/** What only the host's own windows are told: it names files, devices and tokens. */
export interface HostState {
  readonly rig: RigState;
  readonly vision: VisionState;
  /** Why the picture does not suit the calibration, while the view is `unusable`. */
  readonly viewProblem: string | null;
  readonly projectorShowing: ProjectorShowing;
  readonly alignment: Alignment | null;
  readonly projected: Overlay;
  readonly library: LibraryState;
  readonly sharing: Sharing;
  readonly notices: readonly { readonly key: string; readonly message: string }[];
}
