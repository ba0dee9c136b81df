import type { ReactNode } from 'react';
import type { TableState } from '../../protocol/state';
import { useConnection, useTable } from '../connection/context';
import { Spinner } from '../widgets/Spinner';

const BUSY: Partial<Record<TableState['view'], string>> = {
  waiting: 'Looking for miniatures…',
  checking: 'Checking the calibration against the picture…',
  bumped: 'The camera moved, or its view is blocked. Ranges are paused while the table is found again…',
  paused: 'Ranges are paused while the projector is aligned…',
};
const STUCK: Partial<Record<TableState['view'], string>> = {
  lost: 'The table does not look as it did when it was calibrated, so ranges are paused.',
  stalled:
    'No picture is coming from the camera, so ranges are paused. The game is safe and carries on when it returns.',
  unusable: 'The picture does not fit the calibration, so ranges are paused.',
};

/** Says so whenever what is shown is not live. `problem` outranks the rest; `children` are ways forward. */
export function ViewBanner({ problem, children }: { problem?: string; children?: ReactNode }): ReactNode {
  const { view } = useTable();
  const offline = useConnection() !== 'open';
  const stuck = offline ? undefined : (problem ?? STUCK[view]);
  const busy = offline ? 'The connection to Tablesight is lost. Your taps are kept; reconnecting…' : BUSY[view];
  if (!stuck) return busy && <div className="banner floating">{<Spinner>{busy}</Spinner>}</div>;
  return (
    <div className="banner bad" role="alert">
      <span>{stuck}</span>
      {children}
    </div>
  );
}
