// How well the table's edges, its outline and its size are found:
//   npx tsx test/bench/set-up.bench.ts [FOLDER] [--no-scale]
// Each folder in FOLDER holds photo.jpg and setup.json.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { CameraPixel } from '../../src/geometry/spaces';
import { apart } from '../../src/geometry/vector';
import { cameraToTable, tableToCamera, type Camera } from '../../src/optics/camera';
import { findEdges, findTable } from '../../src/optics/find-table';
import { landmarksOf, resizeSetup } from '../../src/optics/setup';
import { defaultModelsFolder } from '../../src/storage/disk/locations';
import { readPicture } from '../../src/storage/pictures/pictures';
import { calibrateFromFile } from '../../src/storage/rig/setup-file';
import { draftFrom, fitDraft } from '../../src/ui/setup/draft';
import { loadDetector } from '../../src/vision/detector/load';
import { checkScale } from '../../src/vision/setup/scale-check';

/** Sizes that a player might leave in by mistake, as multiples of the true one. */
const FACTORS = [1, 0.5, 1 / 1.36, 1.36, 2];

const { values, positionals } = parseArgs({ options: { 'no-scale': { type: 'boolean' } }, allowPositionals: true });
const [root = 'test/fixtures/tables'] = positionals;
const detector = await loadDetector({ modelsFolder: defaultModelsFolder() });

/** In inches. A middle counts only across its edge. */
function worstMiss(camera: Camera, pixels: readonly CameraPixel[] | undefined): number | string {
  if (!pixels) return 'declined';
  const misses = landmarksOf(camera.table).map(({ inches }, i) => {
    const place = cameraToTable(camera, pixels[i]!);
    const across = (i + 1) % 2;
    return i < 4 ? apart(place, inches) : Math.abs(place[across]! - inches[across]!);
  });
  return Number(Math.max(...misses).toFixed(2));
}

const rows: Record<string, Record<string, number | string>> = {};
for (const { name } of readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const picture = await readPicture(join(root, name, 'photo.jpg'));
  const { camera, setup } = await calibrateFromFile(join(root, name, 'setup.json'), picture);
  const corners = landmarksOf(setup.table)
    .slice(0, 4)
    .map(({ inches }) => tableToCamera(camera, inches));
  const fromClicks = (pixelsOff: number): number | string => {
    const clicks = corners.map(([x, y], i): CameraPixel => {
      const angle = 2.4 * (i + 4 * Object.keys(rows).length);
      return [x + pixelsOff * Math.cos(angle), y + pixelsOff * Math.sin(angle)];
    });
    return worstMiss(camera, findEdges(picture, clicks));
  };
  const { width, depth } = setup.table;
  const outline = findTable(picture);
  const row = (rows[`${name} ${width}x${depth}`] = {
    'exact clicks': fromClicks(0),
    '3 px off': fromClicks(3),
    '6 px off': fromClicks(6),
    'no click': worstMiss(camera, outline),
  });
  if (values['no-scale']) continue;
  const image = { width: picture.width, height: picture.height };
  const guess = outline && fitDraft({ ...draftFrom(undefined, image), pixels: outline }, image).setup;
  const guessed = guess && (await checkScale(picture, guess, detector));
  const size = guessed && guessed.state !== 'unknown' && guessed.likeliest;
  Object.assign(row, { 'no tape': size ? `${size.width}x${size.depth}` : 'unknown' });
  for (const factor of FACTORS) {
    const given = resizeSetup(setup, { width: width * factor, depth: depth * factor });
    const verdict = await checkScale(picture, given, detector);
    const said = verdict.state === 'wrong' ? `${verdict.likeliest.width}x${verdict.likeliest.depth}` : verdict.state;
    Object.assign(row, { [`given x${factor.toFixed(2)}`]: said });
  }
}
console.log('The worst of the eight points, in inches; then what the bases say of each wrong size.');
console.table(rows);
