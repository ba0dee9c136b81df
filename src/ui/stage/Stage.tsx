import { createContext, useContext, useMemo, useRef, type ReactNode } from 'react';
import { byId, isStanding } from '../../game/board/miniature';
import { boundsOf } from '../../geometry/bounds';
import { labelsOf } from '../../overlay/overlay';
import type { Shape } from '../../overlay/shapes';
import { pick, useTable } from '../connection/engine';
import { CarriedShapes, type Carry } from './CarriedShapes';
import { Layers } from './Layers';
import { reachAt, type TableSheet } from './projection';
import { Shapes } from './Shapes';
import type { StageProps } from './stage-props';
import { UprightLabels } from './UprightLabels';
import { Viewport } from './Viewport';

/** What the stage stands on: the live camera on the host, a picture from above elsewhere. */
export interface Scenery {
  readonly sheet: TableSheet;
  readonly backdrop: ReactNode;
  /** Drawn under the overlay. */
  readonly underlay?: readonly Shape[];
}

export const SceneryContext = createContext<Scenery | undefined>(undefined);

export function Stage({ shapes, overlay: own, carried, closeUp, onTap, onDrag, claimsDrag }: StageProps): ReactNode {
  const { sheet, backdrop, underlay } = useContext(SceneryContext)!;
  const { overlay: shared, view, models } = useTable(pick('overlay', 'view', 'models'));
  const overlay = own ?? shared;
  const labels = useMemo(() => labelsOf([...overlay, { name: 'own', shapes: shapes ?? [] }]), [overlay, shapes]);
  const marks = overlay.find(({ clear }) => clear)?.clear;
  const keepClear = useMemo(() => [...models, ...(marks ?? []).map((footprint) => ({ footprint }))], [models, marks]);
  const rosters = useTable(({ play }) => play.units.map((unit) => [unit.id, unit.models] as const));
  const units = useMemo(() => {
    const standing = byId(models.filter(isStanding));
    return new Map(rosters.map(([id, own]) => [id, own.flatMap((model) => standing.get(model) ?? [])]));
  }, [models, rosters]);
  const look = `overlay ${view === 'live' ? '' : 'stale'}`;
  const carry = useRef<Carry>(null);
  const closeBounds = useMemo(
    () => closeUp && boundsOf(closeUp.map((point) => sheet.toSheet(point))),
    [closeUp, sheet],
  );
  return (
    <Viewport
      size={sheet.size}
      focus={sheet.focus}
      closeUp={closeBounds}
      backdrop={backdrop}
      onTap={(point, pixel) => onTap?.(sheet.toTable(point), reachAt(sheet, point, pixel))}
      claimsDrag={(point, pixel) =>
        onDrag !== undefined && (claimsDrag?.(sheet.toTable(point), reachAt(sheet, point, pixel)) ?? true)
      }
      onDrag={(path, done, pixel) => {
        const drag = { path: path.map(sheet.toTable), done, reach: reachAt(sheet, path[0]!, pixel) };
        onDrag?.(drag);
        carry.current?.(done ? undefined : carried?.at(drag));
      }}
      above={
        carried &&
        ((pixel) => <CarriedShapes ref={carry} shapes={carried.shapes} projection={sheet} hairline={1.25 * pixel} />)
      }
    >
      {(pixel, zoom) => {
        const drawing = { projection: sheet, hairline: 1.25 * pixel };
        return (
          <>
            {underlay && <Shapes shapes={underlay} {...drawing} />}
            <g className={look}>
              <Layers overlay={overlay} cased {...drawing} />
            </g>
            {shapes && <Shapes shapes={shapes} cased {...drawing} />}
            <g className={look}>
              <UprightLabels {...{ labels, keepClear, units, sheet, pixel, zoom }} />
            </g>
          </>
        );
      }}
    </Viewport>
  );
}
