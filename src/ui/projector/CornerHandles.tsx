import { useState, type PointerEvent, type ReactNode } from 'react';
import type { ProjectorPoint } from '../../geometry/spaces';
import type { ImageSize } from '../../optics/lens';
import type { Anchor } from '../../optics/projector';
import { arrowStep, useKeyDown } from '../widgets/shortcuts';

interface CornerHandlesProps {
  readonly anchors: readonly Anchor[];
  readonly size: ImageSize;
  /** `final` is false in the middle of a drag. */
  onChange(anchors: readonly Anchor[], final: boolean): void;
}

/** Four numbered handles to drag, or to nudge by a pixel with the arrow keys, until the grid lies on the table. */
export function CornerHandles({ anchors, size: { width, height }, onChange }: CornerHandlesProps): ReactNode {
  const [active, setActive] = useState(0);
  const move = (index: number, at: ProjectorPoint, final: boolean): void =>
    onChange(anchors.with(index, { ...anchors[index]!, at }), final);

  useKeyDown((event) => {
    const [step, [x, y]] = [arrowStep(event), anchors[active]!.at];
    if (step) move(active, [x + step[0] / width, y + step[1] / height], true);
    else if (/^[1-4]$/.test(event.key)) setActive(Number(event.key) - 1);
  });

  return anchors.map(({ at: [x, y] }, index) => {
    const follow = (event: PointerEvent, final: boolean): void => {
      if (event.currentTarget.hasPointerCapture(event.pointerId))
        move(index, [event.clientX / width, event.clientY / height], final);
    };
    return (
      <g
        key={index}
        className={`marker handle ${index === active ? 'active' : ''}`}
        aria-label={`Corner ${index + 1}`}
        transform={`translate(${x * width} ${y * height})`}
        onPointerDown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), setActive(index))}
        onPointerMove={(event) => follow(event, false)}
        onPointerUp={(event) => follow(event, true)}
      >
        <circle r={34} />
        <path d="M-34 0h68M0 -34v68" />
        <text x={x < 0.5 ? 15 : -15} y={y < 0.5 ? 22 : -9}>
          {index + 1}
        </text>
      </g>
    );
  });
}
