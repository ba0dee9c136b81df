import type { ReactNode } from 'react';
import { describeWrongScale } from '../../optics/table-scale';
import { send, useHost } from '../connection/engine';

/** Asks which size is right, when the bases on the table disagree with the set-up. */
export function ScaleBanner({ onCalibrate }: { onCalibrate(): void }): ReactNode {
  const { likelierTable: likelier, setup } = useHost((state) => state.rig);
  if (!likelier || !setup) return null;
  const settle = (resize: boolean): void => void send({ type: 'settle-scale', resize });
  return (
    <div className="banner bad" role="alert">
      <span>{describeWrongScale(setup.table, likelier)}</span>
      <button className="primary" onClick={() => settle(true)}>{`Use ${likelier.width} × ${likelier.depth}`}</button>
      <button onClick={onCalibrate}>Another size</button>
      <button onClick={() => settle(false)}>{`${setup.table.width} × ${setup.table.depth} is right`}</button>
    </div>
  );
}
