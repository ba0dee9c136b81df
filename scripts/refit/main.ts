// Fits the survey's thresholds to a set of its weights, on labelled photos that those were not trained on.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { median } from '../../src/geometry/median';
import { NO_WEIGHTS } from '../../src/hosts/cli/models';
import { cameraToTable } from '../../src/optics/camera';
import { messageOf } from '../../src/protocol/refusal';
import { shippedPath } from '../../src/storage/disk/locations';
import { Weights } from '../../src/storage/survey/weights';
import { loadDetector } from '../../src/vision/detector/load';
import { wholeCrop } from '../../src/vision/image';
import { offersAmong, tryCores } from '../../src/vision/survey/find-pieces';
import { evidenceFor, logitFrom, searchForCandidates } from '../../src/vision/survey/judge-models';
import { loadOutliner, type Outliner } from '../../src/vision/survey/outliner';
import { readTable } from '../../src/vision/survey/read-table';
import { Tapper } from '../../src/vision/survey/taps';
import { readThresholds, THRESHOLDS_FILE, type Thresholds } from '../../src/vision/survey/thresholds';
import { fitBases, fitPieces, joinMarks, recallOf, shareOf, type Trial } from './fit';
import { markFloors, markWalls, ruinsInView } from './mark-storeys';
import { agreementOf, labelledPieces, markModels, markPieces } from './marking';
import { readPhotos } from './photos';

interface Options {
  readonly models: string;
  readonly sources?: string[];
  readonly measureOnly?: boolean;
}

async function runTrials(folder: string, { models, sources }: Options, outliner: Outliner): Promise<Trial[]> {
  const weightsFile = await new Weights().find();
  if (!weightsFile) throw new Error(NO_WEIGHTS);
  const [detector, trials] = [await loadDetector({ modelsFolder: models }), [] as Trial[]];
  for await (const { name, frame, camera, labels } of readPhotos(folder, sources)) {
    console.error(name);
    const reading = await readTable(wholeCrop(frame), camera, { modelsFolder: models, weightsFile });
    const live = await detector.find(wholeCrop(frame), searchForCandidates(camera));
    const found = live.models;
    const candidates = markModels(labels, found).flatMap((isReal, i) =>
      isReal === undefined ? [] : { ...evidenceFor(found[i]!, reading), isReal },
    );
    trials.push({ labels, reading, tried: await tryCores(reading, outliner), candidates, live });
  }
  if (trials.length === 0) throw new Error(`${folder}: holds no labelled photos${sources ? ' of those sources' : ''}`);
  return trials;
}

async function report(trials: readonly Trial[], outliner: Outliner, thresholds: Thresholds): Promise<void> {
  const offers = trials.map(({ tried, reading, live }) => offersAmong(tried, reading, thresholds, live));
  const marks = joinMarks(trials.map(({ labels }, i) => markPieces(labels, offers[i]!)));
  const ruins = trials.map(({ labels, reading }) => ruinsInView(labels, reading));
  const walls = ruins.map((own, i) => markWalls(own, offers[i]!));
  const found = marks.found.flatMap(([truth, piece]) => (piece ? [{ truth, piece }] : []));
  const overlaps: number[] = [];
  for (const { labels, reading } of trials) {
    for (const { tap, outline } of labelledPieces(labels).filter(({ tap }) => tap)) {
      const piece = await new Tapper(reading, outliner, thresholds).outline(cameraToTable(reading.camera, tap!));
      overlaps.push(piece ? agreementOf(outline, piece.outline) : 0);
    }
  }
  const bases = trials.flatMap(({ candidates }) => candidates).filter((one) => logitFrom(one, thresholds.bases) >= 0);
  const figures = {
    'pieces found': recallOf(marks),
    'offers that are real': shareOf(marks.real),
    'right kind': shareOf(found.map(({ truth, piece }) => (truth.kinds ?? [truth.kind]).includes(piece.kind))),
    'right height': shareOf(
      found.map(({ truth, piece }) => Math.abs(piece.height - truth.height) <= Math.max(1, truth.height / 2)),
    ),
    'lines that a wall stops': shareOf(walls.flatMap(({ stopped }) => stopped)),
    'lines that are clear': shareOf(walls.flatMap(({ clear }) => clear)),
    'floors found': shareOf(ruins.flatMap((own, i) => markFloors(own, offers[i]!))),
    'outlined by one tap': shareOf(overlaps.map((overlap) => overlap >= 0.5)),
    'median overlap of a tap': median(overlaps),
    'bases found': bases.filter(({ isReal }) => isReal).length / trials.flatMap(({ labels }) => labels.models).length,
    'bases that are real': shareOf(bases.map(({ isReal }) => isReal)),
  };
  for (const [name, value] of Object.entries(figures)) console.log(`${name}: ${value.toFixed(3)}`);
  for (const kind of new Set(marks.found.map(([truth]) => truth.kinds?.[0] ?? truth.kind))) {
    const own = marks.found.filter(([truth]) => (truth.kinds?.[0] ?? truth.kind) === kind);
    console.log(`${kind}: ${own.filter(([, piece]) => piece).length} of ${own.length} found`);
  }
}

async function refit(folder: string, options: Options): Promise<void> {
  const outliner = await loadOutliner(options.models);
  const trials = await runTrials(folder, options, outliner);
  let thresholds = await readThresholds(options.measureOnly ? options.models : shippedPath('models'));
  if (!options.measureOnly) {
    const bases = fitBases(trials.flatMap(({ candidates }) => candidates));
    thresholds = { format: 1, ...fitPieces(trials, thresholds), bases };
    await writeFile(join(options.models, THRESHOLDS_FILE), `${JSON.stringify(thresholds, null, 2)}\n`);
  }
  console.log(JSON.stringify(thresholds));
  await report(trials, outliner, thresholds);
}

await new Command('npm run refit --')
  .argument('<photos>', 'a folder of folders, each with photo.jpg, setup.json and truth.json')
  .requiredOption('--models <folder>', `the networks; ${THRESHOLDS_FILE} is written beside them`)
  .option('--sources <names...>', 'use only the photos of these people: those that training held out')
  .option('--measure-only', 'keep the thresholds that are there')
  .action(refit)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
