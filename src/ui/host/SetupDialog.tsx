import type { ReactNode } from 'react';
import { isStanding } from '../../game/board/miniature';
import { sameSource, type Source } from '../../protocol/source';
import { CameraFeed } from '../capture/camera';
import { sizeOf, type Feed } from '../capture/feed';
import { reopener, type FeedControl } from '../capture/use-feed';
import { now, pick, send, useHost } from '../connection/engine';
import { CameraSettings } from '../setup/CameraSettings';
import { Dialog } from '../widgets/Dialog';
import { download } from '../widgets/download';
import { TextForm } from '../widgets/TextForm';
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
                {(isOpen(source) || reopener(source)) && (
                  <button onClick={() => void switchTo(saved, source)}>Use</button>
                )}
                <button
                  onClick={() =>
                    confirm(`Delete the set-up "${saved}"?`) && void send({ type: 'delete-rig', name: saved })
                  }
                >
                  Delete
                </button>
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
  const learn = (): void => {
    const question = `Tablesight sees ${seen} models now. Whatever is on the table will count as scenery. Are all miniatures off it?`;
    if (seen < 5 || confirm(question)) void send({ type: 'learn-table', learn: true });
  };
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
        <button onClick={learn}>{rig.learned ? 'Learn it again' : 'Learn this table'}</button>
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
