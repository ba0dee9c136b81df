import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Feed } from './feed';

/** Shows the feed's own element, so that video plays at the camera's rate whatever the page is doing. */
export function FeedPicture({ feed: { element, source } }: { feed: Feed }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current!.replaceChildren(element);
    // Browsers pause a video that has been out of the page.
    if (element instanceof HTMLVideoElement && source.kind === 'camera') element.play().catch(() => undefined);
  }, [element, source.kind]);
  return <div className="backdrop" ref={holder} />;
}
