import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type * as Ort from 'onnxruntime-web';
import { clipBounds, growBounds, tableBounds, type Bounds } from '../../geometry/bounds';
import type { Camera } from '../../optics/camera';
import { messageOf } from '../../protocol/refusal';
import { loadOnnxRuntime, THREADS } from '../onnx-runtime';
import { Planes } from './planes';

/** What the app expects of one ONNX file. The model card describes the planes. */
export interface NetworkSpec {
  /** Of the file, without `.onnx`, and of its output. */
  readonly name: string;
  readonly pixelsPerInch: number;
  readonly cellsPerInch: number;
  readonly planes: number;
  /** Inches between the cells of the coarsest layer. */
  readonly stride: number;
  /** How many inches round a spot are looked at to judge it. */
  readonly context: number;
}

export type Network = (view: Planes, camera: Camera) => Promise<Planes>;

/** A model file that cannot be used; the message names the file, the cause and a way forward. */
export class ModelError extends Error {
  constructor(path: string, cause: string) {
    super(`${path}: ${cause}. Choose a folder that holds Tablesight's model files, or reinstall Tablesight.`);
  }
}

/** Figures at the table's edge lean out over it. */
const BEYOND_TABLE = 1.6;

/**
 * The part of the table that a network must see to judge `region`. It lies on a grid fixed to the table, so a spot
 * falls in the same place of the same cells whichever region is searched.
 */
export function windowFor({ stride, context }: NetworkSpec, camera: Camera, region: Bounds): Bounds {
  const table = tableBounds(camera.table);
  const wanted = clipBounds(growBounds(clipBounds(region, table), context), growBounds(table, BEYOND_TABLE));
  const down = (inches: number): number => Math.floor((inches + BEYOND_TABLE) / stride + 1e-6) * stride - BEYOND_TABLE;
  const up = (inches: number): number => Math.ceil((inches + BEYOND_TABLE) / stride - 1e-6) * stride - BEYOND_TABLE;
  return { minX: down(wanted.minX), minY: down(wanted.minY), maxX: up(wanted.maxX), maxY: up(wanted.maxY) };
}

/** How far the top of something one inch tall appears displaced, along x and y. */
export function leanOver(bounds: Bounds, cellsPerInch: number, [cameraX, cameraY, height]: Camera['position']): Planes {
  const lean = new Planes(bounds, cellsPerInch, 2);
  const [alongX, alongY] = [lean.plane(0), lean.plane(1)];
  const firstRow = Float32Array.from({ length: lean.columns }, (_, i) => (lean.pointAt(i, 0)[0] - cameraX) / height);
  for (let row = 0; row < lean.rows; row++) {
    alongX.set(firstRow, row * lean.columns);
    alongY.fill((lean.pointAt(0, row)[1] - cameraY) / height, row * lean.columns, (row + 1) * lean.columns);
  }
  return lean;
}

export async function openSession(
  ort: typeof Ort,
  path: string,
  options: Ort.InferenceSession.SessionOptions = {},
): Promise<Ort.InferenceSession> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new ModelError(path, error.code === 'ENOENT' ? 'the model file is missing' : messageOf(error));
  });
  return ort.InferenceSession.create(bytes, {
    ...options,
    intraOpNumThreads: THREADS,
    logSeverityLevel: 4,
    // Memory planned for each size of input would hold a whole table's worth twice.
    enableMemPattern: false,
    // Threads that spin between runs would take a core from the video.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  }).catch(() => {
    throw new ModelError(path, 'the file is damaged, or is not an ONNX model');
  });
}

/** Loads a network and tries it once, so that a wrong file is refused now rather than in the middle of a game. */
export async function loadNetwork(
  folder: string,
  spec: NetworkSpec,
  options?: Ort.InferenceSession.SessionOptions,
): Promise<Network> {
  const { ort } = await loadOnnxRuntime();
  const path = join(folder, `${spec.name}.onnx`);
  const session = await openSession(ort, path, options);
  const tensorOf = (planes: Planes): Ort.Tensor =>
    new ort.Tensor('float32', planes.data, [1, planes.count, planes.rows, planes.columns]);

  async function run(view: Planes, position: Camera['position']): Promise<Planes> {
    const lean = leanOver(view.bounds, view.cellsPerInch / 4, position);
    const outputs = await session.run({ picture: tensorOf(view), lean: tensorOf(lean) });
    const output = outputs[spec.name];
    if (!(output?.data instanceof Float32Array)) throw new Error(`it has no output named "${spec.name}"`);
    const maps = new Planes(view.bounds, spec.cellsPerInch, spec.planes, output.data);
    const [found, wanted] = [output.dims.join('x'), [1, maps.count, maps.rows, maps.columns].join('x')];
    if (found !== wanted) throw new Error(`its output is ${found}, not ${wanted}`);
    return maps;
  }

  const blank = new Planes({ minX: 0, minY: 0, maxX: 2 * spec.stride, maxY: spec.stride }, spec.pixelsPerInch, 3);
  const trial = await run(blank, [0, 0, 40]).catch((error: unknown) => {
    throw new ModelError(path, `this is not Tablesight's "${spec.name}" model (${messageOf(error)})`);
  });
  if (!trial.data.every((value) => Math.abs(value) < 1e4)) throw new ModelError(path, 'its weights are damaged');
  return (view, camera) => run(view, camera.position);
}
