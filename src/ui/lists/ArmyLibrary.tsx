import { useState, type ReactNode } from 'react';
import { capitalised, plural } from '../../game/words/wording';
import { send, useHost } from '../connection/engine';
import { ButtonRow, CommandButton } from '../play/fields/Buttons';
import { usePlay } from '../play/use-play';
import { ArmyEditor, draftKey } from './ArmyEditor';
import { addList } from './ListIntake';
import { hasDraft } from './use-draft';

/** The saved armies, and the ways to make more. */
export function ArmyLibrary({ onFielded }: { onFielded(): void }): ReactNode {
  const { armies, openArmy } = useHost((state) => state.library);
  const units = usePlay((play) => play.units);
  const [isNew, setIsNew] = useState(false);
  const close = (): void => {
    setIsNew(false);
    void send({ type: 'open-army' });
  };
  return (
    <>
      <h2>Armies</h2>
      <ul className="list" aria-label="Armies">
        {armies.map(({ name, side, models, sample }) => (
          <li key={name} aria-label={name}>
            <span className="grow">
              {name}
              <br />
              <small className="muted">
                {[
                  capitalised(side),
                  models && plural(models, 'model'),
                  sample && 'sample',
                  hasDraft(draftKey(name)) && 'has a draft',
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </span>
            <CommandButton label="Edit" command={{ type: 'open-army', army: name }} />
            <button onClick={() => void send({ type: 'muster', army: name, side }).then((done) => done && onFielded())}>
              {units.some((unit) => unit.side === side) ? 'Add' : 'Field'}
            </button>
          </li>
        ))}
      </ul>
      <ButtonRow>
        <button onClick={() => addList()}>Add a list…</button>
        <button onClick={() => setIsNew(true)}>
          New army…{hasDraft(draftKey()) && <small className="muted">has a draft</small>}
        </button>
      </ButtonRow>
      {isNew ? (
        <ArmyEditor onClose={close} />
      ) : (
        openArmy && <ArmyEditor key={openArmy.name} army={openArmy} onClose={close} />
      )}
    </>
  );
}
