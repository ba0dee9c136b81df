import { Command, InvalidArgumentError } from 'commander';
import { GrayDecoder, patternsFor } from '../../optics/gray-code';
import type { ImageSize } from '../../optics/lens';
import { aboutFile, FileError } from '../../storage/disk/files';
import { listPictures, readPicture, readPictureSized } from '../../storage/pictures/pictures';
import { greyOf } from '../../vision/image';
import { fitProjectorToCamera } from '../../vision/setup/projector-fit';
import { jsonOption } from './options';
import { printTable } from './print';

function parseSize(text: string): ImageSize {
  const [width = 0, height = 0] = /^(\d+)\s*[x×*]\s*(\d+)$/i.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 64 && Math.max(width, height) <= 16384) return { width, height };
  throw new InvalidArgumentError('Give the width and height in pixels, such as 1920x1080.');
}

async function align(folder: string, { projector, json }: { projector: ImageSize; json?: boolean }): Promise<void> {
  const bits = { columns: Math.ceil(Math.log2(projector.width)), rows: Math.ceil(Math.log2(projector.height)) };
  const patterns = patternsFor(bits);
  const paths = await listPictures(folder);
  // The white and black pictures at the end add nothing to each pattern's own inverse.
  if (paths.length !== patterns.length + 2) {
    const { width, height } = projector;
    throw new FileError(
      folder,
      `a ${width}x${height} projector takes ${patterns.length + 2} pictures, and there are ${paths.length}`,
    );
  }
  const { width, height } = await readPicture(paths[0]!);
  const decoder = new GrayDecoder({ width, height });
  const read = async (index: number): Promise<Uint8Array> =>
    greyOf(await readPictureSized(paths[index]!, { width, height }));
  for (let i = 0; i < patterns.length; i += 2) decoder.add(patterns[i]!, await read(i), await read(i + 1));

  const coded = { width: 2 ** bits.columns, height: 2 ** bits.rows };
  const homography = await aboutFile(folder, () => fitProjectorToCamera(decoder, coded));
  if (json) return console.log(JSON.stringify({ homography }));
  console.log('Projector pixels to camera pixels:');
  printTable(homography.map((row) => row.map((value) => value.toPrecision(7))));
}

export const alignCommand = new Command('align')
  .description("map projector pixels to camera pixels, from pictures of Gray-code patterns in OpenCV's order")
  .argument('<folder>', 'the pictures, in name order')
  .requiredOption('--projector <size>', "the projector's resolution, such as 1024x768", parseSize)
  .addOption(jsonOption())
  .action(align);
