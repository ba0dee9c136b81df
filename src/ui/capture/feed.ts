import type { ImageSize } from '../../optics/lens';
import type { Source } from '../../protocol/source';

/** The longest side of the frames that vision gets; larger pictures are shrunk. */
export const MAX_FRAME_SIDE = 4096;

/** An open source of pictures of the table. Its element is both shown and read. */
export interface Feed {
  readonly source: Source;
  readonly element: HTMLVideoElement | HTMLCanvasElement;
  close(): void;
}

export function fitFrame({ width, height }: ImageSize): ImageSize {
  const shrink = Math.min(1, MAX_FRAME_SIDE / Math.max(width, height));
  return { width: Math.round(width * shrink), height: Math.round(height * shrink) };
}

export function sizeOf({ element }: Feed): ImageSize {
  const video = element instanceof HTMLVideoElement;
  return fitFrame(
    video
      ? { width: element.videoWidth, height: element.videoHeight }
      : { width: element.width, height: element.height },
  );
}

/** The feed's present picture, at the size that vision sees. */
export function grab(feed: Feed, { width, height } = sizeOf(feed)): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(feed.element, 0, 0, width, height);
  return context;
}

const framesPresented = new WeakMap<HTMLVideoElement, number>();

export function newVideo(): HTMLVideoElement {
  const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true, loop: true });
  const count = (): void => {
    // A browser that counts by itself is spared a callback for every frame.
    if (video.getVideoPlaybackQuality().totalVideoFrames > 0) return;
    framesPresented.set(video, framesDelivered(video) + 1);
    video.requestVideoFrameCallback?.(count);
  };
  video.requestVideoFrameCallback?.(count);
  return video;
}

/** Changes with each new frame. Firefox does not count a camera's frames. */
export const framesDelivered = (video: HTMLVideoElement): number =>
  video.getVideoPlaybackQuality().totalVideoFrames || (framesPresented.get(video) ?? 0);

export function readPixels(feed: Feed, size = sizeOf(feed)): ImageData {
  return grab(feed, size).getImageData(0, 0, size.width, size.height);
}
