import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { loadDetector } from './load';

const shipped = (name: string): URL => new URL(`../../../models/${name}.onnx`, import.meta.url);

describe('loadDetector refuses', () => {
  let modelsFolder: string;
  let bases: string;
  beforeEach(async () => {
    modelsFolder = await mkdtemp(join(tmpdir(), 'tablesight-models-'));
    bases = join(modelsFolder, 'bases.onnx');
    await copyFile(shipped('areas'), join(modelsFolder, 'areas.onnx'));
  });
  afterEach(() => rm(modelsFolder, { recursive: true }));

  it('a missing file', async () => {
    await expect(loadDetector({ modelsFolder })).rejects.toThrow(`${bases}: the model file is missing`);
  });

  it('a file that was cut short', async () => {
    await writeFile(bases, (await readFile(shipped('bases'))).subarray(0, 100_000));
    await expect(loadDetector({ modelsFolder })).rejects.toThrow(`${bases}: the file is damaged`);
  });

  it('a file whose weights were overwritten', async () => {
    await writeFile(bases, (await readFile(shipped('bases'))).fill(0x7e, 1_000_000, 1_000_400));
    await expect(loadDetector({ modelsFolder })).rejects.toThrow(`${bases}: its weights are damaged`);
  });

  it('another model', async () => {
    await copyFile(shipped('areas'), bases);
    await expect(loadDetector({ modelsFolder })).rejects.toThrow(`${bases}: this is not Tablesight's "bases" model`);
  });
});
