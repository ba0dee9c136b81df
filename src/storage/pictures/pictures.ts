import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import decodeJpeg, { init as initJpegDecoder } from '@jsquash/jpeg/decode.js';
import decodePng, { init as initPngDecoder } from '@jsquash/png/decode.js';
import encodePngData, { init as initPngEncoder } from '@jsquash/png/encode.js';
import decodeWebp, { init as initWebpDecoder } from '@jsquash/webp/decode.js';
import type { ImageSize } from '../../optics/lens';
import { checkPictureSize, MAX_PICTURE_BYTES } from '../../protocol/frames';
import { readOrientation, upright } from '../../protocol/orientation';
import { DAMAGED_PICTURE, readPictureHeader } from '../../protocol/picture-header';
import type { Picture } from '../../vision/image';
import { aboutFile, FileError, readWith } from '../disk/files';
import { checkMemoryFor } from './picture-memory';

type Init = (module: WebAssembly.Module, options: object) => Promise<unknown>;

/** The codecs would fetch their WebAssembly, which Node cannot do for files, and print their complaints. */
function codec(file: string, init: unknown, onComplaint?: (text: string) => void): () => Promise<unknown> {
  let ready: Promise<unknown> | undefined;
  const load = async (): Promise<unknown> => {
    const bytes = await readFile(createRequire(import.meta.url).resolve(`@jsquash/${file}`));
    return (init as Init)(await WebAssembly.compile(bytes), { printErr: onComplaint ?? (() => undefined) });
  };
  return () => (ready ??= load());
}

let jpegComplaints = '';
const noteJpegComplaint = (text: string): void => void (jpegComplaints += text);

const DECODERS = {
  jpg: { ready: codec('jpeg/codec/dec/mozjpeg_dec.wasm', initJpegDecoder, noteJpegComplaint), decode: decodeJpeg },
  png: { ready: codec('png/codec/pkg/squoosh_png_bg.wasm', initPngDecoder), decode: decodePng },
  webp: { ready: codec('webp/codec/dec/webp_dec.wasm', initWebpDecoder), decode: decodeWebp },
};
const pngEncoderReady = codec('png/codec/pkg/squoosh_png_bg.wasm', initPngEncoder);

/** Decodes a JPEG, PNG or WebP picture, turned the way that a photo viewer shows it. */
export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const header = readPictureHeader(bytes);
  checkPictureSize(header);
  checkMemoryFor(header);
  const { ready, decode } = DECODERS[header.type];
  await ready();
  jpegComplaints = '';
  // The JPEG decoder reports failure by setting the process's exit code.
  const { exitCode } = process;
  const decoded = await decode(new Uint8Array(bytes).buffer).catch(() => void (process.exitCode = exitCode));
  if (/color conversion/i.test(jpegComplaints)) {
    throw new Error('it is a CMYK picture, made for print; save it in RGB colour');
  }
  // libjpeg fills a cut-off picture with grey and only warns.
  if (!decoded || /premature end/i.test(jpegComplaints)) throw new Error(DAMAGED_PICTURE);
  const { width, height, data } = decoded;
  return upright({ width, height, data }, await readOrientation(bytes, header.type));
}

export const readPicture = (path: string): Promise<Picture> => readWith(path, MAX_PICTURE_BYTES, decodePicture);

/** For a series of pictures that must all come from one camera setting. */
export async function readPictureSized(path: string, { width, height }: ImageSize): Promise<Picture> {
  const picture = await readPicture(path);
  if (picture.width === width && picture.height === height) return picture;
  throw new FileError(
    path,
    `it is ${picture.width}x${picture.height} pixels, but the first picture is ${width}x${height}`,
  );
}

/** A folder's pictures in name order, with 2 before 10. Hidden files, such as those macOS adds, are passed over. */
export async function listPictures(folder: string): Promise<string[]> {
  const names = await aboutFile(folder, () => readdir(folder));
  const pictures = names.filter((name) => /^[^.].*\.(jpe?g|png|webp)$/i.test(name));
  if (pictures.length === 0) throw new FileError(folder, 'the folder holds no JPEG, PNG or WebP pictures');
  return pictures.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(folder, name));
}

export async function encodePng({ width, height, data }: Picture): Promise<Uint8Array> {
  await pngEncoderReady();
  // The encoder takes the whole underlying buffer, so give it one that holds only the picture.
  return new Uint8Array(await encodePngData({ width, height, data: new Uint8ClampedArray(data) } as ImageData));
}
