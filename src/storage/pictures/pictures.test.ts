import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/app';
import { encodeJpeg } from '../../../test/support/jpeg';
import { decodePicture, encodePng, listPictures, readPicture } from './pictures';

/** Four grey quarters, given in reading order. */
function quarters(levels, width, height) {
  const data = new Uint8Array(width * height * 4).map((_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    return at % 4 === 3 ? 255 : levels[Number(x >= width / 2) + 2 * Number(y >= height / 2)];
  });
  return { width, height, data };
}
const cornersOf = ({ width, height, data }) =>
  [0, width - 1, (height - 1) * width, height * width - 1].map((pixel) => Math.round(data[4 * pixel + 1] / 60));

function withOrientation(jpeg, orientation) {
  const tiff = `4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000`.replaceAll(' ', '');
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(`ffe10022457869660000${tiff}`, 'hex'), jpeg.subarray(2)]);
}

describe('reading pictures', () => {
  const stored = quarters([60, 120, 180, 240], 96, 64);

  it('reads a PNG exactly', async () => {
    expect([...(await decodePicture(await encodePng(stored))).data]).toEqual([...stored.data]);
  });

  it.each([
    [1, [1, 2, 3, 4]],
    [2, [2, 1, 4, 3]],
    [3, [4, 3, 2, 1]],
    [4, [3, 4, 1, 2]],
    [5, [1, 3, 2, 4]],
    [6, [3, 1, 4, 2]],
    [7, [4, 2, 3, 1]],
    [8, [2, 4, 1, 3]],
  ])('turns a phone photo with EXIF orientation %d upright', async (orientation, corners) => {
    const picture = await decodePicture(withOrientation(await encodeJpeg(stored), orientation));
    expect([picture.width, cornersOf(picture)]).toEqual([orientation < 5 ? 96 : 64, corners]);
  });

  it('reads a WebP, a grey PNG and a grey JPEG like the colour picture', async () => {
    for (const name of ['quarters.webp', 'quarters-grey.png', 'quarters-grey.jpg']) {
      expect(cornersOf(await readPicture(`test/pictures/${name}`)), name).toEqual([1, 2, 3, 4]);
    }
  });

  it('turns a WebP by its EXIF orientation', async () => {
    expect(cornersOf(await readPicture('test/pictures/quarters-turned.webp'))).toEqual([3, 1, 4, 2]);
  });

  it('names the kinds that it cannot read, and does not call them damaged', async () => {
    await expect(readPicture('test/pictures/quarters.heic')).rejects.toThrow('HEIC pictures cannot be read');
    await expect(readPicture('test/pictures/quarters-cmyk.jpg')).rejects.toThrow('CMYK picture');
  });

  async function claiming(width, height) {
    const png = Buffer.from(await encodePng(stored));
    png.writeUInt32BE(width, 16);
    png.writeUInt32BE(height, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    return png;
  }

  it('refuses a picture over 100 megapixels from its header alone', async () => {
    await expect(decodePicture(await claiming(20_000, 10_000))).rejects.toThrow(
      '20000x10000 pixels, over the limit of 100 megapixels',
    );
  });

  it('refuses a picture that the memory cannot hold, and says what would fit', async () => {
    vi.spyOn(process, 'constrainedMemory').mockReturnValueOnce(2 ** 30);
    await expect(decodePicture(await claiming(11_000, 9000))).rejects.toThrow(
      'needs 1.6 GB of memory, but only 1.1 GB can be had; shrink it to 51 megapixels',
    );
  });

  it('refuses any picture that is cut off, in plain words', async () => {
    const files = [await encodeJpeg(stored), await encodePng(stored)];
    const cut = fc.asyncProperty(
      fc.constantFrom(...files),
      fc.double({ min: 0, max: 0.9, noNaN: true }),
      (file, share) =>
        expect(decodePicture(file.slice(0, share * file.length)))
          .rejects.toThrow(/empty|damaged/)
          .then(() => true),
    );
    await fc.assert(cut, { numRuns: 60 });
  });

  it('lists a folder’s pictures in natural order, whatever their letter case', async () => {
    const folder = scratchFolder();
    for (const name of ['10.JPG', '2.jpeg', '._2.jpeg', 'Thumbs.db', '1.png']) writeFileSync(join(folder, name), '');
    expect((await listPictures(folder)).map((path) => basename(path))).toEqual(['1.png', '2.jpeg', '10.JPG']);
  });
});
