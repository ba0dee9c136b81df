import { strToU8, zipSync } from 'fflate';
import { isStanding, type Miniature } from '../../game/board/miniature';
import type { Terrain } from '../../geometry/terrain';
import type { Setup } from '../../optics/setup';
import { grab, type Feed } from '../capture/feed';
import { download, timeStamp } from '../widgets/download';

/** Saves the present frame with the corrected models and accepted terrain, in the form that the trainer reads. */
export async function exportFrame(
  feed: Feed,
  setup: Setup,
  models: readonly Miniature[],
  terrain: readonly Terrain[],
): Promise<void> {
  const photo = await grab(feed, setup.image).canvas.convertToBlob({ type: 'image/jpeg', quality: 0.95 });
  const truth = {
    format: 1,
    models: models
      .filter(isStanding)
      .map(({ id, footprint, elevation, state }) => ({ id, footprint, elevation, inView: state === 'seen' ? 1 : 0 })),
    terrain: terrain.map(({ kind, outline, height }) => ({ kind, outline, height })),
  };
  const json = (value: unknown): Uint8Array => strToU8(JSON.stringify(value));
  const files = {
    'photo.jpg': new Uint8Array(await photo.arrayBuffer()),
    'setup.json': json({ format: 1, ...setup }),
    'truth.json': json(truth),
  };
  download(`table-${timeStamp()}.zip`, zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>);
}
