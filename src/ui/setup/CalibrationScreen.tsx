import { useCallback, useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { CameraPixel, TableSize } from '../../geometry/spaces';
import { heightNeeded, mountingAdvice } from '../../optics/advice';
import { findEdges } from '../../optics/find-table';
import { CAMERA_HEIGHT, landmarksOf } from '../../optics/setup';
import { snapToCorner } from '../../optics/snap';
import { straightMiddles } from '../../optics/table-edges';
import { inchGrid } from '../../overlay/grid';
import { WHICH_TABLE } from '../../protocol/messages';
import { readPixels, sizeOf, type Feed } from '../capture/feed';
import { client, pick, useHost } from '../connection/engine';
import { cameraSheet } from '../stage/projection';
import { Shapes } from '../stage/Shapes';
import { Dialog } from '../widgets/Dialog';
import { showToast } from '../widgets/Toasts';
import { CORNERS, draftFrom, fitDraft, LANDMARKS, type Draft } from './draft';
import { PointPicker } from './PointPicker';
import { PrintedAids } from './PrintedAids';
import { SampleRings, ScaleNote, useScaleVerdict } from './ScaleNote';
import { InchesField, TableSizeFields } from './TableSizeFields';
import { TapeCheck } from './TapeCheck';
import { useFoundOutline } from './use-found-outline';

/** A click this many screen pixels from a clear corner snaps to it. */
const SNAP_REACH = 5;
/** The landmarks in their order round the table. */
const ROUND_THE_RIM = [0, 4, 1, 5, 2, 6, 3, 7];

interface CalibrationScreenProps {
  readonly feed: Feed;
  onDone(): void;
  onCancel(): void;
}

/** Table size, eight points, and an inch grid that shows how well they fit. */
export function CalibrationScreen({ feed, onDone, onCancel }: CalibrationScreenProps): ReactNode {
  const { rig, viewProblem } = useHost(pick('rig', 'viewProblem'));
  const [image] = useState(() => sizeOf(feed));
  const [draft, setDraft] = useState(() => draftFrom(rig.setup, image));
  const [tape, setTape] = useState<CameraPixel[]>();
  const change = (changes: Partial<Draft>): void => setDraft((old) => ({ ...old, ...changes }));
  const { table, pixels } = draft;
  const [sizeOrigin, setSizeOrigin] = useState<'player' | 'bases' | undefined>(rig.setup && 'player');
  const [question, setQuestion] = useState<string>();
  const [wide, setWide] = useState(false);
  const [framed, setFramed] = useState(pixels);
  const [mistyped, setMistyped] = useState<Readonly<Record<string, boolean>>>({});
  const noteMistyped = useCallback((label: string, is: boolean) => setMistyped((old) => ({ ...old, [label]: is })), []);
  const setPoints = (found: readonly CameraPixel[]): void => {
    change({ pixels: found });
    setFramed(found);
  };
  const resize = (size: TableSize, origin: typeof sizeOrigin = 'player'): void => {
    change({ table: size });
    setSizeOrigin(origin);
  };
  const outline = useFoundOutline(feed, pixels.length === 0);

  const settled = useDeferredValue(draft);
  const { setup, calibration, error } = useMemo(() => fitDraft(settled, image), [settled, image]);
  const camera = calibration?.camera;
  const grid = useMemo(
    () => camera && { shapes: inchGrid(camera.table, 'yellow'), projection: cameraSheet(camera) },
    [camera],
  );
  const verdict = useScaleVerdict(setup);
  // Until the player gives a size, the one on show is only a guess, and the bases know better.
  if (!sizeOrigin && verdict && verdict.state !== 'unknown') resize(verdict.likeliest, 'bases');
  const sizing = !sizeOrigin && setup && !verdict;
  const doubts = error ? [error] : sizing ? [] : (calibration?.warnings ?? []);
  const next = landmarksOf(table)[pixels.length];
  const guide =
    camera && next && pixels.length >= CORNERS
      ? straightMiddles(pixels.slice(0, CORNERS))[pixels.length - CORNERS]
      : undefined;

  const addPoint = (click: CameraPixel, pixel: number): void => {
    if (tape) return setTape(tape.length < 2 ? [...tape, click] : [click]);
    if (!next) return;
    change({
      pixels: [...pixels, pixels.length < CORNERS ? snapToCorner(readPixels(feed), click, SNAP_REACH * pixel) : click],
    });
  };
  const traceEdges = (corners: readonly CameraPixel[]): void => {
    const landmarks = findEdges(readPixels(feed), corners);
    setPoints(landmarks ?? corners);
    if (!landmarks) showToast('The table’s edges are not clear enough to find. Click their middles yourself.');
  };
  const save = async (as?: 'same-table' | 'another-table'): Promise<void> => {
    setQuestion(undefined);
    const { refusal } = await client.request({ type: 'calibrate', setup: setup!, as });
    if (refusal?.code === WHICH_TABLE) setQuestion(refusal.message);
    else if (refusal) showToast(refusal.message);
    else onDone();
  };

  return (
    <div className="screen">
      {question && (
        <Dialog title="Replace, or keep both?" onClose={() => setQuestion(undefined)}>
          <p>{question}</p>
          <button onClick={() => void save('same-table')}>Same table: replace it</button>
          <p className="muted">The game and the projector’s alignment come along.</p>
          <button onClick={() => void save('another-table')}>Another table: keep both</button>
          <p className="muted">This one gets a set-up of its own, and its projector must be aligned.</p>
        </Dialog>
      )}
      <PointPicker
        feed={feed}
        points={tape ?? pixels}
        wrong={tape ? [] : doubts.flatMap(({ points }) => points)}
        framed={framed}
        wide={wide}
        onAdd={addPoint}
        onMove={(index, point) =>
          tape ? setTape(tape.with(index, point)) : change({ pixels: pixels.with(index, point) })
        }
      >
        {(pixel, hover) => (
          <>
            <g className="inch-grid">{grid && <Shapes {...grid} hairline={pixel} />}</g>
            {verdict && verdict.state !== 'unknown' && camera && !tape && (
              <SampleRings sample={verdict.sample} camera={camera} pixel={pixel} />
            )}
            {outline && (
              <polygon
                className="found"
                points={ROUND_THE_RIM.map((i) => outline[i]).join(' ')}
                strokeWidth={3 * pixel}
              />
            )}
            {!camera && (
              <polygon
                className="rim"
                points={[...pixels, ...(hover ? [hover] : [])].slice(0, CORNERS).join(' ')}
                strokeWidth={1.5 * pixel}
              />
            )}
            {tape && <polyline className="rim" points={tape.join(' ')} strokeWidth={2 * pixel} />}
            {guide && !tape && (
              <circle className="guide" cx={guide[0]} cy={guide[1]} r={34 * pixel} strokeWidth={2 * pixel} />
            )}
          </>
        )}
      </PointPicker>
      <aside className="panel">
        <div className="panel-body">
          {viewProblem && <p className="note bad">{viewProblem}</p>}
          <h2>1. The table’s corners and edges</h2>
          {next && !error && (
            <p className="note step" role="status">
              <span>
                Click the <b>{next.name}</b> ({pixels.length + 1} of {LANDMARKS}).
              </span>
              {guide && (
                <small>Inside the circle, right on the real edge. These four points straighten the lens.</small>
              )}
            </p>
          )}
          {outline && (
            <>
              <p className="muted">Or, if the blue line follows the edge of your mat all round:</p>
              <button className="primary" onClick={() => setPoints(outline)}>
                Use this outline
              </button>
            </>
          )}
          {doubts.map(({ message }) => (
            <p key={message} className={`note ${error ? 'bad' : 'warn'}`} role="alert">
              {message}
            </p>
          ))}
          {!next && calibration && !sizing && doubts.length === 0 && (
            <p className="note good" role="status">
              All points fit to within {Math.max(0.01, calibration.worstError).toFixed(2)} in. Drag one, or use the
              arrow keys, to adjust it.
            </p>
          )}
          <div className="row">
            {camera && next && <button onClick={() => traceEdges(pixels.slice(0, CORNERS))}>Find the edges</button>}
            <button disabled={pixels.length === 0} onClick={() => change({ pixels: pixels.slice(0, -1) })}>
              Undo point
            </button>
            <button disabled={pixels.length === 0} onClick={() => (setPoints([]), setTape(undefined))}>
              Start again
            </button>
          </div>
          <button aria-pressed={wide} onClick={() => (setWide(!wide), setFramed(pixels))}>
            A corner is outside the picture
          </button>
          {wide && <p className="muted">Click or drag it to where its two lines lie along the table’s edges.</p>}
          <PrintedAids
            onCorners={traceEdges}
            onLens={(distortion) => change({ distortion })}
            lensKnown={draft.distortion !== undefined}
          />

          <h2>2. Its size</h2>
          <TableSizeFields table={table} onChange={resize} onMistyped={noteMistyped} />
          {setup && <ScaleNote verdict={verdict} table={table} origin={sizeOrigin} onResize={resize} />}
          <InchesField
            label="Camera height above the table, roughly (in)"
            value={draft.cameraHeight}
            range={CAMERA_HEIGHT}
            placeholder={`A usual webcam needs ${heightNeeded(table, image)}`}
            onMistyped={noteMistyped}
            onChange={(cameraHeight) => change({ cameraHeight })}
          />

          {camera && (
            <>
              <h2>3. Check</h2>
              <ul className="remarks">
                {mountingAdvice(camera).map(({ good, text }) => (
                  <li key={text} className={good ? 'good' : 'warn'}>
                    {text}
                  </li>
                ))}
                {!calibration.lensFitted && (
                  <li className="warn">With corners alone, the lens can add up to 0.7 in of error.</li>
                )}
              </ul>
              <button aria-pressed={tape !== undefined} onClick={() => setTape(tape ? undefined : [])}>
                Check against a tape
              </button>
              {tape && <TapeCheck camera={camera} ends={tape} />}
            </>
          )}
        </div>
        <footer className="row">
          <button onClick={onCancel}>Cancel</button>
          <button
            className={calibration?.lensFitted ? 'primary grow' : 'grow'}
            disabled={!setup || settled !== draft || sizing || Object.values(mistyped).includes(true)}
            onClick={() => void save()}
          >
            {calibration && !calibration.lensFitted ? 'Use corners only' : 'Start measuring'}
          </button>
        </footer>
      </aside>
    </div>
  );
}
