import type { ReactNode } from 'react';
import { add } from '../../geometry/vector';
import { labelBox, type Edge, type Label } from '../../overlay/shapes';
import { Plate } from '../stage/Plate';
import type { Projection } from '../stage/projection';

/** Browsers lay out tiny text badly, so labels are set at this size and scaled. */
const FONT_UNITS = 100;

/** The way that the text runs, for a reader at each edge. */
const RIGHTWARDS: Readonly<Record<Edge, readonly [number, number]>> = {
  bottom: [1, 0],
  top: [-1, 0],
  left: [0, 1],
  right: [0, -1],
};

/** Labels that lie on the table, so that each takes exactly the room that the layout gave it. */
export function FlatLabels({ labels, projection }: { labels: readonly Label[]; projection: Projection }): ReactNode {
  return labels.map((label, i) => {
    const { at, text, icons, size, facing = 'bottom' } = label;
    const [origin, [dx, dy]] = [projection.toSheet(at), RIGHTWARDS[facing]];
    const axis = (x: number, y: number): number[] =>
      projection.toSheet(add(at, [x, y])).map((value, j) => ((value - origin[j]!) * size) / FONT_UNITS);
    const transform = `matrix(${[...axis(dx, dy), ...axis(-dy, dx), ...origin].join(' ')})`;
    return (
      <Plate
        key={i}
        label={label}
        font={FONT_UNITS}
        {...labelBox({ text, icons, size: FONT_UNITS })}
        transform={transform}
      />
    );
  });
}
