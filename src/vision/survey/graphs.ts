import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ModelError, openSession } from '../detector/network';
import { Planes } from '../detector/planes';
import { loadOnnxRuntime } from '../onnx-runtime';

type Input = Planes | { readonly data: Float32Array; readonly dims: readonly number[] };

/** One of the survey's ONNX files. The model card describes their inputs and outputs. */
export interface Graph {
  run<const Names extends readonly string[]>(
    inputs: Record<string, Input>,
    outputs: Names,
  ): Promise<{ [Index in keyof Names]: Float32Array }>;
  release(): Promise<void>;
}

/** The name by which a graph without weights of its own refers to the published file. */
const PUBLISHED_NAME = 'model.safetensors';

export async function openGraph(folder: string, name: string, weightsFile?: string): Promise<Graph> {
  const { ort } = await loadOnnxRuntime();
  const externalData = weightsFile ? [{ path: PUBLISHED_NAME, data: await readFile(weightsFile) }] : [];
  const path = join(folder, `${name}.onnx`);
  const session = await openSession(ort, path, { externalData });
  const dimsOf = (input: Input): readonly number[] =>
    input instanceof Planes ? [1, input.count, input.rows, input.columns] : input.dims;
  return {
    async run(inputs, outputs) {
      const feeds = Object.entries(inputs).map(([key, input]) => [key, new ort.Tensor(input.data, dimsOf(input))]);
      const results = await session.run(Object.fromEntries(feeds));
      const missing = outputs.find((output) => !results[output]);
      if (missing) throw new ModelError(path, `it has no output named "${missing}"; train it again with this version`);
      return outputs.map((output) => results[output]!.data) as never;
    },
    release: () => session.release(),
  };
}
