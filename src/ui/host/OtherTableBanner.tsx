import type { ReactNode } from 'react';
import { isHost, send } from '../connection/engine';

/** Asks whether the game comes along, when the camera has turned to another table than the game's. */
export function OtherTableBanner(): ReactNode {
  const settle = (same: boolean): void => void send({ type: 'settle-table', same });
  return (
    <div className="banner warn" role="alert">
      <span>
        The game’s terrain and models were placed with another set-up.{' '}
        {isHost ? 'Do they stand here as they did there?' : 'The host must say whether it goes on here.'}
      </span>
      {isHost && <button onClick={() => settle(true)}>Yes, carry on</button>}
      {isHost && <button onClick={() => settle(false)}>No, start afresh</button>}
    </div>
  );
}
