import type { ReactNode } from 'react';
import { usePlay } from '../use-play';

/** What a tool shows beside the table. A new `key` scrolls it back to the top. */
export function ToolPanel({ children }: { children: ReactNode }): ReactNode {
  const live = usePlay((play) => play.live);
  return (
    <div className="panel-body" role="tabpanel">
      {!live && (
        <p className="note bad" role="status">
          Verdicts are paused until the camera sees the table.
        </p>
      )}
      {children}
    </div>
  );
}
