import { useEffect, useRef, useState, type ReactNode } from 'react';
import { CameraFeed, listCameras } from '../capture/camera';
import { DEMO_STEPS, openDemo } from '../capture/demo';
import { openFile } from '../capture/files';
import { reopener, type FeedControl } from '../capture/use-feed';
import { useHost } from '../connection/engine';
import { FilePicker } from '../widgets/FilePicker';
import { Spinner } from '../widgets/Spinner';

/** Undefined until the browser has answered. */
function useCameraNames(): string[] | undefined {
  const [names, setNames] = useState<string[]>();
  useEffect(() => {
    const update = (): void =>
      void listCameras().then((cameras) => setNames([...new Set(cameras.map(({ label }) => label))]));
    update();
    navigator.mediaDevices.addEventListener('devicechange', update);
    return () => navigator.mediaDevices.removeEventListener('devicechange', update);
  }, []);
  return names;
}

/** The first screen: where do pictures of the table come from? */
export function Welcome({ control: { open, opening, problem } }: { control: FeedControl }): ReactNode {
  const rig = useHost((state) => state.rig);
  const names = useCameraNames();
  const cameras = names ?? [];
  const last = rig.source;
  const tableOf = (label: string): string => {
    const table = rig.saved.find(({ source }) => source.kind === 'camera' && source.label === label)?.table;
    return table ? ` (${table.width} × ${table.depth} in, calibrated)` : '';
  };
  // A calibrated camera needs no tap when it is plugged in.
  const namesBefore = useRef<string[]>(undefined);
  useEffect(() => {
    const label = names?.find((name) => namesBefore.current?.includes(name) === false && tableOf(name));
    namesBefore.current = names;
    if (label !== undefined && !opening) open(reopener({ kind: 'camera', label })!);
  });
  return (
    <main className="welcome">
      <header>
        <img src="/icon.svg" alt="" width={64} height={64} />
        <h1>Tablesight</h1>
        <p className="muted">Hang a camera over your table. Tap a miniature and see every range at once.</p>
      </header>
      <div className="welcome-status">
        {opening && <Spinner>Opening…</Spinner>}
        {problem && (
          <p className="note bad" role="alert">
            {problem}
          </p>
        )}
      </div>
      <div className="cards">
        <section className="card">
          <h2>Use a camera</h2>
          <p className="muted">
            A 1080p webcam above the middle of the table. It finds the table, and you confirm it, once.
          </p>
          {cameras.map((label) => (
            <button key={label} className="primary" onClick={() => open(reopener({ kind: 'camera', label })!)}>
              {label}
              {tableOf(label)}
            </button>
          ))}
          {cameras.length === 0 && (
            <button className="primary" onClick={() => open(() => CameraFeed.open())}>
              Start the camera
            </button>
          )}
        </section>
        <section className="card">
          <h2>Open a photo or video</h2>
          <p className="muted">
            {last?.kind === 'photo' || last?.kind === 'video'
              ? `Choose ${last.label} again to carry on with its calibration.`
              : 'Taken from above, with the table’s four corners in view. It stays on this computer.'}
          </p>
          <FilePicker label="Choose a file" accept="image/*,video/*" onPick={(file) => open(() => openFile(file))} />
        </section>
        <section className="card">
          <h2>No camera yet?</h2>
          <img src={`/demo/${DEMO_STEPS[0].file}`} alt="A rendered table with two armies" />
          <button onClick={() => open(openDemo)}>Try the demo table</button>
        </section>
      </div>
    </main>
  );
}
