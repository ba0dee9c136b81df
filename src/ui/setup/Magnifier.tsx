import { useEffect, useRef, type ReactNode } from 'react';
import type { CameraPixel } from '../../geometry/spaces';
import { sizeOf, type Feed } from '../capture/feed';

const SIDE = 180;
/** Camera pixels across the glass, at 1080p. */
const SPAN = 36;

/** A close-up of the picture around a pixel, in the corner of the view that is out of the way. */
export function Magnifier({ feed, at: [x, y] }: { feed: Feed; at: CameraPixel }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = sizeOf(feed);
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    const zoom = SIDE / (SPAN * Math.max(1, width / 1920));
    context.fillRect(0, 0, SIDE, SIDE);
    context.drawImage(
      feed.element,
      SIDE / 2 - (x + 0.5) * zoom,
      SIDE / 2 - (y + 0.5) * zoom,
      width * zoom,
      height * zoom,
    );
  });
  const across = x < width / 2 ? 'from-left' : 'from-right';
  return (
    <div className={`magnifier ${across} ${y < height / 2 ? 'from-top' : 'from-bottom'}`}>
      <canvas ref={canvas} width={SIDE} height={SIDE} aria-label="Magnifier" />
    </div>
  );
}
