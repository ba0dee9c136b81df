import type { Measurement } from '../../game/measuring';
import type { Movement } from '../../game/movement';
import { REAL_MOVE } from '../../game/board';
import { centerOf, spot } from '../../geometry/footprint';
import type { TableSize } from '../../geometry/spaces';
import { lerp } from '../../geometry/vector';
import type { Ruleset } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import { haloOf, openLine, rimOf, ringOn } from './outlines';
import { labelSizes, type Layer } from './styles';
import { HALO } from './verdict-layer';

/** Where each model stood, how far it has gone, how far the unit may go, and who has strayed. */
export function movementLayer(table: TableSize, { strides, reach, outOfCoherency }: Movement): Layer {
  const { small: size } = labelSizes(table);
  const moved = strides.filter(({ distance }) => distance > REAL_MOVE);
  const strayed = strides.filter(({ model }) => outOfCoherency.includes(model)).map(({ to }) => to);
  const origins = strides.map(({ from }) => from);
  return {
    lines: [
      ...(reach ? ringOn(table, origins, reach, { tone: 'green', width: 0.09, dashed: true }) : []),
      ...moved.flatMap(({ from, to, tooFar }) => [
        // A projected circle on an empty spot would look like a base to the camera.
        rimOf(from, { tone: 'white', width: 0.05, dashed: true, only: 'screen' }),
        openLine([centerOf(from), centerOf(to)], { tone: tooFar ? 'vermilion' : 'white', width: 0.05 }),
      ]),
      ...haloOf(strayed, HALO, { tone: 'orange', width: 0.14 }),
    ],
    labels: [
      ...strayed.map((beside): LabelRequest => ({ beside, text: '! coherency', size, tone: 'orange' })),
      ...moved.map(({ to, distance, tooFar, model }): LabelRequest => {
        const text = `${tooFar ? '! ' : ''}${distance.toFixed(1)}″`;
        return { beside: to, text, size, tone: tooFar ? 'vermilion' : 'white', subject: model };
      }),
    ],
  };
}

export function measurementLayer(table: TableSize, ruleset: Ruleset, { from, gap }: Measurement): Layer {
  const stroke = { tone: 'yellow', width: 0.12 } as const;
  if (!gap) {
    const marked = from.footprints.map((footprint) =>
      'diameterMm' in footprint ? { ...footprint, diameterMm: footprint.diameterMm || 2 } : footprint,
    );
    return { lines: haloOf(marked, HALO, stroke), labels: [] };
  }
  const text = `${ruleset.range(gap.distance)}″`;
  const beside = spot(lerp(gap.from, gap.to, 0.5));
  return {
    lines: [openLine([gap.from, gap.to], stroke)],
    labels: [{ beside, text, size: labelSizes(table).large, tone: 'yellow', subject: 'measurement' }],
  };
}
