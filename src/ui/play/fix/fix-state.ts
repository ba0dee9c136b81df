import type { ModelId, PieceId } from '../../../game/ids';
import { spot } from '../../../geometry/footprint';
import type { PartKind } from '../../../geometry/piece';
import { MM_PER_INCH, type Point } from '../../../geometry/spaces';
import type { TerrainKind } from '../../../geometry/terrain';
import type { Span } from '../../../geometry/walls';
import { rimOf } from '../../../overlay/play/outlines';
import type { Shape } from '../../../overlay/shapes';
import type { Reshaping } from '../../../protocol/survey';
import type { Outliner } from './use-outliner';

/** The side or the floor of a ruin that the player is working on. */
export interface ChosenPart {
  readonly side?: Span;
  /** What the side's height was before it was made low or open. */
  readonly fullHeight?: number;
  /** Its place among the ruin's floors. */
  readonly floor?: number;
  readonly isTraced?: boolean;
}

/** What the player has tapped or chosen to do. */
export type FixState =
  | { readonly kind: 'idle' }
  | { readonly kind: 'model'; readonly id: ModelId }
  | { readonly kind: 'objective'; readonly id: string }
  | { readonly kind: 'swap'; readonly first?: ModelId }
  | { readonly kind: 'ground'; readonly at: Point; readonly piece?: PieceId }
  | {
      readonly kind: 'ruin';
      readonly piece: PieceId;
      readonly chosen?: ChosenPart;
      readonly tracing?: PartKind;
      readonly closeUp?: boolean;
    }
  | { readonly kind: 'outline'; readonly piece?: PieceId; readonly how?: Reshaping }
  | { readonly kind: 'draw'; readonly terrain: TerrainKind; readonly piece?: PieceId; readonly part?: PartKind };

/** What the tool gives each of its states. */
export interface Fixing {
  /** Drawn in every state. */
  readonly marks: readonly Shape[];
  readonly outliner: Outliner;
  go(next: FixState): void;
  /** For an answer that may come after the player has gone on to something else, and must not bring them back. */
  goIfStillHere(next: FixState): void;
  /** Chooses whatever is at a point. */
  choose(at: Point, reach: number): void;
}

export type StateProps<Kind> = Omit<Extract<FixState, { kind: Kind }>, 'kind'> & { readonly tool: Fixing };

export const IDLE: FixState = { kind: 'idle' };
export const CHOSEN = { tone: 'yellow', width: 0.12 } as const;

export const dot = (at: Point, inches: number): Shape =>
  rimOf({ ...spot(at), diameterMm: inches * MM_PER_INCH }, { ...CHOSEN, width: 0.04, fill: 1 });
