import type { VisionListener, VisionService, WatchEvent } from '../../protocol/vision';
import { loadDetector } from '../detector/load';
import type { Detector } from '../detector/types';
import type { Frame } from '../frame';
import { Watcher } from '../live/watcher';
import { loadOnnxRuntime } from '../onnx-runtime';
import { Aligner } from '../setup/aligner';
import { CaptureClosed, serveCapture, type Rest } from './capture-server';
import { Inspector, NOT_LIVE } from './inspector';

const STALLED_MS = 1500;
/** While nothing moves, a third of the frames are enough, and the window need send only two a second. */
const CALM_REST: Rest = { afterMs: 85, quietMs: 450 };

/** Vision as its own process: the engine's calls in, events out, frames from the camera's window. */
export function visionService(engine: VisionListener): VisionService {
  let revision = 0;
  let aligner: Aligner | undefined;
  let stallTimer: NodeJS.Timeout | undefined;
  // No frame comes before the networks have loaded, but the engine's settings do.
  let loaded: Detector;
  const detector: Detector = {
    find: (...search) => loaded.find(...search),
    picture: (...search) => loaded.picture(...search),
    pixelsFor: (...search) => loaded.pixelsFor(...search),
  };
  const emit = (event: WatchEvent): void => engine.event(revision, event);
  const watcher = new Watcher(detector, emit);
  const inspector = new Inspector(detector, watcher);
  const inspections: ((frame: Frame) => Promise<void>)[] = [];

  /** Any other error ends the process, which the engine then starts afresh. */
  async function look(frame: Frame): Promise<Rest> {
    clearTimeout(stallTimer);
    let stalledInMs = STALLED_MS;
    try {
      await watcher.look(frame);
      if (aligner?.finished === false) await aligner.look(frame);
      for (const inspect of inspections.splice(0)) await inspect(frame);
    } catch (error) {
      if (!(error instanceof CaptureClosed)) throw error;
      stalledInMs = 0;
    }
    stallTimer = setTimeout(() => {
      watcher.interrupt();
      emit({ type: 'status', status: { state: 'stalled' } });
    }, stalledInMs);
    return watcher.isCalm(frame.timeMs) ? CALM_REST : {};
  }

  return {
    async start(modelsFolder, captureToken) {
      loaded = await loadDetector({ modelsFolder });
      const port = await serveCapture(captureToken, { connected: () => watcher.interrupt(), look });
      return { port, warning: (await loadOnnxRuntime()).warning };
    },
    inspect: (question) =>
      new Promise((resolve, reject) =>
        inspections.push((frame) => inspector.answer(question, frame).then(resolve, reject)),
      ),
    calibrate(latest, { setup, features }) {
      revision = latest;
      watcher.calibrate(setup, features);
    },
    follow: (saved) => watcher.follow(saved),
    setHints: (hints) => watcher.setHints(hints),
    setLearned: (picture) => watcher.setLearned(picture),
    disown: (ids) => watcher.disown(ids),
    project: (shapes) => watcher.project(shapes),
    measureAnyway: () => watcher.measureAnyway('for now'),
    pause(paused) {
      aligner = undefined;
      watcher.pause(paused);
    },
    align() {
      if (!watcher.liveCamera) return engine.alignment({ state: 'failed', message: NOT_LIVE });
      aligner = new Aligner(watcher.liveCamera, engine.alignment);
      watcher.pause(true);
    },
  };
}
