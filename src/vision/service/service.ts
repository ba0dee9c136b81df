import { messageOf } from '../../protocol/refusal';
import type { AlignmentEvent, FromVision, Inspection, ToVision, WatchEvent } from '../../protocol/vision';
import { loadDetector } from '../detector/load';
import type { Frame } from '../live/frame';
import { Watcher } from '../live/watcher';
import { loadOnnxRuntime } from '../onnx-runtime';
import { Aligner } from '../setup/aligner';
import { CaptureClosed, serveCapture, type Rest } from './capture-server';
import { Inspector, NOT_LIVE } from './inspector';

const STALLED_MS = 1500;
/** While nothing moves, a third of the frames are enough, and the window need send only two a second. */
const CALM_REST: Rest = { afterMs: 85, quietMs: 450 };

/** Vision as its own process: the engine's messages in, events out, frames from the camera's window. */
export class VisionService {
  private watcher?: Watcher;
  private aligner?: Aligner;
  private revision = 0;
  private inspections: { id: number; question: Inspection }[] = [];
  private stallTimer?: NodeJS.Timeout;
  private inbox: Promise<void> = Promise.resolve();

  constructor(private readonly post: (message: FromVision) => void) {}

  /** Messages are handled in order, so those that follow `start` wait for the model to load. */
  receive(message: ToVision): void {
    this.inbox = this.inbox.then(() => this.handle(message));
  }

  private async handle(message: ToVision): Promise<void> {
    if (message.type === 'start') return this.start(message.modelsFolder, message.captureToken);
    const { watcher } = this;
    if (!watcher) return;
    switch (message.type) {
      case 'calibrate':
        this.revision = message.revision;
        return watcher.calibrate(message.setup, message.features);
      case 'follow':
        return watcher.follow(message.saved);
      case 'game':
        return watcher.setHints(message.hints);
      case 'disown':
        return watcher.disown(message.ids);
      case 'learned':
        return watcher.setLearned(message.picture);
      case 'project':
        return watcher.project(message.shapes);
      case 'pause':
        this.aligner = undefined;
        return watcher.pause(message.paused);
      case 'measure-anyway':
        return watcher.measureAnyway('for now');
      case 'align':
        return this.startAligning(watcher);
      case 'inspect':
        this.inspections.push(message);
    }
  }

  private startAligning(watcher: Watcher): void {
    const report = (event: AlignmentEvent): void => this.post({ type: 'alignment', event });
    const camera = watcher.liveCamera;
    if (!camera) return report({ state: 'failed', message: NOT_LIVE });
    this.aligner = new Aligner(camera, report);
    watcher.pause(true);
  }

  private emit(event: WatchEvent): void {
    this.post({ type: 'event', revision: this.revision, event });
  }

  private async start(modelsFolder: string, captureToken: string): Promise<void> {
    try {
      const detector = await loadDetector({ modelsFolder });
      const [watcher, inspector] = [new Watcher(detector, (event) => this.emit(event)), new Inspector(detector)];
      const capturePort = await serveCapture(captureToken, {
        connected: () => watcher.interrupt(),
        look: (frame) => this.look(watcher, inspector, frame),
      });
      this.watcher = watcher;
      this.post({ type: 'ready', capturePort, warning: (await loadOnnxRuntime()).warning });
    } catch (error) {
      this.post({ type: 'fault', message: messageOf(error) });
    }
  }

  /** Any other error ends the process, which the engine then starts afresh. */
  private async look(watcher: Watcher, inspector: Inspector, frame: Frame): Promise<Rest> {
    clearTimeout(this.stallTimer);
    let stalledInMs = STALLED_MS;
    try {
      await watcher.look(frame);
      if (this.aligner?.finished === false) await this.aligner.look(frame);
      for (const { id, question } of this.inspections.splice(0)) {
        const answer = await inspector.answer(question, frame, watcher).then(
          (result) => ({ result }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        this.post({ type: 'inspected', id, ...answer });
      }
    } catch (error) {
      if (!(error instanceof CaptureClosed)) throw error;
      stalledInMs = 0;
    }
    this.stallTimer = setTimeout(() => {
      watcher.interrupt();
      this.emit({ type: 'status', status: { state: 'stalled' } });
    }, stalledInMs);
    return watcher.isCalm(frame.timeMs) ? CALM_REST : {};
  }
}
