import { expect, it, vi } from 'vitest';
import { tableBounds } from '../geometry/bounds';
import { distanceBetween } from '../geometry/distance';
import { readPicture } from '../storage/pictures/pictures';
import { calibrateFromFile } from '../storage/rig/setup-file';
import { wholeCrop } from './image';

it('falls back on WebAssembly where the native build does not load, says so, and finds the same models', async () => {
  const picture = await readPicture('demo/frames/1-deployed.jpg');
  const { camera } = await calibrateFromFile('demo/setup.json', picture);
  const find = async () => {
    const detector = await (await import('./detector/load')).loadDetector({ modelsFolder: 'models' });
    const { models } = await detector.find(wholeCrop(picture), { camera, region: tableBounds(camera.table) });
    return models.map(({ footprint }) => footprint);
  };
  const warn = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const usual = await find();

  vi.resetModules();
  vi.doMock('onnxruntime-node', () => Promise.reject(new Error('no binary for this machine')));
  const fallback = await find();
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('WebAssembly'));
  expect(usual.length).toBeGreaterThan(30);
  expect(fallback).toHaveLength(usual.length);
  const ranges = (footprints) =>
    footprints.map((footprint) => distanceBetween(usual[0], footprint)).sort((a, b) => a - b);
  expect(ranges(fallback)).toEqual(ranges(usual).map((range) => expect.closeTo(range, 2)));
});

it('names the cause, and on Windows the runtime that is missing', async () => {
  vi.resetModules();
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  // The mocker wraps a factory's own error, so this one is thrown as the module is awaited.
  vi.doMock('onnxruntime-node', () => {
    let awaited = 0;
    return {
      get then() {
        if (awaited++ === 0) return undefined;
        throw new Error('The specified module could not be found.\r\nonnxruntime_binding.node');
      },
    };
  });
  const { loadOnnxRuntime } = await import('./onnx-runtime');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const { warning } = await loadOnnxRuntime().finally(() => platform.mockRestore());
  expect(warning).toMatch(/\(The specified module could not be found\.\).*Visual C\+\+/);
});
