import type { PlacedUnit } from '../../game/game';
import { modelsOnTable } from '../../game/units/units';
import { centerOf, type Footprint } from '../../geometry/footprint';
import type { Point, TableSize } from '../../geometry/spaces';
import { add } from '../../geometry/vector';
import { graveDoubts } from '../../rules/doubt/trial';
import type { Verdict } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
import { envelopeOf, HALO, openLine, rimOf, widened } from './outlines';
import { DOUBT_STYLE, labelSizes, styleOf, type Layer } from './styles';
import { labelAnchor } from './table-layer';

/** What one enemy unit could do to a ghost, and the ghost to it. */
export interface Prospect {
  readonly enemy: PlacedUnit;
  readonly theirs: Verdict;
  readonly ours: Verdict;
  readonly seesIt: boolean;
  readonly shootsIt: boolean;
  readonly charge?: string;
  readonly isTarget: boolean;
}

const CROSS = 0.4;

const isUnsure = (verdict: Verdict): boolean => graveDoubts(verdict).length > 0;

export const prospectTone = ({ theirs, shootsIt, charge, seesIt }: Prospect): Tone =>
  isUnsure(theirs) && !charge ? DOUBT_STYLE.tone : shootsIt || charge ? 'vermilion' : seesIt ? 'yellow' : 'grey';

export const ghostRims = (footprints: readonly Footprint[]): Line[] =>
  footprints.map((footprint) => rimOf(footprint, { tone: 'white', width: 0.08, fill: 0.45, only: 'screen' }));

/** A projected circle on an empty spot would look like a base to the camera. */
const crossOn = (center: Point): Line[] =>
  [CROSS, -CROSS].map((dy) =>
    openLine([add(center, [-CROSS, -dy]), add(center, [CROSS, dy])], { tone: 'white', width: 0.1, only: 'projector' }),
  );

export function ghostLayer(
  table: TableSize,
  footprints: readonly Footprint[],
  path: readonly Point[],
  prospects: readonly Prospect[],
): Layer {
  const size = labelSizes(table).small;
  const lines = prospects.flatMap((prospect): Line[] => {
    const { enemy, theirs, ours, seesIt, shootsIt, charge, isTarget } = prospect;
    const tone = prospectTone(prospect);
    const bases = modelsOnTable(enemy).map(({ footprint }) => footprint);
    return [
      ...(seesIt || shootsIt || charge ? envelopeOf(bases, HALO, { tone, width: 0.11 }) : []),
      ...(isTarget && !shootsIt ? [openLine(ours.sightLine, { tone: styleOf(ours).tone, width: 0.06 })] : []),
      ...(shootsIt ? [openLine(theirs.sightLine, { tone, width: 0.06 })] : []),
    ];
  });
  const labels = prospects.flatMap((prospect): LabelRequest[] => {
    const { enemy, theirs, ours, seesIt, shootsIt, charge, isTarget } = prospect;
    const beside = widened(labelAnchor(enemy), HALO);
    const text = [isUnsure(theirs) ? 'may shoot' : shootsIt ? 'shoots' : seesIt && 'sees', charge && 'charges']
      .filter(Boolean)
      .join(', ');
    return [
      ...(text
        ? [{ beside, unit: enemy.id, text, size, tone: prospectTone(prospect), subject: `ghost-${enemy.id}` }]
        : []),
      ...(isTarget
        ? [{ beside, unit: enemy.id, text: `${styleOf(ours).symbol} target`, size, tone: styleOf(ours).tone }]
        : []),
    ];
  });
  return {
    lines: [
      ...lines,
      ...(path.length > 1 ? [openLine(path, { tone: 'white', width: 0.07, dashed: true })] : []),
      ...footprints.map((footprint) => rimOf(footprint, { tone: 'white', width: 0.05, dashed: true, only: 'screen' })),
      ...footprints.map(centerOf).flatMap(crossOn),
    ],
    labels,
  };
}
