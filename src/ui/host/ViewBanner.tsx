import type { ReactNode } from 'react';
import { describeProblem } from '../../protocol/trust';
import { client, useConnection, useTable } from '../connection/engine';
import { Spinner } from '../widgets/Spinner';
import { useDelayed } from '../widgets/use-delayed';

const USUAL_RECONNECT_MS = 8000;
const HOST_GONE =
  'Tablesight has stopped, so ranges are paused. Start it again; the game is safe, and this page is reconnecting.';
const PHONE_CUT_OFF =
  'The host cannot be reached, so ranges are paused. Check the Wi-Fi, and that Tablesight is running with its phones open. Still reconnecting…';

/** Says so whenever what is shown cannot be fully trusted. `problem` outranks the rest; `children` are ways forward. */
export function ViewBanner({ problem, children }: { problem?: string; children?: ReactNode }): ReactNode {
  const { level, problems } = useTable((state) => state.trust);
  const [first] = problems;
  // Two patches may have one message.
  const lasting = first?.cure && [...new Set(problems.map(describeProblem))].slice(0, 2).join(' ');
  const offline = useConnection() !== 'open';
  const longGone = useDelayed(offline, USUAL_RECONNECT_MS);
  const stuck = offline ? longGone && (client.role === 'player' ? PHONE_CUT_OFF : HOST_GONE) : (problem ?? lasting);
  const busy = offline ? 'The connection to Tablesight is lost. Your taps are kept; reconnecting…' : first?.message;
  if (!stuck) return busy && <div className="banner floating">{<Spinner>{busy}</Spinner>}</div>;
  return (
    <div className={`banner ${level === 'partial' && !offline && !problem ? 'warn' : 'bad'}`} role="alert">
      <span>{stuck}</span>
      {!offline && children}
    </div>
  );
}
