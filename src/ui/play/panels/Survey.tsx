import type { ReactNode } from 'react';
import { plural } from '../../../game/words/wording';
import { isHost, send, useTable } from '../../connection/engine';
import { ConfirmButton } from '../../widgets/ConfirmButton';
import { Dialog } from '../../widgets/Dialog';
import { DialogButton } from '../../widgets/DialogButton';
import { TextForm } from '../../widgets/TextForm';
import { useKept } from '../../widgets/use-kept';
import { ButtonRow } from '../fields/Buttons';

function WeightsDialog({ onClose }: { onClose(): void }): ReactNode {
  const [folder = '', setFolder] = useKept('folder of the weights');
  const get = (from?: string): void => void send({ type: 'get-weights', folder: from }).then(onClose);
  return (
    <Dialog title="Weights for the terrain survey" onClose={onClose}>
      <p>
        The survey builds on DINOv2, a network that Meta has published. Tablesight fetches its one file, of 84 MB, from
        huggingface.co and keeps it. It sends nothing about you or your games, and goes online for nothing else.
      </p>
      <div className="row">
        <button className="primary" onClick={() => get()}>
          Go online and fetch it
        </button>
        <button onClick={onClose}>Not now</button>
      </div>
      <p className="muted">
        With no internet here, copy model.safetensors from facebook/dinov2-small into a folder on this machine.
      </p>
      <TextForm label="Folder that holds the weights" value={folder} onChange={setFolder} onSubmit={() => get(folder)}>
        <button disabled={!folder.trim()}>Take it from there</button>
      </TextForm>
    </Dialog>
  );
}

export function MissingWeights(): ReactNode {
  const isMissing = useTable(({ survey }) => survey.weights === 'missing');
  if (!isMissing) return null;
  return (
    <section className="note play-note" aria-label="Terrain survey">
      <p>
        Until the survey has its weights, most real terrain is missed, and taps cannot outline it.
        {!isHost && ' Get them on the host’s screen.'}
      </p>
      {isHost && <DialogButton label="Get the weights…">{(close) => <WeightsDialog onClose={close} />}</DialogButton>}
    </section>
  );
}

export function SurveyProgress(): ReactNode {
  const { weights, progress } = useTable((state) => state.survey);
  if (progress === null) return null;
  const what = weights === 'fetching' ? 'Fetching the weights' : 'Surveying the table';
  return (
    <section className="note play-note" aria-label="Terrain survey">
      <p>{what}…</p>
      <progress aria-label={what} value={progress} />
      <button onClick={() => void send({ type: 'cancel-survey' })}>Cancel</button>
    </section>
  );
}

/** A verdict that counts a wood which has been moved is wrong with nothing to show for it, so this stays in view. */
export function MovedTerrain({ onReview }: { onReview?(): void }): ReactNode {
  const gone = useTable(({ survey }) => survey.gone);
  if (gone.length === 0) return null;
  const [is, it] = gone.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return (
    <section className="note warn play-note" aria-label="Moved terrain">
      <p>
        {plural(gone.length, 'piece')} of terrain {is} no longer where the game has {it}. A verdict that turns on {it}{' '}
        is in doubt.
      </p>
      <ButtonRow>
        <button onClick={() => gone.forEach((id) => void send({ type: 'remove-terrain', id }))}>Remove {it}</button>
        {onReview && <button onClick={onReview}>Review</button>}
      </ButtonRow>
    </section>
  );
}

export function SurveyButtons(): ReactNode {
  const { bareMat, remembered, progress } = useTable((state) => state.survey);
  const hasTerrain = useTable(({ play: { terrain, offers } }) => terrain.length + offers.length > 0);
  return (
    <>
      <ButtonRow name="Survey">
        <button disabled={progress !== null} onClick={() => void send({ type: 'start-survey' })}>
          Survey again
        </button>
        {isHost && (
          <ConfirmButton
            label="This is the bare mat"
            question={
              hasTerrain
                ? 'Whatever is on the table now will count as part of the mat. Is all terrain off it?'
                : undefined
            }
            yes="Yes, it is bare"
            onConfirm={() => void send({ type: 'set-bare-mat', show: true })}
          />
        )}
        {isHost && bareMat && (
          <button onClick={() => void send({ type: 'set-bare-mat', show: false })}>Forget the mat</button>
        )}
        {isHost && remembered > 0 && (
          <ConfirmButton
            label={`Forget ${plural(remembered, 'correction')}`}
            question="Forget every piece and false base that you have corrected?"
            yes="Forget them"
            onConfirm={() => void send({ type: 'forget-collection' })}
          />
        )}
      </ButtonRow>
      {bareMat && <p className="muted">It knows the bare mat: whatever is put on it is offered as terrain.</p>}
    </>
  );
}
