import { useMemo, useState, type ReactNode } from 'react';
import { isFlaw } from '../../game/board/flaw';
import type { Camera } from '../../optics/camera';
import { inchGrid } from '../../overlay/grid';
import { CAMERA_CHANGED, CameraFeed } from '../capture/camera';
import type { Feed } from '../capture/feed';
import { FeedPicture } from '../capture/FeedPicture';
import type { FeedControl } from '../capture/use-feed';
import { RigCheckScreen } from '../check/RigCheckScreen';
import { pick, send, useHost } from '../connection/engine';
import { BLACKOUT_KEY, BlackoutButton } from '../projector/Blackout';
import { ProjectorDialog } from '../projector/ProjectorDialog';
import { PhonesButton } from '../remote/PhonesButton';
import { ScaleBanner } from '../setup/ScaleBanner';
import { cameraSheet } from '../stage/projection';
import { SceneryContext } from '../stage/Stage';
import { DialogButton } from '../widgets/DialogButton';
import { useShortcut } from '../widgets/shortcuts';
import { useElementEvents } from '../widgets/use-element-events';
import { HelpDialog } from './HelpDialog';
import { SetupDialog } from './SetupDialog';
import { ModeSwitch, TableScreen } from './TableScreen';
import { TrustPill } from './TrustPill';
import { ViewBanner } from './ViewBanner';

const CAMERA_EVENTS = [CAMERA_CHANGED];
const CAMERA_PROBLEMS = {
  running: undefined,
  switching: 'The camera is changing its mode, so ranges are paused.',
  unplugged: 'The camera is unplugged, so ranges are paused. The game is safe; plug it in and it carries on.',
  frozen: 'The camera has frozen, so ranges are paused. The game is safe; Tablesight is restarting the camera.',
};

interface LiveTableProps {
  readonly feed: Feed;
  readonly camera: Camera;
  readonly control: FeedControl;
  onCalibrate(): void;
}

/** The calibrated table on the host: the top bar, its dialogs, and the Measure or Play screen on the live picture. */
export function LiveTable({ feed, camera, control, onCalibrate }: LiveTableProps): ReactNode {
  const { view, trust, vision } = useHost(pick('view', 'trust', 'vision'));
  const [helping, setHelping] = useState(false);
  const [gridWanted, setGridWanted] = useState(false);
  const [checking, setChecking] = useState(false);
  const projects = useHost(({ sharing, projectorShowing }) => sharing.projectorOpen || projectorShowing === 'blackout');
  useShortcut(...BLACKOUT_KEY);
  useElementEvents(feed.element, CAMERA_EVENTS);
  useShortcut('g', 'Show or hide the inch grid', () => setGridWanted(!gridWanted));
  useShortcut('?', 'Show this help', () => setHelping(true));

  // With the table lost, the grid lets the players judge whether the calibration still fits.
  const showGrid = gridWanted || view === 'lost';
  const scenery = useMemo(
    () => ({
      sheet: cameraSheet(camera),
      backdrop: <FeedPicture feed={feed} />,
      underlay: showGrid ? inchGrid(camera.table, 'yellow') : undefined,
    }),
    [camera, feed, showGrid],
  );
  const cameraProblem = feed instanceof CameraFeed ? CAMERA_PROBLEMS[feed.health] : undefined;
  const flaw = cameraProblem ? undefined : trust.problems.find(({ cause }) => isFlaw(cause));

  return (
    <>
      <header className="top-bar">
        <img src="/icon.svg" alt="Tablesight" width={32} height={32} />
        <ModeSwitch />
        <TrustPill />
        <span className="grow" />
        {projects && <BlackoutButton className="quiet" />}
        <button className="quiet" aria-pressed={gridWanted} onClick={() => setGridWanted(!gridWanted)}>
          Grid
        </button>
        <DialogButton className="quiet" label="Projector">
          {(close) => <ProjectorDialog onClose={close} />}
        </DialogButton>
        <PhonesButton />
        <button className="quiet" aria-pressed={checking} onClick={() => setChecking(!checking)}>
          Check my rig
        </button>
        <DialogButton className="quiet" label="Set-up">
          {(close) => <SetupDialog feed={feed} control={control} onCalibrate={onCalibrate} onClose={close} />}
        </DialogButton>
        <button className="quiet" aria-label="Help" onClick={() => setHelping(true)}>
          ?
        </button>
      </header>
      {vision.state !== 'fault' && (
        <ViewBanner problem={cameraProblem}>
          {flaw && !checking && <button onClick={() => setChecking(true)}>See why</button>}
          {flaw && (flaw.held || flaw.fromTheStart) && (
            <button onClick={() => void send({ type: 'measure-anyway' })}>
              {flaw.held ? 'Measure anyway' : 'The mat looks like that'}
            </button>
          )}
          {view === 'lost' && (
            <button onClick={() => void send({ type: 'confirm-calibration' })}>The grid still fits</button>
          )}
          {(view === 'lost' || view === 'unusable') && <button onClick={onCalibrate}>Mark the corners again</button>}
          {(view === 'stalled' || cameraProblem) && <button onClick={control.close}>Choose another source</button>}
        </ViewBanner>
      )}
      <ScaleBanner onCalibrate={onCalibrate} />
      <SceneryContext value={scenery}>
        {checking ? (
          <RigCheckScreen feed={feed} camera={camera} onCalibrate={onCalibrate} onDone={() => setChecking(false)} />
        ) : (
          <TableScreen />
        )}
      </SceneryContext>
      {helping && <HelpDialog onClose={() => setHelping(false)} />}
    </>
  );
}
