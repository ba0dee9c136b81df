import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { CameraPixel } from '../../geometry/spaces';
import type { LensProgress } from '../../protocol/vision';
import { client } from '../connection/engine';
import { poll } from '../widgets/poll';
import { Spinner } from '../widgets/Spinner';
import { showFault, showToast } from '../widgets/Toasts';

const LOOK_EVERY_MS = 700;

interface PrintedAidsProps {
  readonly lensKnown: boolean;
  onCorners(corners: readonly CameraPixel[]): void;
  onLens(distortion: number): void;
}

function PrintLinks({ name }: { name: string }): ReactNode {
  const link = (paper: string): ReactNode => (
    <a href={`/print/${name}-${paper.toLowerCase()}.pdf`} download>
      {paper}
    </a>
  );
  return (
    <>
      ({link('A4')}, {link('Letter')})
    </>
  );
}

/** Printed sheets that the camera finds by itself: markers for the corners, and a board for the lens. */
export function PrintedAids({ lensKnown, onCorners, onLens }: PrintedAidsProps): ReactNode {
  const [finding, setFinding] = useState(false);
  const [lens, setLens] = useState<LensProgress>();
  const [measuringLens, setMeasuringLens] = useState(false);

  const findMarkers = async (): Promise<void> => {
    setFinding(true);
    await client.ask({ type: 'find-markers' }).then(onCorners, showFault);
    setFinding(false);
  };

  const takeLens = useEffectEvent(onLens);
  useEffect(() => {
    if (!measuringLens) return;
    const ask = (first: boolean) => client.request({ type: 'take-lens-view', first });
    return poll(LOOK_EVERY_MS, ask, ({ result: progress, refusal }) => {
      setLens(progress);
      if (progress?.fit) takeLens(progress.fit.distortion);
      if (refusal) showToast(refusal.message);
      if (refusal || progress?.fit) setMeasuringLens(false);
      return !refusal && !progress?.fit;
    });
  }, [measuringLens]);

  return (
    <details>
      <summary>Printed markers and lens board</summary>
      <div className="stack">
        <p className="muted">
          Print the corner markers <PrintLinks name="corner-markers" /> and lay one on each corner, as the sheet shows.
          Any print scale will do.
        </p>
        <button aria-label="Find the markers" disabled={finding} onClick={() => void findMarkers()}>
          {finding ? <Spinner>Looking…</Spinner> : 'Find the markers'}
        </button>
        <p className="muted">
          If the table has no clear edges, print the lens board <PrintLinks name="lens-board" />, keep it flat, and show
          it to the camera from close by: tilted, and in every corner of the picture.
        </p>
        <button
          aria-label="Measure the lens"
          aria-pressed={measuringLens}
          onClick={() => setMeasuringLens(!measuringLens)}
        >
          {measuringLens ? (
            <Spinner>{`${lens?.views ?? 0} of ${lens?.viewsNeeded ?? '…'} views. Stop`}</Spinner>
          ) : (
            'Measure the lens'
          )}
        </button>
        {lensKnown && !measuringLens && (
          <p className="note good" role="status">
            The lens is measured{lens?.fit && ` to ${lens.fit.reprojectionError.toFixed(2)} px`}, so the four corners
            are enough.
          </p>
        )}
      </div>
    </details>
  );
}
