import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { isDoubtful } from '../../game/board/miniature';
import { terrainOf } from '../../geometry/piece';
import type { Camera } from '../../optics/camera';
import { inchGrid } from '../../overlay/grid';
import { floating, layOutLabels } from '../../overlay/label-layout';
import { measureOverlay } from '../../overlay/measure';
import { closedLine } from '../../overlay/play/outlines';
import type { Shape } from '../../overlay/shapes';
import { aboutFile } from '../../storage/disk/files';
import { surveyModelsFor } from '../../storage/disk/locations';
import { encodePng, readPicture } from '../../storage/pictures/pictures';
import { calibrateFromFile } from '../../storage/rig/setup-file';
import { Weights } from '../../storage/survey/weights';
import { learnTable } from '../../vision/detector/learned-table';
import { loadDetector } from '../../vision/detector/load';
import { standOnFloors } from '../../vision/detector/place-base';
import { drawShapes } from '../../vision/draw-shapes';
import { wholeCrop, type Picture } from '../../vision/image';
import { checkScale } from '../../vision/setup/scale-check';
import { facesOf } from '../../vision/survey/masks';
import { surveyTable } from '../../vision/survey/survey';
import { NO_WEIGHTS } from './models';
import { jsonOption, modelsOption, setupOption } from './options';
import { printJson, printReport, type TableReport } from './print';
import { warnOf, warnOfScale } from './warnings';

interface MeasureOptions {
  readonly setup: string;
  readonly empty?: string;
  readonly bare?: string;
  readonly overlay?: string;
  readonly models: string;
  readonly json?: boolean;
}

function reportShapes(camera: Camera, { models, terrain }: TableReport): Shape[] {
  const { table } = camera;
  const seen = models.map((model) => ({ ...model, state: 'seen' as const }));
  const names = [
    ...models.map(({ id, footprint }) => ({ beside: footprint, text: id, size: 0.5, tone: 'white' as const })),
    ...terrain.map(({ kind, outline }) => ({
      beside: { shape: 'polygon' as const, points: outline },
      text: kind,
      size: 0.6,
      tone: 'orange' as const,
    })),
  ];
  const footprints = models.map(({ footprint }) => footprint);
  return [
    ...inchGrid(table, 'grey', 6),
    ...terrain.map(({ outline }) => closedLine(outline, { tone: 'orange', width: 0.08 })),
    ...terrain
      .flatMap((piece) => facesOf(piece, camera))
      .map((face) => closedLine(face, { tone: 'orange', width: 0.04 })),
    ...layOutLabels([...floating(names), ...measureOverlay(table, seen, { ring: 0 })], footprints, table),
  ];
}

async function writeOverlay(path: string, picture: Picture, camera: Camera, report: TableReport): Promise<void> {
  const png = await encodePng(await drawShapes(picture, camera, reportShapes(camera, report)));
  await aboutFile(path, () => writeFile(path, png));
}

async function learnFrom(photo: string, setup: string): Promise<Picture> {
  const picture = await readPicture(photo);
  return learnTable(wholeCrop(picture), (await calibrateFromFile(setup, picture)).camera);
}

async function findWeights(): Promise<string | undefined> {
  const file = await new Weights().find();
  if (!file) console.error(`tablesight: warning: ${NO_WEIGHTS}. Until then, most real terrain is missed.`);
  return file;
}

async function measure(photo: string, options: MeasureOptions): Promise<void> {
  const picture = await readPicture(photo);
  const { camera, setup, warnings } = await calibrateFromFile(options.setup, picture);
  for (const { message } of warnings) warnOf(options.setup, message);
  const learned = options.empty === undefined ? undefined : await learnFrom(options.empty, options.setup);
  const detector = await loadDetector({ modelsFolder: options.models });
  const bareMat = options.bare === undefined ? undefined : await learnFrom(options.bare, options.setup);
  const weightsFile = await findWeights();
  const job = { frame: picture, camera, modelsFolder: surveyModelsFor(options.models), weightsFile, learned, bareMat };
  const { models, pieces, live } = (await surveyTable(job, detector))!;
  const terrain = pieces.map((piece) => ({ ...terrainOf(piece), doubtful: piece.doubtful ?? false }));
  const report = {
    models: standOnFloors(camera, models, pieces).map((model, i) => ({
      id: `m${i + 1}`,
      ...model,
      doubtful: isDoubtful(model),
    })),
    terrain,
  };
  if (options.overlay !== undefined) await writeOverlay(options.overlay, picture, camera, report);
  (options.json ? printJson : printReport)(report);
  warnOfScale(options.setup, setup.table, await checkScale(picture, setup, detector, live.peaks));
}

export const measureCommand = new Command('measure')
  .description('find the models and terrain in a photo')
  .argument('<photo>', 'a JPEG, PNG or WebP picture of the table')
  .addOption(setupOption())
  .option('--overlay <file>', 'also write the photo as a PNG, with what was found drawn on it')
  .option('--empty <photo>', 'the same view with terrain but no models; rules out scenery that looks like a base')
  .option('--bare <photo>', 'the same view of the mat with nothing on it; whatever differs is terrain or a model')
  .addOption(modelsOption())
  .addOption(jsonOption())
  .action(measure);
