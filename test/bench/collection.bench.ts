// How well corrected pieces are known again, and pieces on a bare mat are found, on rendered clubs:
//   npx tsx test/bench/collection.bench.ts [CLUB…]
// `train.sh --nights` draws clubs. The default is the one in test/fixtures.
import { markPieces } from '../../scripts/refit/marking';
import { terrainOf } from '../../src/geometry/piece';
import { defaultModelsFolder } from '../../src/storage/disk/locations';
import { MOST_MEMORIES } from '../../src/storage/survey/collection';
import { Weights } from '../../src/storage/survey/weights';
import { learnTable } from '../../src/vision/detector/learned-table';
import { loadDetector } from '../../src/vision/detector/load';
import { wholeCrop } from '../../src/vision/image';
import { surveyTable } from '../../src/vision/survey/survey';
import { markRecognition, memoriesOf, readClub, strangers } from '../accuracy/nights';
import { report } from './report';

const [modelsFolder, weightsFile] = [defaultModelsFolder(), await new Weights().find()];
if (!weightsFile) throw new Error('Run `tablesight models` first.');
const fullCollectionMs = [];
let missedAmongMany = 0;
const detector = await loadDetector({ modelsFolder });
const [marks, laidOut] = [[], { 'live detector alone': [], 'bare mat, no weights': [], 'bare mat and weights': [] }];

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ['test/fixtures/club']) {
  const {
    bare,
    camera,
    nights: [first, ...others],
  } = await readClub(folder);
  const [job, bareMat] = [{ frame: first.frame, camera, modelsFolder }, learnTable(wholeCrop(bare), camera)];
  let reading;
  for (const [i, more] of [{}, { bareMat }, { bareMat, weightsFile }].entries()) {
    const survey = (await surveyTable({ ...job, ...more }, detector))!;
    Object.values(laidOut)[i].push(markPieces({ terrain: first.pieces }, survey.pieces.map(terrainOf)));
    reading = survey.reading;
  }
  const collection = memoriesOf(first, reading);
  for (const night of others) {
    const survey = await surveyTable({ ...job, frame: night.frame, weightsFile }, detector);
    marks.push(markRecognition(collection, night, survey));
    const full = [...collection, ...strangers(first, reading, MOST_MEMORIES - collection.length)];
    const start = performance.now();
    missedAmongMany += markRecognition(full, night, survey).missed.length;
    fullCollectionMs.push(performance.now() - start);
  }
}

const total = (key) => marks.reduce((sum, one) => sum + (one[key].length ?? one[key]), 0);
const share = (what, count, of, target = {}) => report(`${what} (${count} of ${of})`, (100 * count) / of, '%', target);
share('Corrected pieces recognised', total('known') - total('missed'), total('known'), { least: 95 });
const ruinsMissed = marks.flatMap(({ missed }) => missed).filter(({ kind }) => kind === 'ruin').length;
share('Corrected ruins recognised', total('ruins') - ruinsMissed, total('ruins'), { least: 95 });
share(`Recognised among ${MOST_MEMORIES}`, total('known') - missedAmongMany, total('known'), { least: 95 });
report(`Searching for ${MOST_MEMORIES}, slowest`, Math.max(...fullCollectionMs) / 1000, 's', { most: 8 });
share('Recognised, with corners within 0.5 in', total('wellPlaced'), total('known'));
share('Pieces taken for another', total('mistaken'), total('onTable'), { most: 1 });
share('False bases recognised', total('propsKnown'), total('props'), { least: 95 });
report('Miniatures taken for a false base', total('modelsLost'), '', { most: 0 });
console.log(`Not recognised: ${marks.flatMap(({ missed }) => missed.map(({ kind }) => kind)).join(', ')}`);
for (const [how, tables] of Object.entries(laidOut)) {
  const [found, real] = [tables.flatMap((one) => one.found), tables.flatMap((one) => one.real)];
  share(`Pieces found: ${how}`, found.filter(([, piece]) => piece).length, found.length);
  share(`Offers that are real: ${how}`, real.filter(Boolean).length, real.length);
}
