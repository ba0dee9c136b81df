import { useEffect } from 'react';
import { useEngine, useHost } from '../connection/context';
import type { Feed } from './feed';
import { tablePhotographer } from './table-picture';

const EVERY_MS = 1500;

/** While a phone or a stream is connected, keeps the engine supplied with pictures of the table. */
export function useTablePictures(feed: Feed | undefined): void {
  const { client } = useEngine();
  const { rig, sharing, view } = useHost();
  // A bumped camera may be showing something other than the table.
  const wanted = sharing.picturesWanted && view === 'live';
  const camera = JSON.stringify(rig.camera);
  useEffect(() => {
    if (!wanted || !feed || !camera) return;
    const photograph = tablePhotographer(JSON.parse(camera));
    const sendPicture = (): void => void photograph(feed).then((jpeg) => client.sendPicture(jpeg));
    const timer = setInterval(sendPicture, EVERY_MS);
    sendPicture();
    return () => clearInterval(timer);
  }, [client, feed, camera, wanted]);
}
