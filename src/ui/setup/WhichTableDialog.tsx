import type { ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';

export type TableAnswer = 'same-table' | 'another-table';

interface WhichTableProps {
  readonly question: string;
  onAnswer(answer: TableAnswer): void;
  onClose(): void;
}

/** For marks that may be of the saved set-up's table, or of a second one. */
export function WhichTableDialog({ question, onAnswer, onClose }: WhichTableProps): ReactNode {
  return (
    <Dialog title="Replace, or keep both?" onClose={onClose}>
      <p>{question}</p>
      <button onClick={() => onAnswer('same-table')}>Same table: replace it</button>
      <p className="muted">The game and the projector’s alignment come along.</p>
      <button onClick={() => onAnswer('another-table')}>Another table: keep both</button>
      <p className="muted">This one gets a set-up of its own, and its projector must be aligned.</p>
    </Dialog>
  );
}
