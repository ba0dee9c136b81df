import { checkPictureSize, MAX_PICTURE_BYTES } from '../../protocol/frames';
import { messageOf } from '../../protocol/refusal';
import { fitFrame, newVideo, type Feed } from './feed';

/** Sent by a still feed's canvas when it shows another picture. */
export const PICTURE_CHANGED = 'picture-changed';

/** Browsers turn the picture by its EXIF orientation. */
export async function paintPicture(canvas: HTMLCanvasElement, url: string): Promise<void> {
  const image = Object.assign(new Image(), { src: url });
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error('it is not a picture, or a damaged one. Use a JPEG, PNG or WebP file'));
  });
  const natural = { width: image.naturalWidth, height: image.naturalHeight };
  checkPictureSize(natural);
  const { width, height } = fitFrame(natural);
  const context = Object.assign(canvas, { width, height }).getContext('2d', { alpha: false })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  canvas.dispatchEvent(new Event(PICTURE_CHANGED));
}

async function openPhoto(file: File, url: string): Promise<Feed> {
  if (file.size > MAX_PICTURE_BYTES) throw new Error(`it is over the limit of ${MAX_PICTURE_BYTES / 2 ** 20} MB`);
  const element = document.createElement('canvas');
  await paintPicture(element, url);
  return { source: { kind: 'photo', label: file.name }, element, close: () => URL.revokeObjectURL(url) };
}

async function openVideo(file: File, url: string): Promise<Feed> {
  const element = Object.assign(newVideo(), { src: url });
  await element.play().catch(() => undefined);
  if (element.videoWidth === 0) throw new Error('this video cannot be played. Use an MP4 (H.264) or WebM file');
  const close = (): void => {
    element.removeAttribute('src');
    element.load();
    URL.revokeObjectURL(url);
  };
  return { source: { kind: 'video', label: file.name }, element, close };
}

/** A photo or a video file as a feed. */
export async function openFile(file: File): Promise<Feed> {
  const url = URL.createObjectURL(file);
  try {
    return await (file.type.startsWith('video/') ? openVideo : openPhoto)(file, url);
  } catch (error) {
    URL.revokeObjectURL(url);
    throw new Error(`${file.name}: ${messageOf(error)}.`, { cause: error });
  }
}
