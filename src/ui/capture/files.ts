import type { Source } from '../../protocol/source';
import { checkPictureSize, MAX_PICTURE_BYTES } from '../../protocol/frames';
import { DAMAGED_PICTURE, readPictureHeader } from '../../protocol/picture-header';
import { messageOf } from '../../protocol/refusal';
import { fitFrame, newVideo, type Feed } from './feed';

const FINGERPRINTED_BYTES = 16 * 2 ** 20;

/** Sent by a still feed's canvas when it shows another picture. */
export const PICTURE_CHANGED = 'picture-changed';

function loadImage(url: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: url });
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error('the picture could not be loaded'));
  });
}

function paint(canvas: HTMLCanvasElement, image: HTMLImageElement): CanvasRenderingContext2D {
  const natural = { width: image.naturalWidth, height: image.naturalHeight };
  checkPictureSize(natural);
  const { width, height } = fitFrame(natural);
  const context = Object.assign(canvas, { width, height }).getContext('2d', { alpha: false })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return context;
}

export async function paintPicture(canvas: HTMLCanvasElement, url: string): Promise<void> {
  paint(canvas, await loadImage(url));
  canvas.dispatchEvent(new Event(PICTURE_CHANGED));
}

/** By its length and its start, so that a long video takes no longer than a photo. */
async function sourceOf(kind: 'photo' | 'video', file: File): Promise<Source> {
  const digest = await crypto.subtle.digest('SHA-256', await file.slice(0, FINGERPRINTED_BYTES).arrayBuffer());
  const hex = [...new Uint8Array(digest, 0, 16)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return { kind, label: file.name, fingerprint: `${file.size}-${hex}` };
}

async function openPhoto(file: File): Promise<Feed> {
  if (file.size > MAX_PICTURE_BYTES) throw new Error(`it is over the limit of ${MAX_PICTURE_BYTES / 2 ** 20} MB`);
  const { readOrientation, upright, webpExif } = await import('../../protocol/orientation');
  const bytes = new Uint8Array(await file.arrayBuffer());
  // All browsers turn a JPEG by its EXIF orientation, but only some a WebP; so its orientation is hidden from them.
  const orientation = await readOrientation(bytes, 'webp');
  if (orientation > 1) webpExif(bytes)!.fill(0);
  const url = URL.createObjectURL(new Blob([bytes], { type: file.type }));
  const image = await loadImage(url)
    .catch(() => {
      checkPictureSize(readPictureHeader(bytes));
      throw new Error(DAMAGED_PICTURE);
    })
    .finally(() => URL.revokeObjectURL(url));
  const element = document.createElement('canvas');
  const context = paint(element, image);
  if (orientation > 1) {
    const { width, height, data } = upright(context.getImageData(0, 0, element.width, element.height), orientation);
    Object.assign(element, { width, height });
    context.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  }
  return { source: await sourceOf('photo', file), element, close: () => undefined };
}

async function openVideo(file: File): Promise<Feed> {
  const url = URL.createObjectURL(file);
  const element = Object.assign(newVideo(), { src: url });
  const close = (): void => {
    element.removeAttribute('src');
    element.load();
    URL.revokeObjectURL(url);
  };
  await element.play().catch(() => undefined);
  if (element.videoWidth > 0) return { source: await sourceOf('video', file), element, close };
  close();
  throw new Error('this video cannot be played. Use an MP4 (H.264) or WebM file');
}

/** A photo or a video file as a feed. */
export async function openFile(file: File): Promise<Feed> {
  try {
    return await (file.type.startsWith('video/') ? openVideo : openPhoto)(file);
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}.`, { cause: error });
  }
}
