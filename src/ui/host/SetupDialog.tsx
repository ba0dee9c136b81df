import type { ReactNode } from 'react';
import { isStanding } from '../../game/board/miniature';
import { sameSource, type Source } from '../../protocol/source';
import { CameraFeed } from '../capture/camera';
import { sizeOf, type Feed } from '../capture/feed';
import { openFile } from '../capture/files';
import { reopener, type FeedControl } from '../capture/use-feed';
import { now, pick, send, useHost } from '../connection/engine';
import { CameraSettings } from '../setup/CameraSettings';
import { ConfirmButton } from '../widgets/ConfirmButton';
import { Dialog } from '../widgets/Dialog';
import { download } from '../widgets/download';
import { FilePicker } from '../widgets/FilePicker';
import { TextForm } from '../widgets/TextForm';
import { showFault, showToast } from '../widgets/Toasts';
import { useKept } from '../widgets/use-kept';
import { DetectorChooser } from './DetectorSettings';
import { exportFrame } from './export-frame';

function SavedRigs({ feed, control }: { feed: Feed; control: FeedControl }): ReactNode {
  const rig = useHost((state) => state.rig);
  const [name = '', setName] = useKept('name for a copy of the rig');
  const isOpen = (source: Source): boolean => sameSource(source, feed.source);
  const switchTo = async (saved: string, source: Source): Promise<void> => {
    if ((await send({ type: 'use-rig', name: saved })) && !isOpen(source)) control.open(reopener(source)!);
  };
  // A browser cannot open a file again by itself, so the player brings it.
  const switchWith = async (saved: string, source: Source, file: File): Promise<void> => {
    const opened = await openFile(file);
    const isIts = sameSource(source, opened.source);
    if (isIts && (await send({ type: 'use-rig', name: saved }))) return control.open(() => Promise.resolve(opened));
    opened.close();
    if (!isIts) showToast(`“${saved}” was marked on another ${source.kind}, called ${source.label}.`);
  };
  return (
    <>
      <ul className="list">
        {rig.saved.map(({ name: saved, source, table }) => (
          <li key={saved}>
            <span className="grow">
              {saved} <small className="muted">{`${table.width} × ${table.depth} in`}</small>
            </span>
            {saved === rig.name ? (
              <span className="pill good">In use</span>
            ) : (
              <>
                {isOpen(source) || reopener(source) ? (
                  <button onClick={() => void switchTo(saved, source)}>Use</button>
                ) : (
                  <FilePicker
                    label={`Use with its ${source.kind}…`}
                    accept={source.kind === 'video' ? 'video/*' : 'image/*'}
                    onPick={(file) => void switchWith(saved, source, file).catch(showFault)}
                  />
                )}
                <ConfirmButton
                  label="Delete"
                  question={`Delete the set-up “${saved}”? Its table would have to be marked again.`}
                  yes="Delete for good"
                  onConfirm={() => void send({ type: 'delete-rig', name: saved })}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      <TextForm
        label="Name for a copy"
        placeholder="Name, such as Club table 2"
        maxLength={60}
        value={name}
        onChange={setName}
        onSubmit={() => void send({ type: 'save-rig', name }).then((saved) => saved && setName(''))}
      >
        <button disabled={!name.trim()}>Save a copy</button>
      </TextForm>
    </>
  );
}

interface SetupDialogProps {
  readonly feed: Feed;
  readonly control: FeedControl;
  onCalibrate(): void;
  onClose(): void;
}

export function SetupDialog({ feed, control, onCalibrate, onClose }: SetupDialogProps): ReactNode {
  const { rig, models, view } = useHost(pick('rig', 'models', 'view'));
  const { width, height } = sizeOf(feed);
  const seen = models.filter(isStanding).length;
  const learning = `Tablesight sees ${seen} models now. Whatever is on the table will count as scenery. Are all miniatures off it?`;
  return (
    <Dialog title="Set-up" onClose={onClose}>
      <h3>
        {feed.source.label} <small className="muted">{`${width} × ${height} pixels`}</small>
      </h3>
      {feed instanceof CameraFeed && <CameraSettings feed={feed} />}
      <div className="row">
        <button onClick={onCalibrate}>Table size and corners</button>
        <button onClick={control.close}>Choose another source</button>
        <button onClick={() => download('setup.json', JSON.stringify({ format: 1, ...rig.setup }, null, 2))}>
          Export setup.json
        </button>
      </div>

      <h3>Learn this table</h3>
      <p className="muted">
        With the terrain in place and no miniatures on the table. Vents, rubble and printed circles are then never taken
        for bases.
      </p>
      <div className="row">
        <ConfirmButton
          label={rig.learned ? 'Learn it again' : 'Learn this table'}
          question={seen < 5 ? undefined : learning}
          yes="Yes, learn it"
          onConfirm={() => void send({ type: 'learn-table', learn: true })}
        />
        {rig.learned && <button onClick={() => void send({ type: 'learn-table', learn: false })}>Forget it</button>}
        {rig.learned && <span className="pill good">Learned</span>}
      </div>

      <h3>Saved set-ups</h3>
      <SavedRigs feed={feed} control={control} />

      <h3>Detector</h3>
      <div className="row spread">
        <p className="muted">
          To train it on your own miniatures, correct its mistakes under Play, then export the frame.
        </p>
        <button
          disabled={view !== 'live'}
          onClick={() => void exportFrame(feed, rig.setup!, models, now().play.terrain)}
        >
          Export labelled frame
        </button>
      </div>
      <DetectorChooser />
    </Dialog>
  );
}
