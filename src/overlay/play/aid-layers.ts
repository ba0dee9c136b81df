import type { Measurement } from '../../game/board/measuring';
import type { Movement, Stride } from '../../game/board/movement';
import type { Board } from '../../game/board/board';
import type { ModelId } from '../../game/ids';
import type { Gap } from '../../geometry/distance';
import { spot, type Footprint } from '../../geometry/footprint';
import type { Point, TableSize } from '../../geometry/spaces';
import { SAME_PLACE } from '../../geometry/same-place';
import { lengthText, limitText, strideText, type Tape } from '../../geometry/tape';
import { add, lerp, rotate } from '../../geometry/vector';
import type { Ruleset } from '../../rules/ruleset';
import type { LabelRequest } from '../label-layout';
import { HALO, haloOf, openLine, rimOf, ringOn } from './outlines';
import { labelSizes, type Layer } from './styles';

/** The distance of the model that is most at fault, or else that went farthest, and what the unit may go. */
function worstStride(tape: Tape, moved: readonly Stride[], reach: number | undefined, size: number): LabelRequest[] {
  const faultOf = ({ noWay, tooFar }: Stride): number => (noWay ? 2 : Number(tooFar));
  const [worst] = moved.toSorted((a, b) => faultOf(b) - faultOf(a) || b.distance - a.distance);
  if (!worst) return [];
  const limit = worst.cap ?? reach;
  const length = `${strideText(tape, worst.distance)}${limit ? ` of ${limitText(tape, limit)}` : ''}`;
  const text = worst.noWay ? '! no way' : `${worst.tooFar ? '! ' : ''}${length}`;
  return [{ beside: worst.to, text, size, tone: faultOf(worst) > 0 ? 'vermilion' : 'white', subject: 'move' }];
}

/** Where each model stood, the way that it went, how far the unit may go, and who has strayed. */
export function movementLayer(table: TableSize, tape: Tape, { strides, reach, outOfCoherency }: Movement): Layer {
  const { small, large } = labelSizes(table);
  const moved = strides.filter(({ distance }) => distance > SAME_PLACE);
  const strayed = strides.filter(({ model }) => outOfCoherency.includes(model)).map(({ to }) => to);
  const origins = strides.map(({ from }) => from);
  const ring = reach ? ringOn(table, origins, reach, { tone: 'white', width: 0.09, dashed: true }) : [];
  return {
    lines: [
      ...ring,
      ...moved.flatMap(({ from, path, tooFar, noWay }) => [
        // A projected circle on an empty spot would look like a base to the camera.
        rimOf(from, { tone: 'white', width: 0.05, dashed: true, only: 'screen' }),
        openLine(path, { tone: tooFar || noWay ? 'vermilion' : 'white', width: 0.05 }),
      ]),
      ...haloOf(strayed, HALO, { tone: 'orange', width: 0.14 }),
    ],
    labels: [
      ...worstStride(tape, moved, reach, (small + large) / 2),
      ...strayed
        .slice(0, 1)
        .map((beside): LabelRequest => ({ beside, text: '! coherency', size: small, tone: 'orange' })),
    ],
  };
}

/** The models that a question is about. */
export interface Asked {
  readonly models: readonly ModelId[];
  readonly asksForLeader?: boolean;
  readonly spots?: readonly { readonly letter: string; readonly at: Point }[];
}

/** Inches from the middle of the diamond that marks a spot to its corners. */
export const SPOT_RADIUS = 0.55;

export const spotFootprint = (at: Point): Footprint => ({
  shape: 'polygon',
  points: [0, 1, 2, 3].map((i) => add(at, rotate<'table'>([SPOT_RADIUS, 0], (i * Math.PI) / 2))),
});

export function questionLayer({ game, miniatures }: Board, { models, asksForLeader, spots = [] }: Asked): Layer {
  const footprints = models.flatMap((id) => miniatures.get(id)?.footprint ?? []);
  const [style, { small, large }] = [{ tone: 'yellow', only: 'screen' } as const, labelSizes(game.table)];
  return {
    lines: [
      ...haloOf(footprints, 0.18, { ...style, width: 0.1, dashed: true }),
      ...spots.map(({ at }) => rimOf(spotFootprint(at), { ...style, width: 0.08, fill: 0.45 })),
    ],
    labels: [
      ...spots.map(({ letter, at }) => {
        return { ...style, text: letter, size: large, beside: spotFootprint(at), subject: `spot-${letter}` };
      }),
      ...(asksForLeader && footprints[0]
        ? [{ ...style, text: 'Which leads?', size: small, beside: footprints[0] }]
        : []),
    ],
  };
}

export function measurementLayer(table: TableSize, ruleset: Ruleset, { from, gap, legs, unsure }: Measurement): Layer {
  const stroke = { tone: 'yellow', width: 0.12 } as const;
  if (!gap) {
    const marked = from.figures.map(({ footprint }) =>
      'diameterMm' in footprint ? { ...footprint, diameterMm: footprint.diameterMm || 2 } : footprint,
    );
    return { lines: haloOf(marked, HALO, stroke), labels: [] };
  }
  const { large, small } = labelSizes(table);
  const middleOf = (leg: Gap): Footprint => spot(lerp(leg.from, leg.to, 0.5));
  const total = {
    text: lengthText(ruleset.tape, gap.distance, gap.error) + (unsure ? '?' : ''),
    size: large,
    subject: 'measurement',
  };
  // Whole inches would not add up to the total.
  const parts = legs.map((leg) => ({
    beside: middleOf(leg),
    text: strideText(ruleset.tape, leg.distance),
    size: small,
  }));
  const labels =
    legs.length > 1 ? [{ ...total, beside: spot(gap.to) }, ...parts] : [{ ...total, beside: middleOf(gap) }];
  return {
    lines: [openLine([gap.from, ...legs.map(({ to }) => to)], stroke)],
    labels: labels.map((label) => ({ ...label, tone: 'yellow' })),
  };
}
