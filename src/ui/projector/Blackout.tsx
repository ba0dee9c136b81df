import type { ReactNode } from 'react';
import { now, send, useHost } from '../connection/engine';

export const toggleBlackout = (): void =>
  void send({ type: 'show-on-projector', showing: now().projectorShowing === 'blackout' ? 'overlay' : 'blackout' });

export const BLACKOUT_KEY = ['b', 'Black out the projector, or bring it back', toggleBlackout] as const;

export function BlackoutButton({ className }: { className?: string }): ReactNode {
  const on = useHost(({ projectorShowing }) => projectorShowing === 'blackout');
  return (
    <button className={on ? undefined : className} aria-pressed={on} onClick={toggleBlackout}>
      {on ? 'End blackout' : 'Blackout'}
    </button>
  );
}
