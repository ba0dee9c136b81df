import type { Point, TableSize } from '../geometry/spaces';
import { tableCorners } from '../geometry/spaces';
import type { Line, Tone } from './shapes';

const BOLD_EVERY = 6;

/** The table's edge, and a line every `spacing` inches, bold every six. */
export function inchGrid(table: TableSize, tone: Tone, spacing = 1): Line[] {
  const linesAcross = (extent: number, ends: (inch: number) => Point[]): Line[] =>
    Array.from({ length: Math.ceil(extent / spacing) - 1 }, (_, i) => {
      const inch = (i + 1) * spacing;
      return { kind: 'line', points: ends(inch), tone, width: inch % BOLD_EVERY === 0 ? 0.06 : 0.015 };
    });
  return [
    ...linesAcross(table.width, (x) => [
      [x, 0],
      [x, table.depth],
    ]),
    ...linesAcross(table.depth, (y) => [
      [0, y],
      [table.width, y],
    ]),
    { kind: 'line', points: tableCorners(table), closed: true, tone, width: 0.1 },
  ];
}
