import { useEffect, useMemo } from 'react';
import type { Camera } from '../../optics/camera';
import { client, pick, useHost } from '../connection/engine';
import type { Feed } from './feed';

const EVERY_MS = 3000;
/** The new ranges go out first. */
const AFTER_MOVE_MS = 300;

/** While a phone or a stream is connected, keeps the engine supplied with pictures of the table. */
export function useTablePictures(feed: Feed | undefined): void {
  const { rig, sharing, view } = useHost(pick('rig', 'sharing', 'view'));
  // A bumped camera may be showing something other than the table.
  const wanted = sharing.picturesWanted && view === 'live';
  const cameraText = JSON.stringify(rig.camera);
  const camera = useMemo(() => cameraText && (JSON.parse(cameraText) as Camera), [cameraText]);
  useEffect(() => {
    if (!wanted || !feed || !camera) return;
    const worker = new Worker(new URL('./table-picture.worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Blob>) => client.sendPicture(data);
    let timer: ReturnType<typeof setTimeout>;
    let pictured: unknown;
    const photographIn = (delayMs: number): void => {
      clearTimeout(timer);
      pictured = client.state?.models;
      timer = setTimeout(() => {
        photographIn(EVERY_MS);
        const { element } = feed;
        if (element instanceof HTMLVideoElement && element.readyState < element.HAVE_CURRENT_DATA) return;
        const frame = new VideoFrame(element, { timestamp: 0 });
        worker.postMessage({ camera, frame }, [frame]);
      }, delayMs);
    };
    photographIn(0);
    const unsubscribe = client.subscribe(() => client.state?.models !== pictured && photographIn(AFTER_MOVE_MS));
    return () => {
      unsubscribe();
      clearTimeout(timer);
      worker.terminate();
    };
  }, [feed, camera, wanted]);
}
