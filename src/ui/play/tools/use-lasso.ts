import { useState } from 'react';
import type { ModelId } from '../../../game/ids';
import type { Point } from '../../../geometry/spaces';
import { closedLine } from '../../../overlay/play/outlines';
import type { Shape } from '../../../overlay/shapes';
import type { StageDrag } from '../../stage/stage-props';
import { useHits } from './use-hits';

/** Draws the loop while a finger makes it, and then reports the models inside. */
export function useLasso(onCaught: (models: ModelId[]) => void): { shapes: Shape[]; onDrag(drag: StageDrag): void } {
  const [path, setPath] = useState<readonly Point[]>();
  const hits = useHits();
  return {
    shapes: path ? [closedLine(path, { tone: 'yellow', width: 0.08, fill: 0.12 })] : [],
    onDrag(drag) {
      setPath(drag.done ? undefined : drag.path);
      const caught = drag.done ? hits.lassoed(drag.path) : [];
      if (caught.length > 0) onCaught(caught);
    },
  };
}
