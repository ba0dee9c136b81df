import { useEffect, useState, type ReactNode } from 'react';
import { capitalised, plural } from '../../game/words/wording';
import type { KeptGame, KeptList } from '../../protocol/kept-games';
import { client, send } from '../connection/engine';
import { ButtonRow } from '../play/fields/Buttons';
import { usePlay } from '../play/use-play';
import { Dialog } from '../widgets/Dialog';
import { Spinner } from '../widgets/Spinner';
import { ReplayScreen } from './ReplayScreen';

function Summary({ game: { name, at, summary } }: { game: KeptGame }): ReactNode {
  const rulesets = usePlay((play) => play.rulesets);
  const when = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const forces = summary?.sides.map(
    ({ name, models, losses }) => `${capitalised(name)}: ${plural(models, 'model')}${losses ? `, ${losses} lost` : ''}`,
  );
  const rules = summary && (rulesets.find(({ id }) => id === summary.ruleset)?.name ?? summary.ruleset);
  return (
    <span className="grow">
      <b>{summary ? `${rules}, turn ${summary.turn}` : name}</b> <small className="muted">{when}</small>
      <br />
      <small className="muted">{forces?.join(' · ') ?? 'It may be damaged.'}</small>
    </span>
  );
}

export function KeptGames({ onClose, onPlay }: { onClose(): void; onPlay(): void }): ReactNode {
  const [list, setList] = useState<KeptList>();
  const [from, setFrom] = useState(0);
  const [fault, setFault] = useState<string>();
  const [watching, setWatching] = useState<string>();
  const [opening, setOpening] = useState(false);
  useEffect(() => {
    client.ask({ type: 'list-kept', from }).then(
      ({ games, total }) => setList((had) => ({ games: [...(had?.games.slice(0, from) ?? []), ...games], total })),
      (error: Error) => setFault(error.message),
    );
  }, [from]);
  const open = async (name: string): Promise<void> => {
    setOpening(true);
    if (await send({ type: 'open-kept', name })) onPlay();
    setOpening(false);
  };

  if (watching) return <ReplayScreen kept={watching} onClose={() => setWatching(undefined)} onPlay={onPlay} />;
  return (
    <Dialog title="Earlier games" onClose={onClose}>
      <p className="muted">
        {list?.total === 0
          ? 'None yet. A game is kept here when New game or Open game replaces it.'
          : 'Replay leaves the present game alone. Open keeps a copy of it here first.'}
      </p>
      {fault ? <p role="alert">{fault}</p> : !list && <Spinner>Looking…</Spinner>}
      <ul className="list replay-kept" aria-label="Earlier games">
        {list?.games.map((game) => (
          <li key={game.name}>
            <Summary game={game} />
            <ButtonRow>
              <button onClick={() => setWatching(game.name)}>Replay</button>
              <button disabled={opening} onClick={() => void open(game.name)}>
                Open
              </button>
            </ButtonRow>
          </li>
        ))}
      </ul>
      {list && list.games.length < list.total && (
        <button onClick={() => setFrom(list.games.length)}>Show earlier</button>
      )}
    </Dialog>
  );
}
