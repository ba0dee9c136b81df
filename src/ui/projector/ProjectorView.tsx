import { useMemo, useRef, useState, type ReactNode } from 'react';
import { isStanding } from '../../game/board/miniature';
import { outlineOf } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import { applyHomography } from '../../optics/homography';
import type { ImageSize } from '../../optics/lens';
import { anchorsOf, tableToProjector, type Anchor } from '../../optics/projector';
import { inchGrid } from '../../overlay/grid';
import { baseHalos } from '../../overlay/measure';
import { labelsOf } from '../../overlay/overlay';
import { pick, send, useConnection, useHost } from '../connection/engine';
import { pathOf } from '../stage/paths';
import { unitsPerInch, type Projection } from '../stage/projection';
import { Layers } from '../stage/Layers';
import { useShortcut } from '../widgets/shortcuts';
import { Toasts } from '../widgets/Toasts';
import { useSize } from '../widgets/use-size';
import { BLACKOUT_KEY } from './Blackout';
import { CornerHandles } from './CornerHandles';
import { FlatLabels } from './FlatLabels';
import { PatternCanvas } from './PatternCanvas';
import { toggleFullScreen, useProjectorWindow } from './use-projector-window';

/** No light falls within this many inches of a base: the camera would see it as part of the miniature. */
const DARK_MARGIN = 0.12;

function projectionFor(anchors: readonly Anchor[], size: ImageSize): Projection {
  const homography = tableToProjector(anchors);
  return {
    toSheet: (point) => {
      const [x, y] = applyHomography(homography, point);
      return [x * size.width, y * size.height];
    },
  };
}

function ProjectedTable({ table, size }: { table: TableSize; size: ImageSize }): ReactNode {
  const { rig, projected, projectorShowing, models } = useHost(pick('rig', 'projected', 'projectorShowing', 'models'));
  const { projector } = rig;
  const [dragged, setDragged] = useState<readonly Anchor[]>();
  const saved = useMemo(() => anchorsOf(projector, table), [projector, table]);
  const anchors = dragged ?? saved;
  const projection = useMemo(() => projectionFor(anchors, size), [anchors, size]);
  const aligning = projectorShowing === 'corners';
  const overlay = useMemo(
    () => (aligning ? [{ name: 'grid', shapes: [...inchGrid(table, 'grey', 6), ...baseHalos(models)] }] : projected),
    [aligning, table, models, projected],
  );
  const dark = useMemo(
    () =>
      models
        .filter(isStanding)
        .map(({ footprint }) => pathOf({ points: outlineOf(footprint, 0.02), closed: true }, projection))
        .join(''),
    [models, projection],
  );
  const darkMargin = DARK_MARGIN * unitsPerInch(projection, [table.width / 2, table.depth / 2]);

  const changeAnchors = async (next: readonly Anchor[], final: boolean): Promise<void> => {
    setDragged(next);
    if (!final) return;
    await send({ type: 'set-projector', settings: { anchors: next } });
    setDragged((latest) => (latest === next ? undefined : latest));
  };
  const finish = async (): Promise<void> => {
    if (await send({ type: 'set-projector', settings: { anchors } }))
      await send({ type: 'show-on-projector', showing: 'overlay' });
  };
  const toggleAligning = (): void =>
    void (aligning ? finish() : send({ type: 'show-on-projector', showing: 'corners' }));
  useShortcut('Enter', 'Start or finish dragging the corners', toggleAligning);

  return (
    <>
      <svg viewBox={`0 0 ${size.width} ${size.height}`}>
        <g opacity={aligning ? 1 : projector.brightness}>
          <Layers overlay={overlay} projection={projection} hairline={1.25} />
          <FlatLabels labels={labelsOf(overlay)} projection={projection} />
        </g>
        <path d={dark} fill="#000" stroke="#000" strokeWidth={2 * darkMargin} strokeLinejoin="round" />
        {aligning && (
          <CornerHandles anchors={anchors} size={size} onChange={(next, final) => void changeAnchors(next, final)} />
        )}
      </svg>
      {aligning ? (
        <div className="projector-help">
          <p>Drag the four handles until the grid’s edge lies on the table’s, and each outline around its miniature.</p>
          <p className="muted">Keys 1 to 4 and the arrows nudge a handle.</p>
          <div className="row">
            <button onClick={toggleFullScreen}>Full screen</button>
            <button onClick={() => void changeAnchors(anchorsOf({ ...projector, anchors: undefined }, table), true)}>
              Reset
            </button>
            <button className="primary" onClick={toggleAligning}>
              Done
            </button>
          </div>
        </div>
      ) : (
        !projector.anchors &&
        projectorShowing === 'overlay' && (
          <div className="projector-help corner">
            <p>Not aligned with the table yet.</p>
            <button className="primary" onClick={toggleAligning}>
              Drag the corners
            </button>
          </div>
        )
      )}
    </>
  );
}

/** The overlay on black, warped so that it lands on the table in true inches. */
export function ProjectorView(): ReactNode {
  const { table, rig, projectorShowing } = useHost(pick('table', 'rig', 'projectorShowing'));
  const connected = useConnection() === 'open';
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  useShortcut(...BLACKOUT_KEY);
  useShortcut('f', 'Full screen', toggleFullScreen);
  useProjectorWindow(rig.projector.display);
  return (
    <div
      className={`projector ${projectorShowing === 'corners' || !rig.projector.anchors ? '' : 'no-cursor'}`}
      ref={frame}
      onDoubleClick={toggleFullScreen}
    >
      {connected && typeof projectorShowing === 'object' && <PatternCanvas pattern={projectorShowing} />}
      {connected && typeof projectorShowing === 'string' && table && <ProjectedTable table={table} size={size} />}
      <Toasts />
    </div>
  );
}
