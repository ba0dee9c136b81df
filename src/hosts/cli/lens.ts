import { Command } from 'commander';
import { FileError } from '../../storage/disk/files';
import { listPictures, readPicture, readPictureSized } from '../../storage/pictures/pictures';
import { findLensBoard, fitLens, type BoardView } from '../../vision/setup/lens-board';
import { jsonOption } from './options';
import { printJson, printTable } from './print';
import { warnOf } from './warnings';

const LEAST_VIEWS = 3;

async function measureLens(folder: string, { json }: { json?: boolean }): Promise<void> {
  const paths = await listPictures(folder);
  const { width, height } = await readPicture(paths[0]!);
  const views: BoardView[] = [];
  for (const path of paths) {
    const view = await findLensBoard(await readPictureSized(path, { width, height }));
    if (view) views.push(view);
    else warnOf(path, 'the lens board was not found');
  }
  if (views.length < LEAST_VIEWS) {
    throw new FileError(
      folder,
      `the lens board shows in ${views.length} pictures, and at least ${LEAST_VIEWS} are needed`,
    );
  }
  const fit = await fitLens(views, { width, height });
  if (json) return printJson({ views: views.length, ...fit });
  printTable([
    ['views', 'focal length (px)', 'distortion', 'reprojection error (px)'],
    [String(views.length), fit.focalPx.toFixed(1), fit.distortion.toFixed(4), fit.reprojectionError.toFixed(2)],
  ]);
}

export const lensCommand = new Command('lens')
  .description("measure a camera's lens from pictures of the lens board")
  .argument('<folder>', 'pictures of the board from different sides')
  .addOption(jsonOption())
  .action(measureLens);
