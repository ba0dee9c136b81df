import { useState, type ReactNode } from 'react';
import { pick, send, useHost } from '../../connection/engine';
import { ArmyLibrary } from '../../lists/ArmyLibrary';
import { KeptGames } from '../../replay/KeptGames';
import { Choice } from '../../widgets/Choice';
import { Dialog } from '../../widgets/Dialog';
import { DialogButton } from '../../widgets/DialogButton';
import { ButtonRow } from '../fields/Buttons';
import { ExportButton } from '../fields/ExportButton';
import { FileButton } from '../fields/FileButton';
import type { Page } from '../pages';
import { usePlay } from '../use-play';
import { HouseRules } from './HouseRules';

function NewGame({ onClose, onStarted }: { onClose(): void; onStarted(keptUnits: boolean): void }): ReactNode {
  const play = usePlay(pick('ruleset', 'rulesets', 'units'));
  const phonesOn = useHost(({ sharing }) => sharing.endsAt !== undefined);
  const [ruleset, setRuleset] = useState(play.ruleset.id);
  const start = async (keepTable: boolean): Promise<void> => {
    if (await send({ type: 'new-game', ruleset, keepTable })) onStarted(keepTable && play.units.length > 0);
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <Choice
        label="Rules"
        options={play.rulesets.map(({ id, name }) => [id, name])}
        value={ruleset}
        onChange={setRuleset}
      />
      <p className="muted">A copy of the present game is kept under Earlier games, and Undo brings it back.</p>
      {phonesOn && <p className="muted">The phones’ codes end with this game. Let them join again under Phones.</p>}
      <button className="primary" onClick={() => void start(true)}>
        Start with the same units and terrain
      </button>
      <button onClick={() => void start(false)}>Start from nothing</button>
    </Dialog>
  );
}

/** The host's business: games, house rules and army lists. */
export function GamePanel({ goTo }: { goTo(page: Page): void }): ReactNode {
  const ruleset = usePlay((play) => play.ruleset);
  return (
    <>
      <h2>{ruleset.name}</h2>
      <ButtonRow>
        <DialogButton label="New game…">
          {(close) => <NewGame onClose={close} onStarted={(keptUnits) => goTo(keptUnits ? 'verdicts' : 'armies')} />}
        </DialogButton>
        <DialogButton label="House rules…">{(close) => <HouseRules onClose={close} />}</DialogButton>
        <FileButton label="Open game…" accept=".json" type="open-game" />
        <DialogButton label="Earlier games…">
          {(close) => <KeptGames onClose={close} onPlay={() => goTo('verdicts')} />}
        </DialogButton>
        <ExportButton label="Save a copy…" what="game" />
        <ExportButton label="Save the log…" what="log" />
      </ButtonRow>
      <ArmyLibrary onFielded={() => goTo('armies')} />
    </>
  );
}
