import type { Entry } from '../../game/history/journal';
import type { LiveGame } from '../history/live-game';
import type { Deed, Situation } from '../playing';
import type { Attention } from '../screens/attention';

/** What stands in the journal, in place of a command, for a step that the app took by itself. */
export const INFERRED = { move: 'inferred-move', casualties: 'inferred-casualties' } as const;
export type Inference = (typeof INFERRED)[keyof typeof INFERRED];

export const isInferred = (entry: Entry | undefined, what: Inference): boolean => entry?.action?.type === what;

/** What the followers of a game act on. */
export interface Inferring {
  readonly situation: Situation;
  readonly history: LiveGame;
  now(): number;
  /** Takes one step, and says so on every display. */
  infer(what: Inference, deed: Deed): void;
  /** Undoes the last step, which must be such a one. */
  retract(what: Inference): void;
  attend(change: Partial<Attention>): void;
}
