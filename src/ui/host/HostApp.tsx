import { useState, type ReactNode } from 'react';
import { useFeed } from '../capture/use-feed';
import { useTablePictures } from '../capture/use-table-pictures';
import { send, useHost } from '../connection/engine';
import { ListeningBanner } from '../remote/PhonesButton';
import { CalibrationScreen } from '../setup/CalibrationScreen';
import { Welcome } from '../setup/Welcome';
import { Toasts } from '../widgets/Toasts';
import { DetectorFault } from './DetectorSettings';
import { LiveTable } from './LiveTable';
import { SourceBar } from './SourceBar';

function Notices(): ReactNode {
  return useHost((state) => state.notices).map(({ key, message }) => (
    <div key={key} className="banner warn" role="alert">
      <span>{message}</span>
      <button onClick={() => void send({ type: 'dismiss-notice', key })}>Dismiss</button>
    </div>
  ));
}

/** The host's main window: choose a source, calibrate it, then play. */
export function HostApp(): ReactNode {
  const rig = useHost((state) => state.rig);
  const control = useFeed();
  const [recalibrating, setRecalibrating] = useState(false);
  const { feed } = control;
  useTablePictures(feed);

  const screen = !feed ? (
    <Welcome control={control} />
  ) : recalibrating || !rig.camera ? (
    <CalibrationScreen
      feed={feed}
      onDone={() => setRecalibrating(false)}
      onCancel={() => (rig.camera ? setRecalibrating(false) : control.close())}
    />
  ) : (
    <LiveTable feed={feed} camera={rig.camera} control={control} onCalibrate={() => setRecalibrating(true)} />
  );
  return (
    <>
      <Notices />
      <DetectorFault />
      {(!feed || recalibrating || !rig.camera) && <ListeningBanner />}
      {screen}
      {feed && <SourceBar feed={feed} />}
      <Toasts />
    </>
  );
}
