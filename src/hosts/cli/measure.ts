import type { Command } from 'commander';
import { tableBounds } from '../../geometry/bounds';
import { defaultModelsFolder } from '../../storage/locations';
import { readPicture } from '../../storage/pictures';
import { calibrateFromFile } from '../../storage/setup-file';
import { loadDetector } from '../../vision/detector/load';
import { wholeCrop } from '../../vision/image';
import { printJson, printReport } from './print';

interface MeasureOptions {
  readonly setup: string;
  readonly models: string;
  readonly json?: boolean;
}

async function measure(photo: string, options: MeasureOptions): Promise<void> {
  const picture = await readPicture(photo);
  const { camera } = await calibrateFromFile(options.setup, { width: picture.width, height: picture.height });
  const detector = await loadDetector({ modelsFolder: options.models });
  const found = await detector.find(wholeCrop(picture), { camera, region: tableBounds(camera.table) });
  const report = { models: found.models.map((model, i) => ({ id: `m${i + 1}`, ...model })), terrain: found.terrain };
  (options.json ? printJson : printReport)(report);
}

export function addMeasureCommand(program: Command): void {
  program
    .command('measure')
    .description('find the models and terrain in a photo')
    .argument('<photo>', 'a JPEG, PNG or WebP picture of the table')
    .requiredOption('--setup <file>', "the table's size and its points in the picture")
    .option('--models <folder>', "the folder of the detector's ONNX files", defaultModelsFolder())
    .option('--json', 'print JSON')
    .action(measure);
}
