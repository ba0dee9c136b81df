import type { ImageSize } from '../optics/lens';
import { makeThumbnail, type PixelRect, type Thumbnail } from '../protocol/frames';
import { packedLayout, readRect } from '../protocol/pixels';
import { cropPicture, type Crop, type Picture } from './image';

/** One moment of video. The pipeline takes its time from frames, so a replay gives exactly the same result. */
export interface Frame {
  readonly timeMs: number;
  readonly size: ImageSize;
  readonly thumbnail: Thumbnail;
  /** Full-resolution pixels, fetched only when needed. With `halved`, `rect` is a part of the frame at half its size. */
  crop(rect: PixelRect, halved?: boolean): Promise<Crop>;
}

export const wholeFrame = (frame: Frame): Promise<Crop> => frame.crop({ x: 0, y: 0, ...frame.size });

/** A still picture as a frame at any time. */
export function stillFrames(picture: Picture): (timeMs: number) => Frame {
  const size = { width: picture.width, height: picture.height };
  const thumbnail = makeThumbnail(picture.data, size, { offset: 1, rowStride: size.width * 4, pixelStride: 4 });
  const crop = (rect: PixelRect, halved?: boolean): Promise<Crop> => {
    if (!halved) return Promise.resolve(cropPicture(picture, rect));
    const data = new Uint8Array(4 * rect.width * rect.height);
    readRect(picture.data, packedLayout(4 * size.width), rect, true, data);
    return Promise.resolve({ ...rect, data });
  };
  return (timeMs) => ({ timeMs, size, thumbnail, crop });
}
