import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundsOf, growBounds } from '../../src/geometry/bounds';
import { centerOf, moveFootprint } from '../../src/geometry/footprint';
import { add, apart } from '../../src/geometry/vector';
import { calibrate } from '../../src/optics/calibrate';
import { cameraToTable, pixelsPerInch, tableToCamera } from '../../src/optics/camera';
import { rescaleSetup } from '../../src/optics/setup';
import { readPicture } from '../../src/storage/pictures/pictures';
import { readJson, scratchFolder } from '../support/app';
import { resized } from '../support/pictures';

export const SIZES = { '1080p': { width: 1920, height: 1080 }, '4K': { width: 3840, height: 2160 } };

const FOLDER = 'test/fixtures/tables/large-overhead';
export const PHOTO = `${FOLDER}/photo.jpg`;
export const MOVING_UNIT = 'unit-17';
const MOVE = [-5, 5.2] as const;
const SLEEVE = [70, 80, 130];

/**
 * A rendered 72x48 in table with 154 models. `places` are its pictures before and after a unit of eleven moves 7 in, made
 * by exchanging the pixels of each model with those of its new place; in `arm`, a sleeve hides both places.
 * The 4K pictures are the 1080p ones enlarged.
 */
export async function busyTable(image = SIZES['1080p']) {
  const truth = readJson(`${FOLDER}/truth.json`);
  const setup = rescaleSetup({ ...readJson(`${FOLDER}/setup.json`), image: SIZES['1080p'] }, image);
  const { camera } = calibrate(setup, image);
  const before = resized(await readPicture(PHOTO), image);
  const [after, arm] = [0, 1].map(() => ({ ...before, data: before.data.slice() }));

  const movers = truth.models.filter(({ unit }) => unit === MOVING_UNIT).map(({ footprint }) => footprint);
  const centers = movers.map(centerOf);
  const [from, to] = [centers[0], add(centers[0], MOVE)].map((point) => tableToCamera(camera, point).map(Math.round));
  const shift = 4 * ((to[1] - from[1]) * image.width + to[0] - from[0]);
  const hidden = growBounds(boundsOf([...centers, ...centers.map((center) => add(center, MOVE))]), 1.2);
  const reach = 20 * pixelsPerInch(camera, centers[0]);
  for (let y = Math.floor(from[1] - reach / 2); y < image.height; y++) {
    for (let x = Math.floor(from[0] - reach); x < from[0] + reach; x++) {
      const [at, place] = [4 * (y * image.width + x), cameraToTable(camera, [x, y])];
      if (place[0] > hidden.minX && place[0] < hidden.maxX && place[1] > hidden.minY) arm.data.set(SLEEVE, at);
      if (centers.every((center) => apart(center, place) > 0.8)) continue;
      after.data.set(before.data.subarray(at, at + 4), at + shift);
      after.data.set(before.data.subarray(at + shift, at + shift + 4), at);
    }
  }
  const moved = movers.map((footprint) => moveFootprint(footprint, add(centerOf(footprint), MOVE)));
  return { setup, camera, truth, places: [before, after], arm, unit: [movers, moved] };
}

/** A data folder with a game in which the table's models are in their units. */
export function folderWithGame({ setup, truth }) {
  const units = [...Map.groupBy(truth.models, ({ unit }) => unit)].map(([id, models]) => ({
    id,
    side: models[0].side,
    leader: models[0].id,
    awareness: 12,
    weaponRange: 24,
    models: models.map(({ id, footprint }) => ({ id, footprint })),
  }));
  const terrain = truth.terrain.map(({ kind, outline, height }) => ({ kind, outline, height }));
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'game.json'),
    JSON.stringify({ format: 1, ruleset: 'm42', table: setup.table, terrain, units }),
  );
  return folder;
}
