import { useState, type ReactNode } from 'react';
import { encode } from 'uqr';
import { send, useHost } from '../connection/engine';
import { Dialog } from '../widgets/Dialog';
import { useDelayed } from '../widgets/use-delayed';
import { StreamLinks } from './StreamLinks';

const USUAL_JOIN_MS = 20_000;

function JoinCode({ link, caption }: { link: string; caption: string }): ReactNode {
  const { size, data } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <figure className="join-code">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code: ${caption}`} shapeRendering="crispEdges">
        <path d={squares.join('')} />
      </svg>
      <figcaption>
        <b>{caption}</b>
        <input readOnly aria-label={caption} value={link} onFocus={({ target }) => target.select()} />
      </figcaption>
    </figure>
  );
}

/** A phone that cannot reach this computer shows only its browser's error, so the advice has to be here. */
function ConnectionAdvice({ address, severalNetworks }: { address: string; severalNetworks: boolean }): ReactNode {
  const noneJoined = useHost(({ sharing }) => sharing.players === 0);
  const overdue = useDelayed(noneJoined, USUAL_JOIN_MS);
  return (
    <details open={overdue}>
      <summary>The page does not open on the phone?</summary>
      <ol className="advice">
        <li>
          Put the phone on the same Wi-Fi as this computer ({address}), and turn off any VPN on both.
          {severalNetworks && ' If that is another of the networks above, choose it and scan again.'}
        </li>
        <li>
          Let Tablesight through this computer’s firewall. Windows treats a new Wi-Fi as public, so allow it for public
          networks too. On a Mac or an iPhone, allow Local Network under Privacy & Security.
        </li>
        <li>Guest Wi-Fi often keeps devices apart. Then put this computer and the phones on one phone’s hotspot.</li>
      </ol>
    </details>
  );
}

export function PhonesDialog({ onClose }: { onClose(): void }): ReactNode {
  const { links, networks, players, endsAt } = useHost((state) => state.sharing);
  const [network, setNetwork] = useState(0);
  const pair = links[network] ?? links[0];
  return (
    <Dialog title="Phones" onClose={onClose}>
      {pair ? (
        <>
          <div className="row join-codes">
            <JoinCode link={pair[0]} caption="Player at the bottom edge" />
            <JoinCode link={pair[1]} caption="Player at the top edge" />
          </div>
          {links.length > 1 && (
            <label className="field">
              Network
              <select value={network} onChange={({ target }) => setNetwork(Number(target.value))}>
                {links.map(([link], i) => (
                  <option key={link} value={i}>{`${networks[i]} (${new URL(link).hostname})`}</option>
                ))}
              </select>
            </label>
          )}
          <p className="muted">
            These codes outlast a restart. They end with a new game, or at{' '}
            {new Date(endsAt!).toLocaleTimeString([], { timeStyle: 'short' })}.
          </p>
          <ConnectionAdvice address={new URL(pair[0]).hostname} severalNetworks={links.length > 1} />
          <div className="row">
            <span className="grow" role="status">
              {players} connected
            </span>
            <button onClick={() => void send({ type: 'revoke-codes' })}>Revoke and make new codes</button>
            <button onClick={() => void send({ type: 'share', on: false })}>Turn off</button>
          </div>
        </>
      ) : endsAt !== undefined ? (
        <div className="row">
          <p className="grow">Phones may join, but this computer is on no network.</p>
          <button onClick={() => void send({ type: 'share', on: false })}>Turn off</button>
        </div>
      ) : (
        <>
          <p>
            Each player scans a code and gets the table on their phone, turned to their side. Phones must be on this
            computer’s network. They can play, and see nothing but the table.
          </p>
          <button className="primary" onClick={() => void send({ type: 'share', on: true })}>
            Let phones join
          </button>
        </>
      )}
      <h3>Streaming</h3>
      <StreamLinks />
    </Dialog>
  );
}
