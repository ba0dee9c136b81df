import type { ReactNode } from 'react';
import { pick, useTable } from '../connection/engine';
import { ModeSwitch, TableScreen } from '../host/TableScreen';
import { TrustPill } from '../host/TrustPill';
import { ViewBanner } from '../host/ViewBanner';
import { Spinner } from '../widgets/Spinner';
import { Toasts } from '../widgets/Toasts';
import { OverheadScenery } from './OverheadScenery';

/** A player's phone or tablet. */
export function PhoneApp(): ReactNode {
  const { table, mode } = useTable(pick('table', 'mode'));
  if (!table) {
    return (
      <main className="splash">
        <Spinner>Waiting for the host to set up the table…</Spinner>
      </main>
    );
  }
  return (
    <>
      {/* In a game the room goes to the targets, and the ruler does the measuring. */}
      {mode !== 'play' && (
        <header className="top-bar">
          <ModeSwitch />
          <span className="grow" />
          <TrustPill />
        </header>
      )}
      <ViewBanner />
      <OverheadScenery table={table}>
        <TableScreen />
      </OverheadScenery>
      <Toasts />
    </>
  );
}
