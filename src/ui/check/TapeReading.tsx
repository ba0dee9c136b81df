import type { ReactNode } from 'react';
import type { CameraPixel, TableSize } from '../../geometry/spaces';
import type { Camera } from '../../optics/camera';
import { resizeSetup, TABLE_SIDE } from '../../optics/setup';
import { send, useHost } from '../connection/engine';
import { TapeCheck } from '../setup/TapeCheck';

/** Over a shorter length, in inches, a slip of the finger would change the whole table by too much. */
const LONG_ENOUGH = 18;

/** One tape reading, which confirms the table's scale or corrects it. */
export function TapeReading({ camera, ends }: { camera: Camera; ends: readonly CameraPixel[] }): ReactNode {
  const setup = useHost(({ rig }) => rig.setup);
  const correction = (tape: number, measured: number): ReactNode => {
    const scaled = (side: number): number => Math.round((10 * side * tape) / measured) / 10;
    const table: TableSize = { width: scaled(camera.table.width), depth: scaled(camera.table.depth) };
    if (![table.width, table.depth].every((side) => side >= TABLE_SIDE.min && side <= TABLE_SIDE.max)) return null;
    if (tape < LONG_ENOUGH)
      return <p className="muted">To correct the size from here, measure {LONG_ENOUGH} in or more.</p>;
    return (
      <button onClick={() => void send({ type: 'calibrate', setup: resizeSetup(setup!, table), as: 'same-table' })}>
        Trust the tape: the table is {table.width} × {table.depth} in
      </button>
    );
  };
  return <TapeCheck camera={camera} ends={ends} correction={correction} />;
}
