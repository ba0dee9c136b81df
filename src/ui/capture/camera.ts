import { cameraErrorMessage } from './camera-errors';
import { lockCamera, type Locks } from './camera-locks';
import { CAMERA_MODES, chosenMode, rememberMode, wishesFor, type CameraMode } from './camera-modes';
import { named, type NamedCamera } from './camera-names';
import { framesDelivered, newVideo, type Feed } from './feed';

const CHECK_MS = 1000;
/** After this many checks without a new frame, the camera is opened again. */
const FROZEN_CHECKS = 5;

/** Sent by a camera feed's video element when its `health` or `locks` change. */
export const CAMERA_CHANGED = 'camera-changed';

/** The cameras' names; empty until the player has allowed camera access once. */
export async function listCameras(): Promise<NamedCamera[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return named(devices.filter(({ kind, label }) => kind === 'videoinput' && label !== ''));
}

/** Opens the camera in the first of the wished-for modes that it has. */
async function openDevice(device?: NamedCamera): Promise<MediaStreamTrack> {
  let refusal: unknown;
  for (const wish of wishesFor(device && chosenMode(device.label))) {
    try {
      const video = { ...wish, ...(device && { deviceId: { exact: device.deviceId } }) };
      return (await navigator.mediaDevices.getUserMedia({ video })).getVideoTracks()[0]!;
    } catch (error) {
      if ((error as Error).name !== 'OverconstrainedError') throw error;
      refusal = error;
    }
  }
  throw refusal;
}

async function openTrack(label: string | undefined): Promise<MediaStreamTrack> {
  if (label === undefined) return openDevice();
  if ((await listCameras()).length === 0) (await openDevice()).stop();
  const device = (await listCameras()).find((camera) => camera.label === label);
  if (!device) throw new DOMException(label, 'NotFoundError');
  return openDevice(device);
}

async function nameOf(track: MediaStreamTrack): Promise<string> {
  return (await listCameras()).find(({ deviceId }) => deviceId === track.getSettings().deviceId)?.label ?? track.label;
}

/** A webcam that finds itself again after being unplugged or freezing. */
export class CameraFeed implements Feed {
  readonly element = newVideo();
  readonly source: Feed['source'];
  health: 'running' | 'unplugged' | 'frozen' | 'switching' = 'running';
  locks?: Locks;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;
  private readonly widest: number;

  private constructor(
    private track: MediaStreamTrack,
    label: string,
  ) {
    this.source = { kind: 'camera', label };
    this.widest = track.getCapabilities?.().width?.max ?? Infinity;
  }

  /** Opens the camera of that name, or the system's first. The error's message is for the player. */
  static async open(label?: string): Promise<CameraFeed> {
    let feed: CameraFeed | undefined;
    try {
      const track = await openTrack(label);
      feed = new CameraFeed(track, label ?? (await nameOf(track)));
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

  /** The modes that are not too large for this camera. */
  get modes(): CameraMode[] {
    return CAMERA_MODES.filter(({ width }) => width <= this.widest);
  }

  get frameRate(): number | undefined {
    return this.track.getSettings().frameRate;
  }

  /** Undefined leaves the choice to the app. The next check opens the camera again. */
  useMode(mode: CameraMode | undefined): void {
    rememberMode(this.source.label, mode);
    this.announce('switching');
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
      const frames = framesDelivered(this.element);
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
      if (this.health === 'switching') this.announce('unplugged');
    }
  }
}
