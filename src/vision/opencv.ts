import { createRequire } from 'node:module';
import type * as OpenCv from '@techstark/opencv-js';
import { greyOf, type Picture } from './image';

export type Cv = typeof OpenCv;
/** Registers a Mat or other native object for deletion, and returns it. */
export type Keep = <T extends { delete(): void }>(native: T) => T;

let loading: Promise<Cv> | undefined;

/** Loads OpenCV's WebAssembly build, once. A plain import of it hangs under vitest. */
export function loadOpenCv(): Promise<Cv> {
  loading ??= Promise.resolve(createRequire(import.meta.url)('@techstark/opencv-js') as Promise<Cv>);
  return loading;
}

/** Runs `work`, then frees what it kept: native objects otherwise leak. OpenCV's numeric errors become Errors. */
export function withMats<T>(work: (keep: Keep) => T): T {
  const kept: { delete(): void }[] = [];
  try {
    return work((native) => {
      kept.push(native);
      return native;
    });
  } catch (error) {
    throw error instanceof Error ? error : new Error(`OpenCV failed (${String(error)})`, { cause: error });
  } finally {
    for (const native of kept) native.delete();
  }
}

export type Mat = OpenCv.Mat;

export function greyMat(cv: Cv, picture: Picture): Mat {
  const mat = new cv.Mat(picture.height, picture.width, cv.CV_8UC1);
  mat.data.set(greyOf(picture));
  return mat;
}
