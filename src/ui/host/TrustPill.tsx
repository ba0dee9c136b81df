import type { ReactNode } from 'react';
import { pick, useTable } from '../connection/engine';

/** "Live", in green, only when every range can be trusted. */
export function TrustPill(): ReactNode {
  const { view, trust } = useTable(pick('view', 'trust'));
  if (view !== 'live') return <span className="pill">Paused</span>;
  return trust.level === 'full' ? <span className="pill good">Live</span> : <span className="pill">Poor picture</span>;
}
