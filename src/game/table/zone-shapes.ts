import type { Polygon } from '../../geometry/polygon';
import type { Point, TableSize } from '../../geometry/spaces';
import type { Zone } from '../game';
import { LIMITS } from '../fields';
import { capitalised } from '../words/wording';

export const ZONE_SHAPES = ['strips', 'stepped', 'diagonal', 'quarters'] as const;
export type ZoneShape = (typeof ZONE_SHAPES)[number];

export interface ZonePlan {
  readonly shape: ZoneShape;
  /** Inches, in the order of `measuresOf`. */
  readonly measures: readonly number[];
  /** The zones lie along the table's depth, not its width. */
  readonly atEnds?: boolean;
  readonly mirrored?: boolean;
}

/** What a player gives for a shape, and what it is until they do. */
export function measuresOf(shape: ZoneShape, table: TableSize, atEnds = false): { label: string; usual: number }[] {
  const [along, across] = atEnds ? [table.depth, table.width] : [table.width, table.depth];
  const share = (whole: number, part: number): number => Math.max(1, Math.round(whole * part));
  return {
    strips: [{ label: 'Depth', usual: share(across, 1 / 4) }],
    stepped: [
      { label: 'Depth of the deep part', usual: share(across, 1 / 3) },
      { label: 'Depth of the rest', usual: share(across, 1 / 6) },
      { label: 'Length of the deep part', usual: share(along, 1 / 2) },
    ],
    diagonal: [
      { label: 'Length along the edge', usual: share(along, 2 / 3) },
      { label: 'Depth at the corner', usual: share(across, 2 / 3) },
    ],
    quarters: [{ label: 'Kept clear round the centre', usual: share(Math.min(along, across), 1 / 5) }],
  }[shape];
}

const ARC_CORNERS = 48;
/** Files and tapes give the table's size to about this. */
const SLACK = 1e-6;

/** The zone on the edge y = 0, or what is wrong with its measures. */
function firstZone(
  { shape, measures: [a = 0, b = 0, c = 0] }: ZonePlan,
  along: number,
  across: number,
): Polygon | string {
  const overlap = 'The two zones would overlap.';
  if (shape === 'quarters') {
    const [x, y] = [along / 2, across / 2];
    if (a >= Math.min(x, y)) return 'The circle round the centre must fit on the table.';
    const arc = Array.from({ length: a > 0 ? ARC_CORNERS + 1 : 1 }, (_, i): Point => {
      const turn = (i * Math.PI) / 2 / ARC_CORNERS;
      return [x - a * Math.sin(turn), y - a * Math.cos(turn)];
    });
    return [[0, 0], [x, 0], ...arc, [0, y]];
  }
  if (a <= 0 || (shape !== 'strips' && b <= 0) || (shape === 'stepped' && c <= 0))
    return 'Each measure must be more than 0.';
  if (shape === 'strips')
    return 2 * a > across + SLACK
      ? overlap
      : [
          [0, 0],
          [along, 0],
          [along, a],
          [0, a],
        ];
  if (shape === 'diagonal')
    return a > along + SLACK || b > across + SLACK
      ? 'The zone must fit on the table.'
      : [
          [0, 0],
          [a, 0],
          [0, b],
        ];
  if (c >= along) return 'The deep part must be shorter than the edge.';
  const facing = Math.max(a + b, 2 * c > along ? 2 * a : 0, 2 * c < along ? 2 * b : 0);
  return facing > across + SLACK
    ? overlap
    : [
        [0, 0],
        [along, 0],
        [along, b],
        [c, b],
        [c, a],
        [0, a],
      ];
}

export const zoneName = (side: string): string => `${capitalised(side).slice(0, LIMITS.name - 5)} zone`;

/** Two zones, each the other turned half round the table's centre; or what is wrong with the plan. */
export function zonesFor(plan: ZonePlan, table: TableSize, sides: readonly [string, string]): Zone[] | string {
  const [along, across] = plan.atEnds ? [table.depth, table.width] : [table.width, table.depth];
  const outline = firstZone(plan, along, across);
  if (typeof outline === 'string') return outline;
  const first = outline
    .map(([x, y]): Point => [plan.mirrored ? along - x : x, y])
    .map(([x, y]): Point => (plan.atEnds ? [y, x] : [x, y]));
  const second = first.map(([x, y]): Point => [table.width - x, table.depth - y]);
  return [first, second].map((ring, i) => ({ name: zoneName(sides[i]!), side: sides[i]!, region: [ring] }));
}

/** The first two sides' zones, each given to the other. */
export const swapped = (zones: readonly Zone[], [first, second]: readonly string[]): Zone[] =>
  zones.map((zone) => {
    const side = zone.side?.toLowerCase();
    const other = side === first!.toLowerCase() ? second : side === second!.toLowerCase() ? first : undefined;
    return other
      ? { ...zone, side: other, name: zone.name === zoneName(zone.side!) ? zoneName(other) : zone.name }
      : zone;
  });
