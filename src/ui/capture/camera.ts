import { cameraErrorMessage } from './camera-errors';
import { lockCamera, type Locks } from './camera-locks';
import { newVideo, type Feed } from './feed';

/** The browser takes the camera's nearest mode, so this asks for the best that it has, up to 4K. */
const BEST_PICTURE = { width: { ideal: 3840 }, height: { ideal: 2160 }, frameRate: { ideal: 30 }, resizeMode: 'none' };
const CHECK_MS = 1000;
/** After this many checks without a new frame, the camera is opened again. */
const FROZEN_CHECKS = 5;

/** Sent by a camera feed's video element when its `health` or `locks` change. */
export const CAMERA_CHANGED = 'camera-changed';

/** The cameras' names; empty until the player has allowed camera access once. */
export async function listCameras(): Promise<MediaDeviceInfo[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, label }) => kind === 'videoinput' && label !== '');
}

async function openTrack(label: string | undefined): Promise<MediaStreamTrack> {
  const ask = async (deviceId?: string): Promise<MediaStreamTrack> => {
    const video = { ...BEST_PICTURE, ...(deviceId ? { deviceId: { exact: deviceId } } : {}) };
    return (await navigator.mediaDevices.getUserMedia({ video })).getVideoTracks()[0]!;
  };
  if (label === undefined) return ask();
  if ((await listCameras()).length === 0) (await ask()).stop();
  const device = (await listCameras()).find((camera) => camera.label === label);
  if (!device) throw new DOMException(label, 'NotFoundError');
  return ask(device.deviceId);
}

/** A webcam that finds itself again after being unplugged or freezing. */
export class CameraFeed implements Feed {
  readonly element = newVideo();
  readonly source: Feed['source'];
  health: 'running' | 'unplugged' | 'frozen' = 'running';
  locks?: Locks;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  private constructor(private track: MediaStreamTrack) {
    this.source = { kind: 'camera', label: track.label };
  }

  /** Opens the camera of that name, or the system's first. The error's message is for the player. */
  static async open(label?: string): Promise<CameraFeed> {
    let feed: CameraFeed | undefined;
    try {
      feed = new CameraFeed(await openTrack(label));
      await feed.play();
      feed.watch(0, 0);
      return feed;
    } catch (error) {
      feed?.close();
      throw new Error(cameraErrorMessage(error), { cause: error });
    }
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.track.stop();
  }

  /** Lets the camera adjust to the light again, then locks it. */
  async relock(): Promise<void> {
    this.locks = undefined;
    this.announce(this.health);
    this.locks = await lockCamera(this, this.track);
    this.announce(this.health);
  }

  private announce(health: CameraFeed['health']): void {
    this.health = health;
    this.element.dispatchEvent(new Event(CAMERA_CHANGED));
  }

  private async play(): Promise<void> {
    this.element.srcObject = new MediaStream([this.track]);
    const silent = new Promise((_, reject) => setTimeout(() => reject(new Error('it sends no picture')), 15_000));
    await Promise.race([this.element.play(), silent]);
    void this.relock();
  }

  private watch(lastFrames: number, stillChecks: number): void {
    this.timer = setTimeout(async () => {
      const frames = this.element.getVideoPlaybackQuality().totalVideoFrames;
      const still = frames === lastFrames && !document.hidden ? stillChecks + 1 : 0;
      const broken = this.track.readyState === 'ended' || still >= FROZEN_CHECKS;
      if (broken) await this.reopen();
      if (!this.closed) this.watch(frames, broken ? 0 : still);
    }, CHECK_MS);
  }

  private async reopen(): Promise<void> {
    if (this.health === 'running') this.announce(this.track.readyState === 'ended' ? 'unplugged' : 'frozen');
    this.track.stop();
    try {
      this.track = await openTrack(this.source.label);
      if (this.closed) return this.track.stop();
      await this.play();
      this.announce('running');
    } catch {
      // Still away; the next check tries again.
    }
  }
}
