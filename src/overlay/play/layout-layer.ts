import type { Game } from '../../game/game';
import type { Layout } from '../../game/table/layout';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { capitalised } from '../../game/words/wording';
import { spot } from '../../geometry/footprint';
import { isPresetPart, type Piece } from '../../geometry/piece';
import { middleOf, type Placement } from '../../geometry/placement';
import type { Point } from '../../geometry/spaces';
import { strideText, type Tape } from '../../geometry/tape';
import { add, apart, rotate, scale, subtract } from '../../geometry/vector';
import type { LabelRequest } from '../label-layout';
import type { Line, Tone } from '../shapes';
import { marksLayer } from './marks-layer';
import { closedLine, openLine } from './outlines';
import { labelSizes, shortened, type Layer } from './styles';

export const PLACEMENT_TONES: Readonly<Record<Placement['state'], Tone>> = {
  placed: 'green',
  off: 'orange',
  turned: 'orange',
  absent: 'white',
};

/** What is left to do about a piece. */
export function adviceOn(tape: Tape, { state, distance, degrees = 0 }: Placement): string {
  if (state === 'off') return `${strideText(tape, distance)} off`;
  if (state === 'turned') return `turn ${Math.abs(degrees)}° ${degrees > 0 ? '↻' : '↺'}`;
  return state === 'placed' ? '✓' : 'not found';
}

const ARROWHEAD = 0.8;
const MARKER = 0.8;

function arrow(from: Point, to: Point): Line[] {
  const back = scale(subtract(from, to), ARROWHEAD / apart(from, to));
  const stroke = { tone: 'orange', width: 0.12 } as const;
  return [
    openLine([from, to], stroke),
    openLine([add(to, rotate(back, 0.5)), to, add(to, rotate(back, -0.5))], stroke),
  ];
}

const diamond = ([x, y]: Point): Point[] => [
  [x, y - MARKER],
  [x + MARKER, y],
  [x, y + MARKER],
  [x - MARKER, y],
];

/** Where each piece, objective and zone of a layout belongs, and the pieces that are somewhere else. */
export function layoutLayer(
  game: Game,
  tape: Tape,
  { objectives, zones }: Layout,
  places: readonly Placement[],
  extra: readonly Piece[],
): Layer {
  const size = labelSizes(game.table).small;
  const marks = marksLayer({ ...game, zones }, []);
  const lines = places.flatMap(({ wanted, state, from }): Line[] => {
    const tone = PLACEMENT_TONES[state];
    const built = wanted.parts.filter((part) => part.bottom === 0 && !isPresetPart(wanted, part));
    return [
      ...wanted.footprint.map((ring) => closedLine(ring, { tone, width: 0.14 })),
      ...built.flatMap(({ region }) => region.map((ring) => closedLine(ring, { tone, width: 0.05 }))),
      ...(state === 'off' ? arrow(from!, middleOf(wanted)) : []),
    ];
  });
  const labels = places.map((place): LabelRequest => {
    const name = capitalised(TERRAIN_NAMES[place.wanted.kind]);
    const text = place.state === 'absent' ? name : `${name} ${adviceOn(tape, place)}`;
    return { beside: spot(middleOf(place.wanted)), text, size, tone: PLACEMENT_TONES[place.state] };
  });
  return {
    lines: [
      ...marks.lines,
      ...extra.map(({ footprint }) => closedLine(footprint[0]!, { tone: 'vermilion', width: 0.08, dashed: true })),
      ...lines,
      ...objectives.map(({ at }) => closedLine(diamond(at), { tone: 'yellow', width: 0.1 })),
    ],
    labels: [
      ...labels,
      ...extra.map((piece): LabelRequest => ({
        beside: spot(middleOf(piece)),
        text: 'Not in the layout',
        size,
        tone: 'vermilion',
      })),
      ...objectives.map(({ name, at }): LabelRequest => ({
        beside: { shape: 'polygon', points: diamond(at) },
        text: shortened(name),
        size,
        tone: 'yellow',
      })),
      ...marks.labels,
    ],
  };
}
