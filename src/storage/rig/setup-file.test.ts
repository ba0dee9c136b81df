import fc from 'fast-check';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { apart } from '../../geometry/vector';
import { tableToCamera } from '../../optics/camera';
import { FileError } from '../disk/files';
import { calibrateFromFile, readSetupFile } from './setup-file';

const SAMPLE = 'calibration/sample-setup.json';
const { format, ...clean } = JSON.parse(readFileSync(SAMPLE, 'utf8'));
const text = JSON.stringify({ format, ...clean }, null, 2);
const path = join(scratchFolder(), 'setup.json');
const read = (content) => (writeFileSync(path, content), readSetupFile(path));

describe('the set-up file', () => {
  it('reads the same under any mix of the ways that people save it', async () => {
    const habits = [
      (s) => s.replaceAll('\n', '\r\n'),
      (s) => s.replace(/"(table|width|cameraHeight|pixel)"/g, (key) => key.toUpperCase()),
      (s) => s.replace('"depth": 30', '"depth": "30\\""'),
      (s) => s.replace('309.7', '"309,7"'),
      (s) => s.replace('{', '{ // café table\n'),
      (s) => s.replace(/\]\s*}$/, '],}'),
    ];
    const encodings = [
      (s) => s,
      (s) => `\ufeff${s}`,
      (s) => Buffer.from(`\ufeff${s}`, 'utf16le'),
      (s) => Buffer.from(s, 'latin1'),
    ];
    const property = fc.asyncProperty(fc.subarray(habits), fc.constantFrom(...encodings), async (chosen, encode) => {
      expect(await read(encode(chosen.reduce((edited, habit) => habit(edited), text)))).toEqual(clean);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  it.each([
    ['', 'the file is empty'],
    [text.slice(0, 60), 'not valid JSON at line'],
    [text.replace('"table"', '"mat"'), 'table is missing'],
    [text.replace('"width": 44', '"width": "1120 mm"'), 'table.width'],
    [text.replace('"format": 1', '"format": 2'), 'from a newer Tablesight'],
    [JSON.stringify({ ...clean, points: clean.points.slice(0, 3) }), 'at least 4 points'],
  ])('names the file and the cause of fault %#', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
    await expect(read(content)).rejects.toThrow(path);
  });

  it('gives a calibration or a FileError for any numbers', async () => {
    const pixel = fc.tuple(fc.integer({ min: -500, max: 2500 }), fc.integer({ min: -500, max: 1500 }));
    const property = fc.asyncProperty(fc.nat(7), pixel, async (index, moved) => {
      writeFileSync(
        path,
        JSON.stringify({ ...clean, points: clean.points.with(index, { ...clean.points[index], pixel: moved }) }),
      );
      const result = await calibrateFromFile(path, clean.image).catch((error) => error);
      expect(result instanceof FileError ? /point|corner/i.test(result.reason) : result.worstError <= 0.3).toBe(true);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it('is refused past 20 MB', async () => {
    truncateSync(path, 21 * 2 ** 20);
    await expect(readSetupFile(path)).rejects.toThrow('over the limit of 20 MB');
  });

  it('is rescaled for another resolution, and refused for another shape of picture', async () => {
    const { camera } = await calibrateFromFile(SAMPLE, { width: 3840, height: 2160 });
    expect(apart(tableToCamera(camera, [0, 0]), [2 * 309.7 + 0.5, 2 * 100.5 + 0.5])).toBeLessThan(1);
    await expect(calibrateFromFile(SAMPLE, { width: 1600, height: 1200 })).rejects.toThrow('a different shape');
  });
});

it('refuses a set-up with no `image` for a picture that it was plainly not made on, and says why', async () => {
  const { image = { width: 1920, height: 1080 }, ...bare } = clean;
  writeFileSync(path, JSON.stringify(bare));
  const times = (factor: number) =>
    calibrateFromFile(path, { width: image.width * factor, height: image.height * factor });
  await expect(times(1)).resolves.toBeDefined();
  for (const factor of [4 / 3, 2])
    await expect(times(factor)).rejects.toThrow(/size of picture.*a smaller one.*"image"/);
  for (const factor of [2 / 3, 5 / 6]) await expect(times(factor)).rejects.toThrow(/a larger one/);
});
