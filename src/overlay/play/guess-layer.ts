import { groupsWithin } from '../../game/units/clusters';
import { isGuessed, type Miniature } from '../../game/board/miniature';
import type { TableSize } from '../../geometry/spaces';
import { clamp } from '../../geometry/vector';
import type { LabelRequest } from '../label-layout';
import { haloOf, widened } from './outlines';
import { labelSizes, type Layer } from './styles';

/** Inches. The ring keeps the projector's light off the base, and does not swallow the whole unit. */
const [LEAST_MARGIN, MOST_MARGIN] = [0.3, 1.5];

const marginOf = ({ uncertainty }: Miniature<string>): number => clamp(uncertainty, LEAST_MARGIN, MOST_MARGIN);

/** On every display: a dashed ring, as wide as the doubt, round each model that the camera has guessed at. */
export function guessLayer(table: TableSize, miniatures: readonly Miniature<string>[]): Layer {
  const guessed = miniatures.filter(isGuessed);
  const groups = groupsWithin(guessed, 2 * LEAST_MARGIN).map((ids) => guessed.filter(({ id }) => ids.includes(id)));
  const [tone, size] = ['orange', labelSizes(table).small] as const;
  return {
    lines: groups.flatMap((group) =>
      haloOf(
        group.map(({ footprint }) => footprint),
        Math.max(...group.map(marginOf)),
        { tone, width: 0.13, dashed: true },
      ),
    ),
    labels: groups.map(([first]): LabelRequest => {
      return { beside: widened(first!.footprint, LEAST_MARGIN), text: '?', size, tone, subject: `guess-${first!.id}` };
    }),
  };
}
