import { useState } from 'react';
import type { ModelId } from '../../../game/ids';
import { closedLine } from '../../../overlay/play/outlines';
import type { Shape } from '../../../overlay/shapes';
import type { StageDrag } from '../../stage/stage-props';
import { useHits } from './use-hits';

export interface Dragging {
  readonly shapes: readonly Shape[];
  onDrag(drag: StageDrag): void;
}

/** Shows what a drag would do while the finger is down, and does it when that is lifted. */
export function useDrag(preview: (drag: StageDrag) => Shape | undefined, onDrop: (drag: StageDrag) => void): Dragging {
  const [shape, setShape] = useState<Shape>();
  return {
    shapes: shape ? [shape] : [],
    onDrag(drag) {
      setShape(drag.done ? undefined : preview(drag));
      if (drag.done) onDrop(drag);
    },
  };
}

export function useLasso(onCaught: (models: ModelId[]) => void): Dragging {
  const hits = useHits();
  return useDrag(
    ({ path }) => closedLine(path, { tone: 'yellow', width: 0.08, fill: 0.12 }),
    ({ path }) => {
      const caught = hits.lassoed(path);
      if (caught.length > 0) onCaught(caught);
    },
  );
}
