import { FollowedTable } from '../../src/engine/camera/followed-table';
import { calibrate } from '../../src/optics/calibrate';
import { makeThumbnail } from '../../src/protocol/frames';
import { stillFrames } from '../../src/vision/frame';
import { Watcher } from '../../src/vision/live/watcher';
import { toI420 } from './webcam';

const FRAME_MS = 33;

/** A webcam's frames are compared by luma, in which the demo's hand is as light as its grass. */
export function webcamFrames(picture) {
  const plane = { offset: 0, rowStride: picture.width, pixelStride: 1, videoRange: true };
  const [thumbnail, frameAt] = [makeThumbnail(toI420(picture), picture, plane), stillFrames(picture)];
  return (timeMs) => ({ ...frameAt(timeMs), thumbnail });
}

/** The app's pipeline, in simulated time. */
export function watchTable(detector, setup, features?) {
  const [table, events] = [new FollowedTable(calibrate(setup, setup.image).camera), []];
  let timeMs = 0;
  const watcher = new Watcher(detector, (event) => {
    events.push({ ...event, timeMs });
    table.take(event);
  });
  watcher.calibrate(setup, features);
  /** `frameOf` is given each frame's number and time. */
  const play = async (frameOf, seconds) => {
    for (let i = 0; i * FRAME_MS < 1000 * seconds; i++, timeMs += FRAME_MS) await watcher.look(frameOf(i, timeMs));
    return table.view.value.models;
  };
  return {
    table,
    events,
    watcher,
    play,
    now: () => timeMs,
    interrupt: () => watcher.interrupt(),
    /** One picture, or several over and over. */
    show(pictures, seconds = 3) {
      const frames = [pictures].flat().map(webcamFrames);
      return play((i, timeMs) => frames[i % frames.length](timeMs), seconds);
    },
  };
}
