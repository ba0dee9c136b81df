import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import encode, { init } from '@jsquash/jpeg/encode.js';
import type { Picture } from '../../src/protocol/frames';

const wasm = await readFile(createRequire(import.meta.url).resolve('@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm'));
await init(await WebAssembly.compile(wasm));

export async function encodeJpeg({ width, height, data }: Picture, quality = 90) {
  const image = { width, height, data: new Uint8ClampedArray(data) } as ImageData;
  return new Uint8Array(await encode(image, { quality, baseline: true, progressive: false }));
}
