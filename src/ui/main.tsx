import './no-eval';
import './styles.css';
import { useSyncExternalStore, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { STREAM_PAGES, type StreamKind } from '../protocol/pages';
import { client } from './connection/engine';
import { TapNews } from './connection/TapNews';
import { HostApp } from './host/HostApp';
import { ProjectorView } from './projector/ProjectorView';
import { PhoneApp } from './remote/PhoneApp';
import { StreamView } from './remote/StreamView';
import { guardDoubleTaps } from './widgets/double-taps';
import { Spinner } from './widgets/Spinner';

const stream = (Object.keys(STREAM_PAGES) as StreamKind[]).find((kind) => STREAM_PAGES[kind] === location.hash);
const VIEWS = {
  host: <HostApp />,
  player: <PhoneApp />,
  projector: <ProjectorView />,
  viewer: <StreamView kind={stream!} />,
};

/** The page's own view, once the engine's state has arrived. */
function Page(): ReactNode {
  const phase = useSyncExternalStore(client.subscribe, () =>
    client.connection === 'refused' ? 'refused' : client.state ? 'ready' : 'waiting',
  );
  if (phase === 'ready') return VIEWS[client.role];
  return (
    <main className="splash">
      {phase === 'refused' ? (
        <p role="alert">
          This link is not valid, or no longer: it ends with a new game, after 12 hours, or when the host revokes it.
          Scan the code under Phones on the host’s screen.
        </p>
      ) : (
        <Spinner>Connecting to Tablesight…</Spinner>
      )}
    </main>
  );
}

guardDoubleTaps();
createRoot(document.getElementById('app')!).render(
  <>
    <Page />
    <TapNews />
  </>,
);
// A phone that scans a new code may reuse its tab, and then only the fragment changes.
addEventListener('hashchange', () => location.reload());
