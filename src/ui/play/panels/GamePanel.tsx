import { useState, type ReactNode } from 'react';
import { pick, useHost, useEngine } from '../../connection/context';
import { ArmyLibrary } from '../../lists/ArmyLibrary';
import { KeptGamesButton } from '../../replay/KeptGames';
import { Choice } from '../../widgets/Choice';
import { Dialog } from '../../widgets/Dialog';
import { ButtonRow } from '../fields/Buttons';
import { ExportButton } from '../fields/ExportButton';
import { FileButton } from '../fields/FileButton';
import { usePlay } from '../use-play';
import { HouseRules } from './HouseRules';

function NewGame({ onClose, onStarted }: { onClose(): void; onStarted(keptUnits: boolean): void }): ReactNode {
  const [play, send] = [usePlay(pick('ruleset', 'rulesets', 'units')), useEngine().send];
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
export function GamePanel({ goTo }: { goTo(tab: 'shoot' | 'units'): void }): ReactNode {
  const ruleset = usePlay((play) => play.ruleset);
  const [dialog, setDialog] = useState<'new-game' | 'house-rules'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <h2>{ruleset.name}</h2>
      <ButtonRow>
        <button onClick={() => setDialog('new-game')}>New game…</button>
        <button onClick={() => setDialog('house-rules')}>House rules…</button>
        <FileButton label="Open game…" accept=".json" type="open-game" />
        <KeptGamesButton onPlay={() => goTo('shoot')} />
        <ExportButton label="Save a copy…" what="game" />
        <ExportButton label="Save the log…" what="log" />
      </ButtonRow>
      <ArmyLibrary onFielded={() => goTo('units')} />
      {dialog === 'new-game' && (
        <NewGame onClose={close} onStarted={(keptUnits) => goTo(keptUnits ? 'shoot' : 'units')} />
      )}
      {dialog === 'house-rules' && <HouseRules onClose={close} />}
    </>
  );
}
