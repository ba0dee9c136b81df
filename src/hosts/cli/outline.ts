import { Command, InvalidArgumentError } from 'commander';
import { polygonCentroid } from '../../geometry/polygon';
import { areaOf } from '../../geometry/region';
import type { CameraPixel } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import { cameraToTable } from '../../optics/camera';
import { FileError } from '../../storage/disk/files';
import { surveyModelsFor } from '../../storage/disk/locations';
import { readPicture } from '../../storage/pictures/pictures';
import { calibrateFromFile } from '../../storage/rig/setup-file';
import { Weights } from '../../storage/survey/weights';
import { wholeCrop } from '../../vision/image';
import { loadOutliner } from '../../vision/survey/outliner';
import { readTable } from '../../vision/survey/read-table';
import { Tapper } from '../../vision/survey/taps';
import { readThresholds } from '../../vision/survey/thresholds';
import { NO_WEIGHTS } from './models';
import { jsonOption, modelsOption, setupOption } from './options';
import { describeStoreys, printJson, printTable } from './print';

interface OutlineOptions {
  readonly setup: string;
  readonly at: readonly CameraPixel[];
  readonly models: string;
  readonly json?: boolean;
}

function withPixel(text: string, earlier: readonly CameraPixel[] = []): CameraPixel[] {
  const [x, y, ...rest] = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  if (Number.isFinite(x) && Number.isFinite(y) && rest.length === 0) return [...earlier, [x!, y!]];
  throw new InvalidArgumentError('Give a pixel as X,Y, such as 640,360.');
}

function printPieces(taps: readonly CameraPixel[], pieces: readonly (Terrain | null)[]): void {
  const figures = ({ outline, height }: Terrain): string[] =>
    [...polygonCentroid(outline), height, areaOf(outline)].map((value) => value.toFixed(2));
  printTable([
    ['tap', 'terrain', 'x', 'y', 'height', 'area', 'walls and floors'],
    ...pieces.map((piece, i) => [
      taps[i]!.join(),
      ...(piece ? [piece.kind, ...figures(piece), describeStoreys(piece)] : ['none']),
    ]),
  ]);
}

async function outline(photo: string, { setup, at, models, json }: OutlineOptions): Promise<void> {
  const picture = await readPicture(photo);
  const { width, height } = picture;
  const outside = at.find(([x, y]) => x < -0.5 || y < -0.5 || x > width || y > height);
  if (outside) throw new FileError(photo, `--at ${outside.join()} is outside the picture, which is ${width}x${height}`);
  const { camera } = await calibrateFromFile(setup, picture);
  const weightsFile = await new Weights().find();
  if (!weightsFile) throw new Error(NO_WEIGHTS);
  const modelsFolder = surveyModelsFor(models);
  const [thresholds, outliner] = [await readThresholds(modelsFolder), await loadOutliner(modelsFolder)];
  const reading = await readTable(wholeCrop(picture), camera, { modelsFolder, weightsFile });
  const tapper = new Tapper(reading, outliner, thresholds);
  const terrain: (Terrain | null)[] = [];
  for (const pixel of at) terrain.push((await tapper.outline(cameraToTable(camera, pixel))) ?? null);
  if (json) printJson({ terrain });
  else printPieces(at, terrain);
}

export const outlineCommand = new Command('outline')
  .description('outline the piece of terrain under each of some taps on a photo')
  .argument('<photo>', 'a JPEG, PNG or WebP picture of the table')
  .addOption(setupOption())
  .requiredOption('--at <x,y>', "a tap, in the photo's pixels; repeat it for more", withPixel)
  .addOption(modelsOption())
  .addOption(jsonOption())
  .action(outline);
