import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

  it('forgets the oldest when it is full', async () => {
    const folder = scratchFolder();
    const collection = new Collection(folder);
    for (let i = 0; i <= MOST_MEMORIES; i++) await collection.keep(memory(`m${1000 + i}`));
    expect(readdirSync(folder).sort()).toEqual(collection.all().map(({ id }) => `${id}.json`));
    expect([collection.size, collection.all()[0].id]).toEqual([MOST_MEMORIES, 'm1001']);
  });
});
