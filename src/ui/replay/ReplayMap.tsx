import { useMemo, type ReactNode } from 'react';
import type { UnitId } from '../../game/ids';
import { distanceBetween } from '../../geometry/distance';
import { spot } from '../../geometry/footprint';
import { inchGrid } from '../../overlay/grid';
import type { Frame } from '../../play/replay/frame';
import { rangesAreHidden } from '../../play/turns/hidden-ranges';
import { isFarSide } from '../connection/engine';
import { nearestWithin } from '../play/tools/use-hits';
import { overheadSheet, reachAt, type SheetPoint } from '../stage/projection';
import { Shapes } from '../stage/Shapes';
import { UprightLabels } from '../stage/UprightLabels';
import { Viewport } from '../stage/Viewport';

/** One step from above. It has no picture under it, since the table no longer looks like this. */
export function ReplayMap({ frame, onTap }: { frame: Frame; onTap(unit: UnitId | undefined): void }): ReactNode {
  const { table, units } = frame.board.game;
  const { width, depth } = table;
  const sheet = useMemo(() => overheadSheet({ width, depth }, isFarSide, null), [width, depth]);
  const grid = useMemo(() => inchGrid({ width, depth }, 'grey', 12), [width, depth]);
  const labels = useMemo(() => frame.shapes.filter((shape) => shape.kind === 'label'), [frame]);
  const keepClear = useMemo(() => frame.clear.map((footprint) => ({ footprint })), [frame]);
  const tap = (point: SheetPoint, pixel: number): void => {
    const at = sheet.toTable(point);
    const models = units.flatMap(({ id, models }) => models.map(({ footprint }) => ({ unit: id, footprint })));
    const reach = reachAt(sheet, point, pixel);
    onTap(nearestWithin(models, reach, ({ footprint }) => distanceBetween(spot(at), footprint))?.unit);
  };
  return (
    <Viewport size={sheet.size} focus={sheet.focus} backdrop={<div className="backdrop" />} onTap={tap}>
      {(pixel, zoom) => (
        <>
          <g opacity={0.15}>
            {/* Its squares would do for a tape. */}
            {!rangesAreHidden(frame.board.game) && <Shapes shapes={grid} projection={sheet} hairline={pixel} />}
          </g>
          <Shapes shapes={frame.shapes} projection={sheet} hairline={1.25 * pixel} />
          <UprightLabels {...{ labels, keepClear, sheet, pixel, zoom }} />
        </>
      )}
    </Viewport>
  );
}
