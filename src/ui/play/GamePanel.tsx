import { useState, type ReactNode } from 'react';
import { capitalised, plural } from '../../game/wording';
import { Choice } from '../widgets/Choice';
import { Dialog } from '../widgets/Dialog';
import { ArmyEditor } from './ArmyEditor';
import { ButtonRow, CommandButton } from './Buttons';
import { ExportButton } from './ExportButton';
import { FileButton } from './FileButton';
import { HouseRules } from './HouseRules';
import { usePlay } from './use-play';

function NewGame({ onClose, onStarted }: { onClose(): void; onStarted(keptUnits: boolean): void }): ReactNode {
  const play = usePlay();
  const [ruleset, setRuleset] = useState(play.ruleset.id);
  const start = async (keepTable: boolean): Promise<void> => {
    if (await play.send({ type: 'new-game', ruleset, keepTable })) onStarted(keepTable && play.units.length > 0);
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <Choice
        label="Rules"
        options={play.rulesets.map(({ id, name }) => [id, name])}
        value={ruleset}
        onChange={setRuleset}
      />
      <p className="muted">A copy of the present game is kept, and Undo brings it back.</p>
      <button className="primary" onClick={() => void start(true)}>
        Start with the same units and terrain
      </button>
      <button onClick={() => void start(false)}>Start from nothing</button>
    </Dialog>
  );
}

/** The host's business: games, house rules and army lists. */
export function GamePanel({ goTo }: { goTo(tab: 'shoot' | 'units'): void }): ReactNode {
  const { ruleset, armies, openArmy, units, send } = usePlay();
  const [dialog, setDialog] = useState<'new-game' | 'house-rules' | 'new-army'>();
  const close = (): void => setDialog(undefined);
  const closeArmy = (): void => void send({ type: 'open-army' }).then(close);
  return (
    <>
      <h2>{ruleset.name}</h2>
      <ButtonRow>
        <button onClick={() => setDialog('new-game')}>New game…</button>
        <button onClick={() => setDialog('house-rules')}>House rules…</button>
        <FileButton label="Open game…" accept=".json" type="open-game" />
        <ExportButton label="Save a copy…" what="game" />
        <ExportButton label="Save the log…" what="log" />
      </ButtonRow>
      <h2>Armies</h2>
      <ul className="list" aria-label="Armies">
        {armies.map(({ name, side, models, sample }) => (
          <li key={name} aria-label={name}>
            <span className="grow">
              {name}
              <br />
              <small className="muted">
                {[capitalised(side), plural(models, 'model'), ...(sample ? ['sample'] : [])].join(' · ')}
              </small>
            </span>
            <CommandButton label="Edit" command={{ type: 'open-army', army: name }} />
            <button
              onClick={() => void send({ type: 'muster', army: name, side }).then((done) => done && goTo('units'))}
            >
              {units.some((unit) => unit.side === side) ? 'Add' : 'Field'}
            </button>
          </li>
        ))}
      </ul>
      <ButtonRow>
        <button onClick={() => setDialog('new-army')}>New army…</button>
        <FileButton label="Import CSV or JSON…" accept=".csv,.tsv,.txt,.json" type="import-army" />
      </ButtonRow>
      {dialog === 'new-game' && (
        <NewGame onClose={close} onStarted={(keptUnits) => goTo(keptUnits ? 'shoot' : 'units')} />
      )}
      {dialog === 'house-rules' && <HouseRules onClose={close} />}
      {dialog === 'new-army' ? (
        <ArmyEditor onClose={closeArmy} />
      ) : (
        openArmy && <ArmyEditor army={openArmy} onClose={closeArmy} />
      )}
    </>
  );
}
