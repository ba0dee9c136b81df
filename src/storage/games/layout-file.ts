import { join } from 'node:path';
import { z } from 'zod';
import { isEmpty, LAYOUT_FORMAT, layoutSchema, strayIn, type Layout } from '../../game/table/layout';
import { areaOf } from '../../geometry/region';
import { conform, decodeJson } from '../disk/json';
import { migrate } from '../migrations/migrations';
import { SavedFile } from '../disk/saved-file';

export const MAX_LAYOUT_BYTES = 2 ** 20;

/** It tells a layout from a game or an army, which have formats of their own. */
const KIND = 'layout';

export const layoutText = (layout: Layout): string =>
  `${JSON.stringify({ tablesight: KIND, format: LAYOUT_FORMAT, ...layout })}\n`;

/** Throws an error that names the field at fault. */
export function parseLayout(bytes: Uint8Array): Layout {
  if (bytes.length > MAX_LAYOUT_BYTES) throw new Error(`a layout can be at most ${MAX_LAYOUT_BYTES / 2 ** 20} MB`);
  const data = decodeJson(bytes);
  if (!conform(z.object({ tablesight: z.literal(KIND).optional() }), data).tablesight)
    throw new Error(`it is not a layout, which has "tablesight": "${KIND}"`);
  const layout = conform(layoutSchema, migrate(data, []));
  if (isEmpty(layout)) throw new Error('it has no terrain, objectives or zones');
  const flat = layout.terrain.findIndex(({ footprint }) => areaOf(footprint[0]!) === 0);
  if (flat >= 0) throw new Error(`terrain[${flat}].footprint encloses nothing`);
  const stray = strayIn(layout);
  if (stray) throw new Error(stray);
  return layout;
}

const librarySchema = z.object({ format: z.literal(LAYOUT_FORMAT), layouts: z.array(layoutSchema) });

/** The file that holds the players' layouts. */
export const layoutsFile = (folder: string): SavedFile<z.infer<typeof librarySchema>> =>
  new SavedFile(join(folder, 'layouts.json'), (data) => conform(librarySchema, migrate(data, [])));
