import type { ReactNode } from 'react';
import { Dialog } from '../widgets/Dialog';
import { activeShortcuts } from '../widgets/shortcuts';

export function HelpDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Help" onClose={onClose}>
      <p>
        <b>Measure</b> is a tape measure: tap a base for the range to every other. <b>Play</b> adds units, terrain and
        rules, and lets you correct the camera.
      </p>
      <p className="muted">
        Zoom with the wheel or two fingers. A dashed outline is a model that the camera cannot see just now; it keeps
        its place.
      </p>
      <h3>Keys on this screen</h3>
      <dl className="shortcuts">
        {activeShortcuts().map(({ keys, does }) => (
          <div key={keys}>
            <dt>
              <kbd>{keys.replace(/\b[a-z]\b/, (letter) => letter.toUpperCase())}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
