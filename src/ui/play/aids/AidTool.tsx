import { useRef } from 'react';
import type { ModelId } from '../../../game/ids';
import { centerOf, moveFootprint } from '../../../geometry/footprint';
import type { Point } from '../../../geometry/spaces';
import { add, apart, clamp, subtract } from '../../../geometry/vector';
import { ghostRims } from '../../../overlay/play/ghost-layer';
import type { Shape } from '../../../overlay/shapes';
import type { Aid } from '../../../protocol/aids';
import { useTable } from '../../connection/context';
import type { StageDrag } from '../../stage/stage-props';
import { useHits } from '../tools/use-hits';
import { usePlay, type Tool } from '../use-play';
import { AidPanel } from './AidPanel';
import type { Aiding } from './use-aid';

/** What taps and drags do while an aid is on; undefined while none is. */
export function useAidTool(aiding: Aiding): Tool | undefined {
  const { view, aid, overlay, ask } = aiding;
  const [play, { table }, hits] = [usePlay(), useTable(), useHits()];
  const grip = useRef<{ start: Point; from: Point; model?: ModelId }>(undefined);
  if (!view || !aid) return undefined;
  const { ghost } = view;
  const modelAt = (point: Point, reach: number): ReturnType<typeof hits.model> =>
    hits.model(point, reach, ({ id, state }) => state !== 'missing' && play.unitOfModel(id) !== undefined);
  const onTable = ([x, y]: Point): Point => [clamp(x, 0, table!.width), clamp(y, 0, table!.depth)];

  const onTap: Tool['stage']['onTap'] = (point, reach) => {
    // A ghost must be able to stand close to a model, so only a tap on the base itself means the model.
    const model = modelAt(point, ghost ? 0 : reach)?.id;
    const unit = play.unitOfModel(model);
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
      const own = real && play.unitOfModel(real.id)?.id === aid.unit ? real : undefined;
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
  return {
    stage: aiding.isLeaving ? { overlay } : { onTap, overlay, ...dragging },
    panel: <AidPanel view={view} aid={aid} aiding={aiding} />,
  };
}
