import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { pieceFrom } from '../../geometry/piece';
import { Collection, MOST_MEMORIES } from './collection';

const outline = [
  [-1, -1],
  [2, -1],
  [0, 3],
];
const features = Int8Array.from({ length: 384 }, (_, i) => (i % 255) - 127);
const built = {
  walls: [{ from: outline[0], to: outline[1], height: 3, windows: true }],
  floors: [{ outline, height: 2 }],
};
const memory = (id) => ({
  id,
  piece: { ...pieceFrom({ kind: 'ruin', outline, height: 3, ...built }), traits: ['dense'] },
  outline,
  height: 3,
  eye: [10, -4, 50],
  patch: { corner: [-2, -2], width: 2, pixels: Uint8Array.from({ length: 18 }, (_, i) => 14 * i) },
  spots: [[0.5, 0.5]],
  features,
  mat: { colour: [90, 120, 60], features },
});

async function reopened(folder) {
  const collection = new Collection(folder);
  return { troubles: await collection.load(), memories: collection.all() };
}

async function savedFile() {
  const folder = scratchFolder();
  await new Collection(folder).keep(memory('a'));
  return { folder, path: join(folder, 'a.json'), text: readFileSync(join(folder, 'a.json'), 'utf8') };
}

describe('a collection', () => {
  it('comes back whole, also after an editor has saved it with a BOM and CRLF', async () => {
    const { folder, path, text } = await savedFile();
    expect(await reopened(folder)).toEqual({ troubles: [], memories: [memory('a')] });
    writeFileSync(path, `\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`);
    expect(await reopened(folder)).toEqual({ troubles: [], memories: [memory('a')] });
  });

  it('names a file that is cut off or from a later version, and leaves it alone', async () => {
    const { folder, text } = await savedFile();
    const damage = fc.oneof(
      fc.nat(text.length - 1).map((length) => text.slice(0, length)),
      fc.constantFrom(text.replace('"format":1', '"format":2'), text.replace('"width":2', '"width":5')),
    );
    const property = fc.asyncProperty(damage, async (damaged) => {
      writeFileSync(join(folder, 'b.json'), damaged);
      expect(await reopened(folder)).toEqual({
        troubles: [expect.stringContaining('b.json: ')],
        memories: [memory('a')],
      });
      expect(readFileSync(join(folder, 'b.json'), 'utf8')).toBe(damaged);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it('keeps hundreds, and when it is full refuses one more but not a correction', async () => {
    const folder = scratchFolder();
    const collection = new Collection(folder);
    await Promise.all(Array.from({ length: MOST_MEMORIES }, (_, i) => collection.keep(memory(`m${1000 + i}`))));
    await expect(collection.keep(memory('new'))).rejects.toThrow('the collection is full, with 1000');
    await collection.keep({ ...memory('m1000'), height: 5 });
    const { memories } = await reopened(folder);
    expect([memories.length, memories[0].id, memories[0].height]).toEqual([1000, 'm1000', 5]);
  });

  it('reads back a piece that covers the largest table', async () => {
    const folder = scratchFolder();
    const patch = { corner: [-72, -72], width: 1500, pixels: new Uint8Array(3 * 1500 * 1500) };
    await new Collection(folder).keep({ ...memory('a'), patch });
    const { troubles, memories } = await reopened(folder);
    expect([troubles, memories[0].patch.pixels.length]).toEqual([[], patch.pixels.length]);
  });
});
