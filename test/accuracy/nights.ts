import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pieceFrom, terrainOf } from '../../src/geometry/piece';
import { polygonCentroid } from '../../src/geometry/polygon';
import { apart } from '../../src/geometry/vector';
import { readPicture } from '../../src/storage/pictures/pictures';
import { calibrateFromFile } from '../../src/storage/rig/setup-file';
import { memorise } from '../../src/vision/survey/collection/memorise';
import { recognise } from '../../src/vision/survey/collection/recognise';

/** One club's terrain on several nights, as `train.sh --nights` draws it. `bare` is the first night's mat. */
export async function readClub(folder: string) {
  const bare = await readPicture(join(folder, 'bare.jpg'));
  const { camera, setup } = await calibrateFromFile(join(folder, 'setup.json'), bare);
  const truths = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
  const nights = await Promise.all(
    truths.map(async ({ terrain, poses, models }, night) => ({
      frame: await readPicture(join(folder, `${night}.jpg`)),
      models,
      pieces: poses.filter(({ name }) => name.startsWith('piece')).map(({ name }, i) => ({ name, ...terrain[i] })),
      props: poses.filter(({ name }) => name.startsWith('prop')),
    })),
  );
  return { bare, camera, setup, nights };
}

/** What is remembered if the players correct every piece of a night, and dismiss every false base. */
export const memoriesOf = ({ pieces, props }, reading) => [
  ...pieces.map((piece) => memorise(piece.name, pieceFrom(piece), reading)!),
  ...props.map(({ name, at }) => memorise(name, { shape: 'round', center: at, diameterMm: 32 }, reading)!),
];

/** Memories of pieces that are on no table: a night's own, in other paint and with their features rearranged. */
export function strangers(night, reading, count: number) {
  const own = memoriesOf(night, reading);
  const turned = (values, by: number) => values.map((_, i) => values[(i + by) % values.length]);
  return Array.from({ length: count }, (_, i) => {
    const { patch, features, ...rest } = own[i % own.length];
    const pixels = turned(patch.pixels, ((1 + (i % 2)) * patch.pixels.length) / 3);
    const others = turned(features, 1 + (i % 383));
    // Half of each token stays, so that it still looks somewhat like terrain.
    const mixed = features.map((value, at) => (at % 2 ? value : others[at]));
    return { ...rest, id: `stranger-${i}`, patch: { ...patch, pixels }, features: mixed };
  });
}

/** The mean distance from each true corner to the nearest found one, so that a symmetrical piece may be turned. */
const cornerError = (truth, found) =>
  truth.reduce((sum, corner) => sum + Math.min(...found.map((other) => apart(corner, other))), 0) / truth.length;

/** A piece is recognised if it comes back as itself, and well placed if its corners are within half an inch. */
export function markRecognition(collection, night, { reading, pieces: found }) {
  const { pieces, props } = recognise(collection, reading, found.map(terrainOf));
  const isOn = (truth, { footprint }) => apart(polygonCentroid(truth.outline), polygonCentroid(footprint[0])) < 2;
  const known = night.pieces.filter(({ name }) => collection.some(({ id }) => id === name));
  const backAs = (truth) => pieces.find((one) => one.memory === truth.name && isOn(truth, one));
  return {
    known: known.length,
    ruins: known.filter(({ kind }) => kind === 'ruin'),
    missed: known.filter((truth) => !backAs(truth)),
    wellPlaced: known.filter((truth) => backAs(truth) && cornerError(truth.outline, backAs(truth).footprint[0]) <= 0.5)
      .length,
    onTable: night.pieces.length,
    mistaken: pieces.filter((one) => !night.pieces.some((truth) => truth.name === one.memory && isOn(truth, one))),
    props: night.props.length,
    propsKnown: night.props.filter(({ at }) => props.some((place) => apart(place, at) < 0.6)).length,
    modelsLost: night.models.filter(
      ({ footprint: { center } }) => center && props.some((at) => apart(at, center) < 0.6),
    ).length,
  };
}
