import { useMemo, useState, type ReactNode } from 'react';
import { growBounds } from '../../geometry/bounds';
import { tableCorners, type CameraPixel } from '../../geometry/spaces';
import { add } from '../../geometry/vector';
import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import { gradeFrameRate, reportParts, thingsToChange, type PartReport } from '../../optics/rig-report';
import type { Shape } from '../../overlay/shapes';
import { sizeOf, type Feed } from '../capture/feed';
import { useHost } from '../connection/engine';
import { PointPicker } from '../setup/PointPicker';
import { cameraSheet } from '../stage/projection';
import { Shapes } from '../stage/Shapes';
import { Spinner } from '../widgets/Spinner';
import './check.css';
import { PartTable } from './PartTable';
import { Recorder } from './Recorder';
import { TapeReading } from './TapeReading';
import { useFrameRate, usePartReadings } from './use-readings';

const NO_LENS = 'Only the corners are marked, so the lens can add up to 0.7 in. Mark the middles of the edges too.';
/** Inches, so that the outlines of neighbours do not hide each other. */
const INSET = 0.15;

function outlineOf({ bounds, grades }: PartReport): Shape {
  const { minX, minY, maxX, maxY } = growBounds(bounds, -INSET);
  const all = Object.values(grades);
  const tone = all.includes('bad') ? 'vermilion' : all.includes('warn') ? 'yellow' : 'green';
  const points = tableCorners({ width: maxX - minX, depth: maxY - minY }).map((corner) => add(corner, [minX, minY]));
  return { kind: 'line', points, closed: true, width: 0.1, tone, dashed: tone !== 'green' };
}

interface RigCheckScreenProps {
  readonly feed: Feed;
  readonly camera: Camera;
  onCalibrate(): void;
  onDone(): void;
}

/** Check my rig: how well each part of the table is seen, what to change, a tape reading and a recording. */
export function RigCheckScreen({ feed, camera: saved, onCalibrate, onDone }: RigCheckScreenProps): ReactNode {
  const { setup, likelierTable } = useHost((state) => state.rig);
  const { readings, problem } = usePartReadings();
  const frameRate = useFrameRate(feed);
  const [ends, setEnds] = useState<CameraPixel[]>([]);
  const { width, height } = sizeOf(feed);
  // The camera may be in another mode than it was calibrated in.
  const calibration = useMemo(() => {
    try {
      return calibrate(setup!, { width, height });
    } catch {
      return undefined;
    }
  }, [setup, width, height]);
  const camera = calibration?.camera ?? saved;
  const parts = calibration && readings && reportParts(camera, readings, calibration.worstError);
  const changes = parts && [
    ...(likelierTable ? ['The bases do not fit the table’s size. Take a tape reading below.'] : []),
    ...thingsToChange(camera, parts, frameRate),
    ...calibration.warnings.map(({ message }) => message),
    ...(calibration.lensFitted ? [] : [NO_LENS]),
  ];

  return (
    <div className="screen">
      <PointPicker
        feed={feed}
        points={ends}
        wide={false}
        onAdd={(point) => setEnds(ends.length < 2 ? [...ends, point] : [point])}
        onMove={(index, point) => setEnds(ends.with(index, point))}
      >
        {(pixel) => (
          <>
            {parts && <Shapes shapes={parts.map(outlineOf)} projection={cameraSheet(camera)} hairline={pixel} />}
            <polyline className="rim" points={ends.join(' ')} strokeWidth={2 * pixel} />
          </>
        )}
      </PointPicker>
      <aside className="panel rig-check" aria-label="Check my rig">
        <div className="panel-body">
          <h2>Check my rig</h2>
          {problem && <p className="note bad">{problem}</p>}
          {!problem && !changes && <Spinner>Looking at the picture…</Spinner>}
          {changes && (
            <ul className="remarks" aria-label="What to change">
              {changes.length === 0 && <li className="good">Nothing needs changing.</li>}
              {changes.map((text) => (
                <li key={text} className="warn">
                  {text}
                </li>
              ))}
            </ul>
          )}
          {parts && <PartTable parts={parts} />}
          <p className="muted">
            {width} × {height} pixels
            {frameRate !== undefined && (
              <span className={`rate ${gradeFrameRate(frameRate)}`}>, {Math.round(frameRate)} frames a second</span>
            )}
            . For each part: the range error to expect between bases on the mat, blur in pixels, light and detail.
          </p>

          <h2>Confirm the scale</h2>
          <TapeReading camera={camera} ends={ends} />

          <h2>Report a fault</h2>
          <Recorder feed={feed} />
        </div>
        <footer className="row">
          <button onClick={onCalibrate}>Size and corners</button>
          <button className="primary grow" onClick={onDone}>
            Done
          </button>
        </footer>
      </aside>
    </div>
  );
}
