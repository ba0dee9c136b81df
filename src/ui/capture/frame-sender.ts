import {
  CAPTURE_TAKEN_OVER,
  makeThumbnail,
  newCaptureMessage,
  type CaptureRequest,
  type PixelRect,
  type Thumbnail,
} from '../../protocol/frames';
import { grab, sizeOf, type Feed } from './feed';
import { PICTURE_CHANGED } from './files';

/** How often a still picture is sent again, and how long to wait for a video frame before looking anyway. */
const POLL_MS = 50;

interface Captured {
  readonly frame: VideoFrame;
  readonly thumbnail: Thumbnail;
}

/** Feeds vision: a small grey copy of each frame, and full-resolution crops of that frame on request. */
export class FrameSender {
  private readonly socket: WebSocket;
  private held?: Captured;
  private heldIsOutdated = false;
  private pixels = new Uint8Array(0);
  private readonly stopped = new AbortController();

  constructor(
    private readonly feed: Feed,
    url: string,
    onTakenOver: () => void,
  ) {
    const { signal } = this.stopped;
    feed.element.addEventListener(PICTURE_CHANGED, () => (this.heldIsOutdated = true), { signal });
    this.socket = new WebSocket(url);
    this.socket.onopen = () => void this.sendNextFrame();
    this.socket.onmessage = ({ data }) => {
      const request = JSON.parse(data as string) as CaptureRequest;
      if (request.type === 'crop') void this.sendCrop(request.rect);
      else if (request.afterMs) setTimeout(() => void this.sendNextFrame(), request.afterMs);
      else void this.sendNextFrame();
    };
    this.socket.onclose = ({ code }) => {
      if (code === CAPTURE_TAKEN_OVER && !signal.aborted) onTakenOver();
      this.stop();
    };
  }

  stop(): void {
    this.stopped.abort();
    this.socket.close();
    this.held?.frame.close();
  }

  private send(message: Uint8Array<ArrayBuffer>): void {
    if (!this.stopped.signal.aborted) this.socket.send(message);
  }

  private async sendCrop(rect: PixelRect): Promise<void> {
    if (this.stopped.signal.aborted) return;
    const { frame } = this.held!;
    // A crop of subsampled colour must start on an even pixel, and the browser counts from the coded frame's corner.
    const [left, top] = [rect.x % 2, rect.y % 2];
    const { x, y } = frame.visibleRect!;
    const even = { x: x + rect.x - left, y: y + rect.y - top, width: rect.width + left, height: rect.height + top };
    const rgba = new Uint8Array(even.width * even.height * 4);
    await frame.copyTo(rgba, { rect: even, format: 'RGBA' });
    const { message, payload } = newCaptureMessage({ type: 'crop' }, rect.width * rect.height * 4);
    for (let row = 0; row < rect.height; row++) {
      const start = ((row + top) * even.width + left) * 4;
      payload.set(rgba.subarray(start, start + rect.width * 4), row * rect.width * 4);
    }
    this.send(message);
  }

  private async sendNextFrame(): Promise<void> {
    let captured: Captured | undefined;
    // A frame may have arrived while vision was busy, so a camera is looked at before any waiting.
    for (let wait = !this.isCamera(); !captured; wait = true) {
      if (wait) await this.nextChance();
      if (this.stopped.signal.aborted) return;
      captured = await this.capture();
    }
    if (captured !== this.held) this.held?.frame.close();
    this.held = captured;
    if (this.stopped.signal.aborted) return captured.frame.close();
    const { width, height } = captured.frame.visibleRect!;
    const { message, payload } = newCaptureMessage(
      { type: 'frame', size: { width, height } },
      captured.thumbnail.data.length,
    );
    payload.set(captured.thumbnail.data);
    this.send(message);
  }

  private isCamera(): boolean {
    return this.feed.source.kind === 'camera';
  }

  private nextChance(): Promise<void> {
    const { element } = this.feed;
    return new Promise((resolve) => {
      const video = element instanceof HTMLVideoElement ? element : undefined;
      const done = (): void => {
        clearTimeout(timer);
        if (callback !== undefined) video?.cancelVideoFrameCallback(callback);
        resolve();
      };
      const timer = setTimeout(done, POLL_MS);
      const callback = video?.requestVideoFrameCallback(done);
    });
  }

  /** Undefined while a camera has nothing new: a frozen picture must not pass for a live one. */
  private async capture(): Promise<Captured | undefined> {
    const { element } = this.feed;
    if (element instanceof HTMLCanvasElement) {
      if (this.held && !this.heldIsOutdated) return this.held;
      this.heldIsOutdated = false;
      return this.withThumbnail(this.viaCanvas(0));
    }
    if (element.readyState < element.HAVE_CURRENT_DATA) return undefined;
    const frame = new VideoFrame(element);
    const { timestamp, format, visibleRect, rotation, flip } = frame as VideoFrame & {
      rotation?: number;
      flip?: boolean;
    };
    if (timestamp === this.held?.frame.timestamp) {
      frame.close();
      return this.isCamera() ? undefined : this.held;
    }
    const { width, height } = sizeOf(this.feed);
    const asShown = visibleRect?.width === width && visibleRect.height === height && !rotation && !flip;
    if (asShown && /^(I4\d\dA?|NV12|RGB.|BGR.)$/.test(format ?? '')) return this.withThumbnail(frame);
    frame.close();
    return this.withThumbnail(this.viaCanvas(timestamp));
  }

  /** Slow, but takes any picture as it is shown. */
  private viaCanvas(timestamp: number): VideoFrame {
    return new VideoFrame(grab(this.feed).canvas, { timestamp });
  }

  private async withThumbnail(frame: VideoFrame): Promise<Captured> {
    if (this.pixels.length !== frame.allocationSize()) this.pixels = new Uint8Array(frame.allocationSize());
    const [first] = await frame.copyTo(this.pixels);
    const packed = /^(RGB|BGR)/.test(frame.format!);
    const plane = { offset: first!.offset + Number(packed), rowStride: first!.stride, pixelStride: packed ? 4 : 1 };
    return { frame, thumbnail: makeThumbnail(this.pixels, frame.visibleRect!, plane) };
  }
}
