import { useRef, type ReactNode } from 'react';
import type { ModelId } from '../../../game/ids';
import { centerOf, moveFootprint } from '../../../geometry/footprint';
import type { Point } from '../../../geometry/spaces';
import { add, apart, clamp, subtract } from '../../../geometry/vector';
import { ghostRims } from '../../../overlay/play/ghost-layer';
import type { Shape } from '../../../overlay/shapes';
import type { Aid } from '../../../play/aids/aid';
import { now } from '../../connection/engine';
import type { StageDrag } from '../../stage/stage-props';
import { ToolPanel } from '../tools/ToolPanel';
import { OnStage } from '../tools/ToolStage';
import { useHits } from '../tools/use-hits';
import { ownerIn } from '../use-play';
import { AidPanel, type AidPanelProps } from './AidPanel';

/** What taps and drags do while an aid is on. */
export function AidTool({ view, aid, aiding }: AidPanelProps): ReactNode {
  const [{ overlay, ask }, hits] = [aiding, useHits()];
  const grip = useRef<{ start: Point; from: Point; model?: ModelId }>(undefined);
  const { ghost } = view;
  const modelAt = (point: Point, reach: number): ReturnType<typeof hits.model> =>
    hits.model(point, reach, ({ id, state }) => state !== 'missing' && ownerIn(now().play, id) !== undefined);
  const onTable = ([x, y]: Point): Point => [clamp(x, 0, now().table!.width), clamp(y, 0, now().table!.depth)];

  const onTap = (point: Point, reach: number): void => {
    // A ghost must be able to stand close to a model, so only a tap on the base itself means the model.
    const model = modelAt(point, ghost ? 0 : reach)?.id;
    const unit = ownerIn(now().play, model);
    if (unit?.id === aid.unit && aid.model) ask({ ...aid, model, at: undefined });
    else if (ghost) ask({ ...aid, at: onTable(point) });
    else if (unit && unit.id !== aid.unit) ask({ kind: aid.kind, unit: unit.id, radius: aid.radius });
  };

  /** A drag from a real model draws the ghost out of it. Any other carries the ghost along, so the finger need not hide it. */
  const draggedTo = ({ path, reach }: StageDrag): Aid => {
    const start = path[0]!;
    if (!grip.current || apart(grip.current.start, start) > 0) {
      const at = aid.at ?? ghost!.at;
      const onGhost = aid.at && ghost!.footprints.some((footprint) => apart(centerOf(footprint), start) <= reach);
      const real = onGhost ? undefined : modelAt(start, reach / 2);
      const own = real && ownerIn(now().play, real.id)?.id === aid.unit ? real : undefined;
      const from = own ? (aid.model ? centerOf(own.footprint) : (ghost!.home ?? at)) : at;
      grip.current = { start, from, model: aid.model && (own?.id ?? aid.model) };
    }
    const { from, model } = grip.current;
    return { ...aid, model, at: onTable(add(from, subtract(path.at(-1)!, start))) };
  };
  const onDrag = (drag: StageDrag): void => {
    if (!drag.done) return aiding.askInPassing(draggedTo(drag));
    ask(draggedTo(drag));
    grip.current = undefined;
  };

  /** The ghost is drawn here, so that it keeps up with the finger however long the answer takes. */
  const ghostAt = ({ at, model }: Aid): Shape[] => {
    const shift: Point = at && model === view.aid.model ? subtract(at, ghost!.at) : [0, 0];
    return ghostRims(ghost!.footprints.map((footprint) => moveFootprint(footprint, add(centerOf(footprint), shift))));
  };
  const dragging = ghost && {
    onDrag,
    carried: { shapes: ghostAt(aid), at: (drag: StageDrag) => ghostAt(draggedTo(drag)) },
  };
  return (
    <ToolPanel>
      <OnStage overlay={overlay} {...(!aiding.isLeaving && { onTap, ...dragging })} />
      <AidPanel view={view} aid={aid} aiding={aiding} />
    </ToolPanel>
  );
}
