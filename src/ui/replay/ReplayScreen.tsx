import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react';
import { useKeyDown } from '../widgets/shortcuts';
import './replay.css';

// It brings the rules with it, which no other screen needs.
const Replay = lazy(() => import('./Replay'));

export interface ReplayProps {
  /** The name of a kept game; without one, it replays the game in progress. */
  readonly kept?: string;
  onClose(): void;
  /** The player has asked for something that happens on the table itself. */
  onPlay(): void;
}

/** Covers this screen alone. The game goes on, on the others and on the projector. */
export function ReplayScreen(props: ReplayProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // The game's own shortcuts must not act unseen, wherever the focus is.
  useKeyDown((event) => event.stopPropagation(), document);
  return (
    <dialog
      className="replay"
      ref={dialog}
      aria-label="Replay"
      onClose={(event) => {
        event.stopPropagation();
        props.onClose();
      }}
    >
      <Suspense>
        <Replay {...props} />
      </Suspense>
    </dialog>
  );
}
