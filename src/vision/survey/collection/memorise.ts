import { pieceSchema } from '../../../game/fields';
import { clipBounds } from '../../../geometry/bounds';
import { outlineOf, type Footprint } from '../../../geometry/footprint';
import { movePiece, type Piece } from '../../../geometry/piece';
import { polygonCentroid } from '../../../geometry/polygon';
import type { Terrain } from '../../../geometry/terrain';
import { scale, subtract } from '../../../geometry/vector';
import type { Memory } from '../../../protocol/survey';
import { cellsBehind, seenBounds } from '../masks';
import { cosine, isSeen, lastLayerOf, LAYER_WIDTH, pictureOf, tokenAt, type Reading } from '../reading';
import { Planes } from '../../detector/planes';
import { TableColours } from './colours';

/** Inches kept round a thing, for the blocks of pixels that lie on its edge. */
const MARGIN = 1.5;
const MOST_TOKENS = 24;
/** Inches: what a false base is taken to carry. */
const PROP_HEIGHT = 1.2;

/** Tokens from all over the thing, leaving out those that are most like the mat. */
function tokensOn(solid: Pick<Terrain, 'outline' | 'height'>, reading: Reading): Map<number, Memory['spots'][number]> {
  const [view, picture] = [reading.views[0]!, pictureOf(reading)];
  const grid = new Planes(picture.bounds, 2.5, 0);
  const spots = [...cellsBehind(grid, solid, reading.camera)].map((cell) => grid.centerOf(cell));
  const seen = [...spots, polygonCentroid(solid.outline)].filter((at) => isSeen(picture, at));
  const likeMat = (token: number): number => cosine(view.directions, lastLayerOf(token), view.mat, lastLayerOf(0), 1);
  const tokens = [...new Map(seen.map((at) => [tokenAt(view, at), at]))].sort(([a], [b]) => likeMat(a) - likeMat(b));
  const telling = tokens.slice(0, Math.ceil(0.65 * tokens.length)).sort(([a], [b]) => a - b);
  const step = Math.max(1, telling.length / MOST_TOKENS);
  return new Map(Array.from({ length: Math.floor(telling.length / step) }, (_, i) => telling[Math.floor(i * step)]!));
}

/** How a piece, or a base that is scenery, looks on the surveyed table. Undefined if it is out of the picture. */
export function memorise(id: string, thing: Piece | Footprint, reading: Reading): Memory | undefined {
  const isPiece = 'kind' in thing;
  const solid = isPiece
    ? { outline: thing.footprint[0]!, height: thing.height }
    : { outline: outlineOf(thing, 0.03), height: PROP_HEIGHT };
  const tokens = tokensOn(solid, reading);
  if (tokens.size === 0) return undefined;
  const [middle, picture] = [polygonCentroid(solid.outline), pictureOf(reading)];
  const patch = picture.cut(clipBounds(picture.snapped(seenBounds(solid, reading.camera, MARGIN)), picture.bounds));
  const features = new Int8Array(tokens.size * LAYER_WIDTH);
  [...tokens.keys()].forEach((token, i) =>
    features.set(
      reading.views[0]!.directions.subarray(lastLayerOf(token), lastLayerOf(token) + LAYER_WIDTH),
      i * LAYER_WIDTH,
    ),
  );
  const [x, y, above] = reading.camera.position;
  // Without its id; and its place is measured afresh each time.
  const bare = isPiece && pieceSchema.omit({ uncertainty: true }).parse(thing);
  return {
    id,
    piece: bare ? movePiece(bare, scale(middle, -1)) : undefined,
    outline: solid.outline.map((corner) => subtract(corner, middle)),
    height: solid.height,
    eye: [x - middle[0], y - middle[1], above],
    patch: {
      corner: subtract([patch.bounds.minX, patch.bounds.minY], middle),
      width: patch.columns,
      pixels: Uint8Array.from(patch.data),
    },
    spots: [...tokens.values()].map((at) => subtract(at, middle)),
    features,
    mat: { colour: new TableColours(reading).median, features: reading.views[0]!.mat.slice(lastLayerOf(0)) },
  };
}
