import type { Bounds } from '../geometry/bounds';
import { spot } from '../geometry/footprint';
import type { TableSize } from '../geometry/spaces';
import { floating } from './label-layout';
import { labelSizes } from './play/styles';
import type { Shape } from './shapes';

/** A reason not to believe the camera, in a region or everywhere. */
interface Warning {
  readonly name: string;
  readonly region?: Bounds;
}

/** Marks the regions that cannot be trusted. The projector writes only at the table's edge, away from what is judged. */
export function trustOverlay(
  table: TableSize,
  warnings: readonly Warning[],
  paused: boolean,
  facing: 'top' | 'bottom',
): Shape[] {
  if (warnings.length === 0) return [];
  const [size, tone] = [labelSizes(table).small, 'orange'] as const;
  const regions = warnings.flatMap(({ name, region }): Shape[] => {
    if (!region) return [];
    const { minX, minY, maxX, maxY } = region;
    const points = [
      [minX, minY],
      [maxX, minY],
      [maxX, maxY],
      [minX, maxY],
    ] as const;
    return [
      { kind: 'line', points, closed: true, dashed: true, width: 0.12, fill: 0.12, tone, only: 'screen' },
      ...floating([
        { beside: spot([(minX + maxX) / 2, minY]), text: name, size, tone, only: 'screen', subject: 'warning' },
      ]),
    ];
  });
  const text = `${paused ? 'Ranges paused' : 'Poor picture'}: ${[...new Set(warnings.map(({ name }) => name))].join(', ')}`;
  return [...regions, { kind: 'label', at: [table.width / 2, size], text, size, tone, facing, only: 'projector' }];
}
