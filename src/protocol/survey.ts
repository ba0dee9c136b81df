import { z } from 'zod';
import type { GamePiece } from '../game/game';
import type { PieceId } from '../game/ids';
import type { Piece } from '../geometry/piece';
import type { Polygon } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import type { Terrain } from '../geometry/terrain';
import type { Camera } from '../optics/camera';
import type { Detection } from '../tracking/observation';
import type { Picture } from './frames';

/** How something looked when the players corrected it. Places are inches from its middle. */
export interface Memory {
  readonly id: string;
  /** Absent for a base that the players said is scenery. */
  readonly piece?: Piece;
  readonly outline: Polygon;
  readonly height: number;
  readonly eye: Camera['position'];
  /** The table round it from above, in RGB at 10 pixels an inch; `corner` is its top left. */
  readonly patch: { readonly corner: Point; readonly width: number; readonly pixels: Uint8Array };
  /** Where some of the backbone's tokens were seen on it, and their features, one after another. */
  readonly spots: readonly Point[];
  readonly features: Int8Array;
  /** The mat that it stood on, whose colour tells what the light was. */
  readonly mat: { readonly colour: readonly [number, number, number]; readonly features: Int8Array };
}

export interface FoundPiece extends Piece {
  readonly doubtful?: boolean;
  /** The id of the memory that it was recognised by. */
  readonly memory?: string;
}

export interface SurveyJob {
  readonly frame: Picture;
  readonly camera: Camera;
  /** Of the survey's networks. */
  readonly modelsFolder: string;
  /** The backbone's published weights. Without them, the live detector and what has changed are all there is to go on. */
  readonly weightsFile?: string;
  /** The time that the backbone may take. With none, the answer does not depend on the machine's speed. */
  readonly mostMs?: number;
  /** Pictures from `learnTable`: of the mat with nothing on it, and of the terrain with no models. */
  readonly bareMat?: Picture;
  readonly learned?: Picture;
  readonly collection?: readonly Memory[];
  readonly accepted?: readonly GamePiece[];
}

export interface Surveyed {
  readonly pieces: readonly FoundPiece[];
  /** The accepted pieces that have been moved or taken up since the earlier survey. */
  readonly gone: readonly PieceId[];
  readonly models: readonly Detection[];
  /** What the live detector takes for models, but is scenery. */
  readonly scenery: readonly Detection[];
  /** The table as it was, from `learnTable`. */
  readonly picture: Picture;
}

/** What a further tap does to a piece. */
export const reshapingSchema = z.enum(['add', 'take-away', 'split']);
export type Reshaping = z.infer<typeof reshapingSchema>;

export interface Change {
  readonly how: Reshaping;
  readonly piece: Terrain;
  /** The outlines of the pieces that are accepted or on offer. */
  readonly others: readonly Polygon[];
}

/** What every screen is told about the survey. */
export interface SurveyState {
  readonly weights: 'missing' | 'fetching' | 'ready';
  /** The share that is done of a survey, or of fetching the weights. Null while neither is under way. */
  readonly progress: number | null;
  /** Whether a tap can outline a piece now. */
  readonly outlines: boolean;
  readonly bareMat: boolean;
  /** How many pieces and false bases are remembered. */
  readonly remembered: number;
  /** The accepted pieces that are no longer where the game has them. */
  readonly gone: readonly PieceId[];
}
