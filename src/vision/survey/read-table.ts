import { boundsContain, tableBounds } from '../../geometry/bounds';
import { median } from '../../geometry/median';
import type { Camera } from '../../optics/camera';
import { leanOver } from '../detector/network';
import { Planes } from '../detector/planes';
import { rectify } from '../detector/rectify';
import type { Crop } from '../image';
import { openGraph, type Graph } from './graphs';
import { CELLS_PER_INCH, CHANNELS, directionsOf, isSeen, MAP, planesOfView, BUILT } from './reading';
import type { Reading, ViewReading } from './reading';
import { addFromView } from './resample';
import { boundsOfView, cameraOfView, eyeIn, fromView, surveyedBounds, TILE, tileStarts, tilesIn } from './viewpoint';
import { TOKEN_INCHES, viewpointsFor, type Framing, type Viewpoint } from './viewpoint';

/** Two scales and both hands, since the networks' slips differ between them. */
const FRAMINGS: [Framing, ...Framing[]] = [
  { zoom: 1, mirrored: false },
  { zoom: 1.25, mirrored: true },
  { zoom: 0.8, mirrored: true },
  { zoom: 1, mirrored: true },
];

export interface SurveyFiles {
  readonly modelsFolder: string;
  /** The backbone's published weights. */
  readonly weightsFile: string;
  /** Views after the first are left out if they would take the backbone past this. */
  readonly mostMs?: number;
}

/** A tile's say in a token grows over this many tokens from its edge. */
const FADE = 8;
const sayAt = (token: number): number => Math.min(token + 0.5, TILE - 0.5 - token, FADE) ** 2;

async function featuresOf(
  backbone: Graph,
  picture: Planes,
  view: Viewpoint,
  onTile: () => void,
): Promise<Float32Array> {
  const features = new Float32Array(view.rows * view.columns * CHANNELS);
  const [lefts, tops] = [tileStarts(view.columns), tileStarts(view.rows)];
  const shareOf = (starts: number[], start: number, token: number): number =>
    sayAt(token) /
    starts.map((other) => start + token - other).reduce((sum, at) => sum + (at >= 0 && at < TILE ? sayAt(at) : 0), 0);
  for (const top of tops) {
    for (const left of lefts) {
      const [minX, minY, side] = [left * TOKEN_INCHES, top * TOKEN_INCHES, TILE * TOKEN_INCHES];
      const cut = picture.cut({ minX, minY, maxX: minX + side, maxY: minY + side });
      const [tile] = await backbone.run({ picture: cut }, ['features']);
      for (let token = 0; token < TILE * TILE; token++) {
        const [column, row] = [token % TILE, Math.floor(token / TILE)];
        const share = shareOf(lefts, left, column) * shareOf(tops, top, row);
        const to = ((top + row) * view.columns + left + column) * CHANNELS;
        for (let i = 0; i < CHANNELS; i++) features[to + i]! += share * tile[token * CHANNELS + i]!;
      }
      onTile();
    }
  }
  return features;
}

function medianToken(features: Float32Array, picture: Planes, view: Viewpoint, camera: Camera): Float32Array {
  const tokens = new Planes(picture.bounds, 1 / TOKEN_INCHES, 1);
  const onTable = [...tokens.data.keys()].filter((token) => {
    const at = tokens.centerOf(token);
    return token % 7 === 0 && isSeen(picture, at) && boundsContain(tableBounds(camera.table), fromView(view, at));
  });
  return Float32Array.from({ length: CHANNELS }, (_, channel) =>
    median(onTable.map((token) => features[token * CHANNELS + channel]!)),
  );
}

function atTrueHeights(storeys: Planes, { zoom }: Viewpoint): Planes {
  const heights = storeys.data.subarray(BUILT.wallHeight * storeys.rows * storeys.columns);
  heights.set(heights.map((height) => height / zoom));
  return storeys;
}

/** The heavy part of a survey. `onProgress` gets the share that is done. */
export async function readTable(
  frame: Crop,
  camera: Camera,
  { modelsFolder, weightsFile, mostMs = Infinity }: SurveyFiles,
  onProgress: (share: number) => void = () => undefined,
): Promise<Reading> {
  const viewpoints = viewpointsFor(camera, FRAMINGS);
  const tiles = viewpoints.reduce((sum, view) => sum + tilesIn(view), 0);
  const trunk = await openGraph(modelsFolder, 'survey-trunk');
  const backbone = await openGraph(modelsFolder, 'survey-backbone', weightsFile);
  const maps = new Planes(surveyedBounds(camera), CELLS_PER_INCH, Object.keys(MAP).length);
  const storeys = new Planes(maps.bounds, CELLS_PER_INCH, Object.keys(BUILT).length);
  const views: ViewReading[] = [];
  const startMs = performance.now();
  let done = 0;
  for (const view of viewpoints) {
    if (done > 0 && ((performance.now() - startMs) * (done + tilesIn(view))) / done > mostMs) continue;
    const picture = rectify(frame, cameraOfView(view, camera), boundsOfView(view));
    const features = await featuresOf(backbone, picture, view, () => onProgress(++done / tiles));
    const mat = medianToken(features, picture, view, camera);
    const inputs = {
      features: { data: features, dims: [1, view.rows, view.columns, CHANNELS] },
      mat: { data: mat, dims: [1, CHANNELS] },
      picture: picture.halved(),
      lean: leanOver(picture.bounds, 1 / TOKEN_INCHES, eyeIn(view, camera)),
    };
    const [own, coarse, fine, built] = await trunk.run(inputs, ['maps', 'coarse', 'fine', 'storeys']);
    addFromView(storeys, atTrueHeights(planesOfView(view, 2, built), view), view, 1);
    addFromView(maps, planesOfView(view, 2, own), view, 1);
    views.push({ ...view, directions: directionsOf(features), mat: directionsOf(mat), coarse, fine });
  }
  await Promise.all([backbone.release(), trunk.release()]);
  const meanOf = ({ data }: Planes): Float32Array => data.map((sum) => sum / views.length);
  const sharp = rectify(frame, camera, maps.bounds);
  return {
    camera,
    picture: sharp.halved().data,
    sharpPicture: sharp.data,
    maps: meanOf(maps),
    storeys: meanOf(storeys),
    views,
  };
}
