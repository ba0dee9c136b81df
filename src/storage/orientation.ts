import exifr from 'exifr';
import type { Picture } from '../vision/image';

/** exifr does not open WebP files, but reads the EXIF chunk inside one. */
function webpExif(bytes: Uint8Array): Uint8Array | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 12; at + 8 <= file.length;) {
    const size = file.readUInt32LE(at + 4);
    if (file.toString('latin1', at, at + 4) === 'EXIF') {
      const prefix = file.toString('latin1', at + 8, at + 12) === 'Exif' ? 6 : 0;
      return new Uint8Array(file.subarray(at + 8 + prefix, at + 8 + size));
    }
    at += 8 + size + (size % 2);
  }
  return undefined;
}

/** The EXIF orientation, 1 to 8. Like photo viewers, this takes missing or damaged EXIF data to mean upright. */
export async function readOrientation(bytes: Uint8Array, type: string): Promise<number> {
  const source = type === 'webp' ? webpExif(bytes) : bytes;
  return (source && (await exifr.orientation(source).catch(() => undefined))) ?? 1;
}

export function upright(picture: Picture, orientation: number): Picture {
  if (orientation < 2 || orientation > 8) return picture;
  const transposed = orientation >= 5;
  const flipX = [2, 3, 7, 8].includes(orientation);
  const flipY = [3, 4, 6, 7].includes(orientation);
  const [width, height] = transposed ? [picture.height, picture.width] : [picture.width, picture.height];
  const from = new Uint32Array(new Uint8Array(picture.data).buffer);
  const to = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const column = transposed ? y : x;
      const row = transposed ? x : y;
      const source = (flipY ? picture.height - 1 - row : row) * picture.width;
      to[y * width + x] = from[source + (flipX ? picture.width - 1 - column : column)]!;
    }
  }
  return { width, height, data: new Uint8Array(to.buffer) };
}
