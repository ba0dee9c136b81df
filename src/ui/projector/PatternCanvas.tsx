import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { isLit, type Pattern } from '../../optics/gray-code';

/** Fills the window with one pattern of stripes. A single row or column of pixels, stretched, is all that it takes. */
export function PatternCanvas({ pattern }: { pattern: Pattern }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const count = 2 ** pattern.bits;
  const [width, height] = pattern.axis === 'rows' ? [1, count] : [count, 1];
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    for (let i = 0; i < count; i++) {
      context.fillStyle = isLit(pattern, i) ? '#fff' : '#000';
      context.fillRect(i % width, i % height, 1, 1);
    }
  });
  return <canvas className="pattern" ref={canvas} width={width} height={height} />;
}
