import { useEffect, useState } from 'react';
import type { CameraPixel } from '../../geometry/spaces';
import type { Feed } from '../capture/feed';
import { client, useHost } from '../connection/engine';
import { poll } from '../widgets/poll';

/** The player may still be aiming the camera. */
const LOOK_AGAIN_MS = 2000;

/** While `wanted`, the table's eight landmarks as vision finds them by itself. */
export function useFoundOutline(feed: Feed, wanted: boolean): readonly CameraPixel[] | undefined {
  const looking = useHost(({ vision }) => vision.state === 'ready') && wanted;
  const [outline, setOutline] = useState<readonly CameraPixel[]>();
  useEffect(() => {
    if (!looking) return setOutline(undefined);
    const ask = () => client.request({ type: 'find-outline' });
    return poll(LOOK_AGAIN_MS, ask, ({ result, refusal }) => {
      setOutline(result);
      return refusal !== undefined || feed.source.kind !== 'photo';
    });
  }, [feed, looking]);
  return looking ? outline : undefined;
}
