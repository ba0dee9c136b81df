import type { ReactNode } from 'react';
import { MM_PER_INCH, type TableSize } from '../../geometry/spaces';
import { cameraToTable, pixelsPerInch, type Camera } from '../../optics/camera';
import type { MarkedSetup } from '../../optics/setup';
import { describeWrongScale, type Sample, type ScaleVerdict } from '../../optics/table-scale';
import { client, useHost } from '../connection/engine';
import { Choice } from '../widgets/Choice';
import { Spinner } from '../widgets/Spinner';
import { useAnswer } from '../widgets/use-answer';

/** Points that are being dragged or typed are left to come to rest. */
const REST_MS = 400;
/** Half the step from one standard base to the next, as a share. */
const SAME_SIZE = 0.06;
const UNKNOWN: ScaleVerdict = { state: 'unknown' };

/** What the bases in the picture say of a set-up's size. Undefined until they have been measured for this one. */
export function useScaleVerdict(setup: MarkedSetup | undefined): ScaleVerdict | undefined {
  const ready = useHost(({ vision }) => vision.state === 'ready');
  const check = async (marked: MarkedSetup): Promise<ScaleVerdict> =>
    (await client.request({ type: 'check-scale', setup: marked })).result ?? UNKNOWN;
  const verdict = useAnswer(ready ? setup : undefined, REST_MS, check);
  return ready ? verdict : UNKNOWN;
}

interface ScaleNoteProps {
  readonly verdict: ScaleVerdict | undefined;
  readonly table: TableSize;
  /** Who gave the size. */
  readonly origin: 'player' | 'bases' | undefined;
  onResize(table: TableSize): void;
}

export function SampleRings({ sample, camera, pixel }: { sample: Sample; camera: Camera; pixel: number }): ReactNode {
  return sample.pixels.map((at, i) => {
    const radius = (sample.mm / 2 / MM_PER_INCH) * pixelsPerInch(camera, cameraToTable(camera, at));
    return <circle key={i} className="found" cx={at[0]} cy={at[1]} r={radius + 2 * pixel} strokeWidth={2 * pixel} />;
  });
}

/** Sizes of base look alike at different scales, but players know what their own models stand on. */
function SampleQuestion({ sample, onResize }: { sample: Sample; onResize(table: TableSize): void }): ReactNode {
  const differBy = (mm: number): number => Math.abs(Math.log(mm / sample.mm));
  const nearest = sample.readings.reduce((a, b) => (differBy(b.mm) < differBy(a.mm) ? b : a));
  return (
    <>
      <p className="muted">
        At this size the ringed bases measure <b>{Math.round(sample.mm)}&nbsp;mm</b>. If they are another size, tap it:
      </p>
      <Choice
        label="True size of the ringed bases"
        options={sample.readings.map((reading) => [reading, `${reading.mm} mm`] as const)}
        value={differBy(nearest.mm) < SAME_SIZE ? nearest : undefined}
        onChange={(reading) => onResize(reading.table)}
      />
    </>
  );
}

export function ScaleNote({ verdict, table, origin, onResize }: ScaleNoteProps): ReactNode {
  if (!verdict) return <Spinner>Checking the size against the bases…</Spinner>;
  if (verdict.state === 'unknown') {
    return (
      origin === undefined && (
        <p className="note warn">Too few bases are in view to tell the table’s size. Choose it above.</p>
      )
    );
  }
  const { likeliest, sample } = verdict;
  return (
    <>
      {verdict.state === 'wrong' ? (
        <div className="note bad step" role="alert">
          {describeWrongScale(table, likeliest)}
          <button onClick={() => onResize(likeliest)}>{`Use ${likeliest.width} × ${likeliest.depth}`}</button>
        </div>
      ) : (
        origin === 'bases' && (
          <p className="note">
            {`${table.width} × ${table.depth} in`} is a guess from the bases. If you know the size, give it above.
          </p>
        )
      )}
      <SampleQuestion sample={sample} onResize={onResize} />
    </>
  );
}
