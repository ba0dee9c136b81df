import { useState, type ReactNode } from 'react';
import { LIMITS } from '../../../game/fields';
import type { ProjectedView } from '../../../play/screens/play-state';
import { client, isHost, send, useTable } from '../../connection/engine';
import { download } from '../../widgets/download';
import { TextForm } from '../../widgets/TextForm';
import { showFault } from '../../widgets/Toasts';
import { useKept } from '../../widgets/use-kept';
import { Notes } from '../aids/AidPanel';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { FileButton } from '../fields/FileButton';
import { SurveyProgress } from '../panels/Survey';

/** The layout that is on the table now, and what is left to do. */
export function ProjectedLayout({ name, notes }: ProjectedView): ReactNode {
  const isSurveying = useTable(({ survey }) => survey.progress !== null);
  return (
    <section className="column" aria-label="Setting up">
      <h2>{name}</h2>
      <Notes notes={notes} />
      <SurveyProgress />
      <ButtonRow>
        <button disabled={isSurveying} onClick={() => void send({ type: 'start-survey' })}>
          Survey again
        </button>
        <CommandButton
          label="Use this layout"
          weight="main"
          command={{ type: 'use-layout', layout: name, terrain: true }}
        />
        <CommandButton
          label="Only its objectives and zones"
          command={{ type: 'use-layout', layout: name, terrain: false }}
        />
        <CommandButton label="Stop showing it" command={{ type: 'project-layout' }} />
      </ButtonRow>
    </section>
  );
}

export function Layouts(): ReactNode {
  const layouts = useTable((state) => state.layouts);
  const [name = '', setName] = useKept('name for a layout');
  const [doomed, setDoomed] = useState<string>();
  const share = (layout: string): Promise<void> =>
    client.ask({ type: 'export-layout', layout }).then((text) => download(`${layout}.layout.json`, text), showFault);
  return (
    <section className="column" aria-label="Layouts">
      <h2>Layouts</h2>
      {layouts.length === 0 && (
        <p className="muted">
          A layout is a table’s terrain, objectives and zones. {isHost ? 'Save' : 'The host can save'} one, to set the
          table up the same way again.
        </p>
      )}
      <ul className="list">
        {layouts.map(({ name: layout, summary }) => (
          <li key={layout} className="aid-layout" aria-label={layout}>
            <span className="grow">
              {layout}
              <br />
              <small className="muted">{summary}</small>
            </span>
            <CommandButton label="Project" command={{ type: 'project-layout', layout }} />
            {isHost && <button onClick={() => void share(layout)}>Share…</button>}
            {isHost && (
              <button
                onBlur={() => setDoomed(undefined)}
                onClick={({ detail }) =>
                  doomed === layout && detail < 2 ? void send({ type: 'delete-layout', layout }) : setDoomed(layout)
                }
              >
                {doomed === layout ? 'Delete for good' : 'Delete'}
              </button>
            )}
          </li>
        ))}
      </ul>
      {isHost && (
        <ButtonRow>
          <TextForm
            className="play-entry"
            label="Name for this table’s layout"
            placeholder="Name this table"
            maxLength={LIMITS.name}
            value={name}
            onChange={setName}
            onSubmit={() => void send({ type: 'save-layout', name }).then((done) => done && setName(''))}
          >
            <button disabled={name.trim() === ''}>Save</button>
          </TextForm>
          <FileButton label="Import…" accept=".json" type="import-layout" />
        </ButtonRow>
      )}
    </section>
  );
}
