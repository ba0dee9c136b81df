import { strToU8, zipSync } from 'fflate';
import { isStanding, type Miniature } from '../../game/board/miniature';
import { terrainOf, type Piece } from '../../geometry/piece';
import type { Terrain } from '../../geometry/terrain';
import type { Setup } from '../../optics/setup';
import { grab, type Feed } from '../capture/feed';
import { download, timeStamp } from '../widgets/download';

/** Walls that nobody has drawn or checked are no label: the ruin would pass for one that has none, or the camera's. */
export function labelOf(piece: Piece): Terrain {
  const { uncertainty, walls, floors, ...flat } = terrainOf(piece);
  const isVouchedFor = !piece.unchecked && (piece.parts.length > 0 || uncertainty !== undefined);
  return walls && isVouchedFor ? { ...flat, walls, floors } : flat;
}

/** Saves the present frame with the corrected models and accepted terrain, in the form that the trainer reads. */
export async function exportFrame(
  feed: Feed,
  setup: Setup,
  models: readonly Miniature[],
  terrain: readonly Piece[],
): Promise<void> {
  const photo = await grab(feed, setup.image).canvas.convertToBlob({ type: 'image/jpeg', quality: 0.95 });
  const truth = {
    format: 1,
    models: models
      .filter(isStanding)
      .map(({ id, footprint, elevation, state }) => ({ id, footprint, elevation, inView: state === 'seen' ? 1 : 0 })),
    terrain: terrain.map(labelOf),
  };
  const json = (value: unknown): Uint8Array => strToU8(JSON.stringify(value));
  const files = {
    'photo.jpg': new Uint8Array(await photo.arrayBuffer()),
    'setup.json': json({ format: 1, ...setup }),
    'truth.json': json(truth),
  };
  download(`table-${timeStamp()}.zip`, zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>);
}
