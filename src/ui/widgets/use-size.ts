import { useLayoutEffect, useState, type RefObject } from 'react';
import type { ImageSize } from '../../optics/lens';

/** An element's size in CSS pixels, kept up to date. */
export function useSize(element: RefObject<Element | null>): ImageSize {
  const [size, setSize] = useState<ImageSize>({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const target = element.current!;
    const measure = (): void => setSize({ width: target.clientWidth || 1, height: target.clientHeight || 1 });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(target);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
