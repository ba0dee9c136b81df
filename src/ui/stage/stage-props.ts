import type { Point } from '../../geometry/spaces';
import type { Overlay } from '../../overlay/overlay';
import type { Shape } from '../../overlay/shapes';

export interface StageDrag {
  /** The pointer's way so far, from where it went down. */
  readonly path: readonly Point[];
  readonly done: boolean;
  /** How many inches a fingertip covers at the current zoom. */
  readonly reach: number;
}

/** The table's picture with the engine's overlay on it. It fills its parent, and reports gestures in inches. */
export interface StageProps {
  /** Drawn over the engine's overlay, on this screen only: a lasso, handles, a preview. */
  readonly shapes?: readonly Shape[];
  /** In place of the engine's overlay, for what a player keeps to this screen. */
  readonly overlay?: Overlay;
  /** What a drag moves. `at` gives its shapes for each step but the last, and they alone are redrawn. */
  readonly carried?: { readonly shapes: readonly Shape[]; at(drag: StageDrag): readonly Shape[] };
  /** `reach` is how many inches a fingertip covers at the current zoom. */
  onTap?(point: Point, reach: number): void;
  /** Without this, dragging pans the picture. */
  onDrag?(drag: StageDrag): void;
  /** Whether a drag from here is for `onDrag`. Without this, all are. */
  claimsDrag?(point: Point, reach: number): boolean;
  /** The picture zooms in on these points when they are given or change, and out again when they go. */
  readonly closeUp?: readonly Point[];
}
