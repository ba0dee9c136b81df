import { useEffect, useState, type ReactNode } from 'react';
import { LIMITS } from '../../game/fields';
import { capitalised, plural } from '../../game/words/wording';
import { resultText } from '../../play/replay/result';
import type { KeptGame, KeptList } from '../../protocol/kept-games';
import { client, send } from '../connection/engine';
import { ButtonRow } from '../play/fields/Buttons';
import { usePlay } from '../play/use-play';
import { ConfirmButton } from '../widgets/ConfirmButton';
import { Dialog } from '../widgets/Dialog';
import { Spinner } from '../widgets/Spinner';
import { TextForm } from '../widgets/TextForm';
import { ReplayScreen } from './ReplayScreen';

const usualTitle = ({ name, summary }: KeptGame): string => (summary ? resultText(summary.sides) || 'No armies' : name);

function Summary({ game }: { game: KeptGame }): ReactNode {
  const { title, at, summary } = game;
  const rulesets = usePlay((play) => play.rulesets);
  const rules = summary && (rulesets.find(({ id }) => id === summary.ruleset)?.name ?? summary.ruleset);
  const facts = [
    title && usualTitle(game),
    summary ? `${rules}, ${summary.round.toLowerCase()} ${summary.turn}` : 'It may be damaged',
    new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  ];
  const forces = summary?.sides.map(
    ({ name, models, losses }) => `${capitalised(name)}: ${plural(models, 'model')}${losses ? `, ${losses} lost` : ''}`,
  );
  return (
    <div className="grow">
      <b>{title ?? usualTitle(game)}</b>
      <small className="muted">{facts.filter(Boolean).join(' · ')}</small>
      <small className="muted">{forces?.join(' · ')}</small>
    </div>
  );
}

function Renaming({ game, onDone }: { game: KeptGame; onDone(title: string | undefined): void }): ReactNode {
  const [text, setText] = useState(game.title ?? '');
  const rename = async (): Promise<void> => {
    if (await send({ type: 'rename-kept', name: game.name, title: text })) onDone(text.trim() || undefined);
  };
  return (
    <TextForm
      className="row grow"
      label="Name of the game"
      placeholder={usualTitle(game)}
      maxLength={LIMITS.name}
      autoFocus
      value={text}
      onChange={setText}
      onSubmit={() => void rename()}
    >
      <button className="primary">Save</button>
      <button type="button" onClick={() => onDone(game.title)}>
        Cancel
      </button>
    </TextForm>
  );
}

export function KeptGames({ onClose, onPlay }: { onClose(): void; onPlay(): void }): ReactNode {
  const [list, setList] = useState<KeptList>();
  const [page, setPage] = useState({ from: 0 });
  const [fault, setFault] = useState<string>();
  const [watching, setWatching] = useState<string>();
  const [renaming, setRenaming] = useState<string>();
  const [opening, setOpening] = useState(false);
  useEffect(() => {
    const { from } = page;
    client.ask({ type: 'list-kept', from }).then(
      ({ games, total }) => setList((had) => ({ games: [...(had?.games.slice(0, from) ?? []), ...games], total })),
      (error: Error) => setFault(error.message),
    );
  }, [page]);
  const open = async (name: string): Promise<void> => {
    setOpening(true);
    if (await send({ type: 'open-kept', name })) onPlay();
    setOpening(false);
  };
  const retitle = (name: string, title: string | undefined): void => {
    setRenaming(undefined);
    setList((had) => had && { ...had, games: had.games.map((one) => (one.name === name ? { ...one, title } : one)) });
  };
  const remove = async (name: string): Promise<void> => {
    if (await send({ type: 'delete-kept', name }))
      setList((had) => had && { games: had.games.filter((one) => one.name !== name), total: had.total - 1 });
  };

  if (watching) return <ReplayScreen kept={watching} onClose={() => setWatching(undefined)} onPlay={onPlay} />;
  return (
    <Dialog title="Earlier games" onClose={onClose}>
      <p className="muted">
        {list?.total === 0
          ? 'None yet. A game is kept here when New game or Open game replaces it.'
          : 'Replay leaves the present game alone. Open keeps it here first.'}
      </p>
      {fault ? <p role="alert">{fault}</p> : !list && <Spinner>Looking…</Spinner>}
      <ul className="list replay-kept" aria-label="Earlier games">
        {list?.games.map((game) => (
          <li key={game.name}>
            {renaming === game.name ? (
              <Renaming game={game} onDone={(title) => retitle(game.name, title)} />
            ) : (
              <>
                <Summary game={game} />
                <ButtonRow>
                  <button onClick={() => setWatching(game.name)}>Replay</button>
                  <button disabled={opening} onClick={() => void open(game.name)}>
                    Open
                  </button>
                  <button onClick={() => setRenaming(game.name)}>Rename</button>
                  <ConfirmButton
                    label="Delete"
                    question={`Delete “${game.title ?? usualTitle(game)}” and its replay? That cannot be undone.`}
                    yes="Delete for good"
                    onConfirm={() => void remove(game.name)}
                  />
                </ButtonRow>
              </>
            )}
          </li>
        ))}
      </ul>
      {list && list.games.length < list.total && (
        <button onClick={() => setPage({ from: list.games.length })}>Show earlier</button>
      )}
    </Dialog>
  );
}
