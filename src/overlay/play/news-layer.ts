import { spot } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import { labelSizes, wrapped, type Layer } from './styles';

/** In characters. */
const WIDTH = 30;

/** What the app has just inferred, in the middle of the table. Screens have it in their panel. */
export const newsLayer = (table: TableSize, text: string): Layer => ({
  lines: [],
  labels: [
    {
      beside: spot([table.width / 2, table.depth / 2]),
      text: wrapped(text, WIDTH),
      size: labelSizes(table).small,
      tone: 'white',
      subject: 'inferred',
      only: 'projector',
    },
  ],
});
