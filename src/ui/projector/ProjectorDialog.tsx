import { useEffect, useState, type ReactNode } from 'react';
import type { ProjectorSettings } from '../../optics/projector';
import { pick, send, useHost } from '../connection/engine';
import { Choice } from '../widgets/Choice';
import { Dialog } from '../widgets/Dialog';
import { useKeyDown } from '../widgets/shortcuts';
import { showToast } from '../widgets/Toasts';
import { useElementEvents } from '../widgets/use-element-events';
import { BLACKOUT_KEY, BlackoutButton, toggleBlackout } from './Blackout';
import { getDisplays, nameOf, openProjector, type Display, type Displays } from './displays';

const DISPLAY_EVENTS = ['screenschange'];
const FACINGS = [
  ['nearest', 'Whose turn it is'],
  ['bottom', 'Bottom edge'],
  ['top', 'Top edge'],
] as const;

function Alignment(): ReactNode {
  const { rig, projectorShowing, alignment, sharing } = useHost(
    pick('rig', 'projectorShowing', 'alignment', 'sharing'),
  );
  const dragging = projectorShowing === 'corners';
  const running = alignment?.state === 'running';
  return (
    <>
      <div className="row">
        <button
          className="primary"
          disabled={!sharing.projectorOpen}
          onClick={() =>
            void send(running ? { type: 'show-on-projector', showing: 'overlay' } : { type: 'align-projector' })
          }
        >
          {running ? 'Stop' : 'Align automatically'}
        </button>
        <button
          aria-pressed={dragging}
          disabled={!sharing.projectorOpen}
          onClick={() => void send({ type: 'show-on-projector', showing: dragging ? 'overlay' : 'corners' })}
        >
          Drag the corners
        </button>
        {rig.projector.anchors && !running && <span className="pill good">Aligned</span>}
      </div>
      {running && <progress aria-label="Alignment" value={alignment.progress} />}
      {alignment && !running && (
        <p className={`note ${alignment.state === 'failed' ? 'bad' : 'good'}`} role="status">
          {alignment.message}
        </p>
      )}
    </>
  );
}

export function ProjectorDialog({ onClose }: { onClose(): void }): ReactNode {
  const projector = useHost(({ rig }) => rig.projector);
  const [displays, setDisplays] = useState<Displays>();
  useEffect(() => void getDisplays().then(setDisplays), []);
  useElementEvents(displays, DISPLAY_EVENTS);
  // A dialog keeps the screen's other keys from acting unseen, but this one is what it is about.
  useKeyDown(({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
    const isInDialog = target instanceof Element && target.closest('dialog');
    if (key === BLACKOUT_KEY[0] && isInDialog && !(repeat || ctrlKey || metaKey || altKey)) toggleBlackout();
  });
  const set = (settings: Partial<ProjectorSettings>): void => void send({ type: 'set-projector', settings });
  const others = displays?.screens.filter((display) => display !== displays.currentScreen) ?? [];
  const open = (display?: Display): void => {
    if (!openProjector(display)) showToast('The browser blocked the projector window. Allow pop-ups for this page.');
    else if (display) set({ display: display.label });
  };
  return (
    <Dialog title="Projector" onClose={onClose}>
      <h3>1. Open its window</h3>
      <div className="row">
        {others.map((display) => (
          <button
            key={`${display.left},${display.top}`}
            className={display.label === projector.display ? 'primary' : undefined}
            onClick={() => open(display)}
          >
            Open on {nameOf(display)}
          </button>
        ))}
        <button onClick={() => open()}>Open the projector window</button>
      </div>
      {others.length === 0 && (
        <p className="muted">
          Connect the projector as a second display, not a mirror. Move the window there and double-click it for full
          screen.
        </p>
      )}
      <h3>2. Align it with the table</h3>
      <Alignment />
      <h3>Picture</h3>
      <div className="row">
        <label className="row grow">
          Brightness
          <input
            type="range"
            className="grow"
            min={0.1}
            max={1}
            step={0.05}
            value={projector.brightness}
            onChange={({ target }) => set({ brightness: target.valueAsNumber })}
          />
        </label>
        <BlackoutButton />
      </div>
      <div className="row">
        Labels face
        <Choice label="Labels face" options={FACINGS} value={projector.facing} onChange={(facing) => set({ facing })} />
      </div>
      <label className="row">
        <input
          type="checkbox"
          checked={projector.outlines}
          onChange={({ target }) => set({ outlines: target.checked })}
        />
        Outline every base while measuring
      </label>
    </Dialog>
  );
}
