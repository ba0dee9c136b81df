import { useEffect, useState } from 'react';
import type { CameraPixel } from '../../geometry/spaces';
import type { Feed } from '../capture/feed';
import { useEngine, useHost } from '../connection/context';

/** The player may still be aiming the camera. */
const LOOK_AGAIN_MS = 2000;

/** While `wanted`, the table's eight landmarks as vision finds them by itself. */
export function useFoundOutline(feed: Feed, wanted: boolean): readonly CameraPixel[] | undefined {
  const { client } = useEngine();
  const looking = useHost(({ vision }) => vision.state === 'ready') && wanted;
  const [outline, setOutline] = useState<readonly CameraPixel[]>();
  useEffect(() => {
    if (!looking) return;
    let timer: ReturnType<typeof setTimeout>;
    let stopped = false;
    const look = async (): Promise<void> => {
      const { result, refusal } = await client.request({ type: 'find-outline' });
      if (stopped) return;
      setOutline(result);
      if (refusal || feed.source.kind !== 'photo') timer = setTimeout(() => void look(), LOOK_AGAIN_MS);
    };
    void look();
    return () => {
      stopped = true;
      clearTimeout(timer);
      setOutline(undefined);
    };
  }, [client, feed, looking]);
  return looking ? outline : undefined;
}
